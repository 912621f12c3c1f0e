"""Both sides of conda-build: the wrapper that drives it, and the steps that recipes call."""
