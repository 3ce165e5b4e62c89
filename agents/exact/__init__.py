"""Exact answers for games that are small enough to walk whole."""

from snackzoo.agents.exact.response import exploitability

__all__ = ["exploitability"]
