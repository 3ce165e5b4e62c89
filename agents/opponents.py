"""Agents as the opponents of a learner, in the form that the adapters call."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.base import Agent, Decisions
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States


@dataclass(frozen=True)
class Seated:
    """A class rather than a closure, since environments must pickle."""

    agent: Agent

    def __call__(self, setup: Setup, states: States, rows: Rows, seeds: NDArray[np.uint64]) -> Any:
        return self.agent.decide(Decisions(setup, states, rows, seeds))


def make_opponents(setup: Setup, specs: Any) -> list[Seated]:
    """`specs` is what `make_agent` takes, or a list of such."""
    agents = [make_agent(spec, seed=0) for spec in (specs if isinstance(specs, list | tuple) else [specs])]
    for agent in agents:
        agent.check(setup)
    return [Seated(agent) for agent in agents]
