"""Checking installed files with no GPU and no network. The recipes' own tests use these checks."""
