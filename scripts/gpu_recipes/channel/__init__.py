"""Channels: indexing, merging, removing and bundling."""
