"""Information-set Monte Carlo tree search, compiled once for all games."""

from snackzoo.agents.search.agent import MAX_SIMULATIONS, Advice, SearchAgent

__all__ = ["MAX_SIMULATIONS", "Advice", "SearchAgent"]
