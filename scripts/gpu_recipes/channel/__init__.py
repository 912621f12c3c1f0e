"""Channels: indexing, merging and bundling."""
