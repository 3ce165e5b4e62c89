"""The games, their engine and their adapters."""
