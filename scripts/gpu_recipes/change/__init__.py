"""Changing a channel without harming the environments that it records."""
