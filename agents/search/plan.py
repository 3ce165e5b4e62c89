"""A search's settings and kernels, as the one record that compiled code reads."""

import functools

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.compiled import chooser_address, random_address
from snackzoo.agents.heuristics import Heuristic
from snackzoo.agents.search.settings import SearchSettings, settings_for
from snackzoo.envs.engine.calls import address_of
from snackzoo.envs.engine.game import Game
from snackzoo.envs.engine.memory import FLOATS

PLAN = np.dtype(
    [
        ("simulations", np.int64),
        ("choose", np.int64),  # this and the next two are the addresses of the heuristic's kernels
        ("quick", np.int64),
        ("estimate", np.int64),  # 0 where the scores so far must do
        *[(name, np.float64) for name in SearchSettings.model_fields],
    ],
    align=True,
)


@functools.lru_cache
def make_plan(
    game: Game, heuristic: Heuristic | None, simulations: int, *changes: tuple[str, float]
) -> NDArray[np.void]:
    """A vector of one plan. It holds addresses, so it is of no use to another process."""
    plan, settings = np.zeros(1, PLAN), settings_for(game.search_settings, dict(changes), SearchSettings)
    plan["simulations"] = simulations
    for name, setting in settings:
        plan[name] = setting
    state = game.state_dtype
    if heuristic is None:
        plan["choose"] = plan["quick"] = random_address()
        plan["prior"] = 0
        return plan
    plan["choose"] = chooser_address(heuristic.choose, state)
    plan["quick"] = chooser_address(heuristic.quick or heuristic.choose, state)
    if heuristic.estimate and settings.horizon:
        plan["estimate"] = address_of(heuristic.estimate, state, FLOATS)
    return plan
