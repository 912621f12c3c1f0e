"""Settling which files a request means, the catalog's or the user's, and what vouches for each."""
