"""Search with a network as its prior, its model of the other seats and its value at the leaves."""

from snackzoo.agents.guided.agent import GuidedAgent

__all__ = ["GuidedAgent"]
