"""Agents and the arena. `snackzoo.make_agent` makes any agent from its name."""
