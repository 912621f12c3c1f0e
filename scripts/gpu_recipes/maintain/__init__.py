"""Keeping the recipes current: `update`, and the matrix of CI's jobs."""
