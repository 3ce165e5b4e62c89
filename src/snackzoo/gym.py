"""Gymnasium environments with their opponents given by name. The adapters themselves know no agents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Agent, Decisions
from snackzoo.agents.registry import make_agent
from snackzoo.envs.adapters.common import metadata
from snackzoo.envs.adapters.gym_single import TableEnv
from snackzoo.envs.adapters.gym_vector import TableVectorEnv
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.registry import make_setup


@dataclass(frozen=True)
class _Seated:
    """An agent in the form that the adapters call. A class, since environments must pickle."""

    agent: Agent

    def __call__(self, setup: Setup, states: States, rows: Rows, seeds: NDArray[np.uint64]) -> Any:
        return self.agent.act_batch(Decisions(setup, states, rows, seeds))


def _opponents(setup: Setup, specs: Any) -> Sequence[_Seated]:
    agents = [make_agent(spec, seed=0) for spec in (specs if isinstance(specs, list | tuple) else [specs])]
    for agent in agents:
        agent.check(setup)
    return [_Seated(agent) for agent in agents]


def make_gym(
    game: str,
    opponents: Any = "heuristic",
    num_players: int = 4,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    **options: Any,
) -> TableEnv:
    """One learner, at a random seat each game. `opponents` is what `make_agent` takes, or a list of such."""
    setup = make_setup(game, num_players, options)
    return TableEnv(setup, _opponents(setup, opponents), reward, illegal_action, render_mode)


def make_gym_vector(
    game: str,
    num_envs: int = 1,
    opponents: Any = "heuristic",
    num_players: int = 4,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    **options: Any,
) -> TableVectorEnv:
    """Many of `make_gym`'s environments as one. `gymnasium.make_vec` calls this."""
    setup = make_setup(game, num_players, options)
    return TableVectorEnv(setup, num_envs, _opponents(setup, opponents), reward, illegal_action, render_mode)


# `gymnasium.make` reads the render modes from the entry point.
make_gym.metadata = metadata()  # type: ignore[attr-defined]
