"""Agents that can say how likely they are to play each action."""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Agent
from snackzoo.envs.engine.log import new_game_id
from snackzoo.envs.engine.node import Node
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError


def check_mixes(agent: Agent, setup: Setup) -> None:
    if not hasattr(agent, "probabilities") or agent.oracle:
        raise InputError(
            f"{agent.marked()} has no probabilities of its moves from what its seat knows. Allowed: random, "
            "heuristic, guided, a network, an OpenSpiel policy, an object with probabilities(table)"
        )
    agent.check(setup)


def probabilities_at(agent: Agent, node: Node) -> NDArray[np.float64]:
    """An agent with a memory is first taken through its seat's earlier decisions."""
    seat, remembers = node.mover, agent.remembers(node.setup)
    game_id = node.origin[1].game_id if node.origin else new_game_id()
    for each in [*(node.earlier(seat) if remembers else ()), node]:
        chances = agent.checked_probabilities(each.table(game_id))
    if remembers and not node.origin:
        cast(Any, agent).forget(np.array([game_id]))
    return chances
