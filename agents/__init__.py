"""Agents and the arena."""
