"""What a recipe runs inside conda-build."""
