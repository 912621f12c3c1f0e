"""The two packers, the file format that both write, and the recipes that conda-build reads."""
