"""Driving a build: what it needs first, which packages are missing, and their tests."""
