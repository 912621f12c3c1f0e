"""Solving and installing conda specs with rattler."""
