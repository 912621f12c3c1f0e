"""File formats, read as data. Nothing here knows of CUDA, and nothing in a blob is run."""
