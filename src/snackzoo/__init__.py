"""snackzoo."""
