"""The kinds of environment file: reading each, and writing it again with our packages."""
