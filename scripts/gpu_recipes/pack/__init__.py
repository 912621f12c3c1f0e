"""Packing staged files into tested packages, directly or with conda-build."""
