"""Kept for the recipes that users copied, which run `python -m gpu_recipes.conda.steps`."""
