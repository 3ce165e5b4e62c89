"""The parts of a game's heuristic that only search calls, for tests to call too."""

import numpy as np

from snackzoo.agents.compiled import CompiledAgent, HeuristicAgent, chooser_address
from snackzoo.agents.heuristics import find_heuristic
from snackzoo.envs.engine.calls import address_of, invoke, state_at
from snackzoo.envs.engine.kernel import entry
from snackzoo.envs.engine.memory import FLOATS


class Playouts(CompiledAgent):
    """The heuristic's cheap form, which search plays its games out with."""

    def __init__(self, seed=0):
        super().__init__("quick", seed)

    def _address(self, setup):
        return chooser_address(find_heuristic(setup.game).quick, setup.game.state_dtype)


def picks(table):
    """The action of the full heuristic, and that of its cheap form."""
    return HeuristicAgent(0).act(table), Playouts(0).act(table)


def chosen(table):
    return table.action_name(HeuristicAgent(0).act(table))


@entry
def _estimate(address, states, points):
    invoke(address, state_at(states, 0), points)


def estimates(table):
    points = np.zeros(8, np.float32)
    address = address_of(find_heuristic(table.setup.game).estimate, table.setup.game.state_dtype, FLOATS)
    _estimate(address, table.memory, points)
    return points[: table.num_players].tolist()
