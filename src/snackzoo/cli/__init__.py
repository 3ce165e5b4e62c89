"""The `snackzoo` command: one module for each subcommand."""
