"""Recipes that are compiled: the source tree before the build, and the outputs after it."""
