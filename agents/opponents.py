"""Agents as the opponents of a learner, in the form that the adapters call."""

from functools import partial
from typing import Any

from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.agents.registry import make_agent
from snackzoo.envs.adapters.learners import Opponent
from snackzoo.envs.engine.setup import Setup


def _reply(agent: Agent, *asked: Any) -> Actions:
    return agent.decide(Decisions(*asked))


def make_opponents(setup: Setup, specs: Any) -> list[Opponent]:
    """`specs` is what `make_agent` takes, or a list of such."""
    agents = [make_agent(spec, seed=0) for spec in (specs if isinstance(specs, list | tuple) else [specs])]
    for agent in agents:
        agent.check(setup)
    return [partial(_reply, agent) for agent in agents]  # not closures, since environments must pickle
