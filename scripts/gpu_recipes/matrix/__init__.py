"""What CI builds: recipes/matrix.yaml as a list of jobs."""
