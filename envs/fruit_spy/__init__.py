"""Fruit Spy: bluffing and area majorities on a ring of six boards."""
