"""Matches and tournaments between agents, with results that repeat exactly and intervals that hold."""

from snackzoo.agents.arena.matches import evaluate, tournament
from snackzoo.agents.arena.play import AgentFailedError
from snackzoo.agents.arena.result import Result

__all__ = ["AgentFailedError", "Result", "evaluate", "tournament"]
