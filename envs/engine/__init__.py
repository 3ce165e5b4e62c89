"""What every game runs on: compiled calls, tables and batches."""
