"""Errors, input checks and file handling that the whole package shares."""
