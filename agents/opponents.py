"""Agents as the opponents of a learner."""

from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError


def make_opponents(setup: Setup, specs: Any) -> list[Agent]:
    """`specs` is what `make_agent` takes, or a list of such. What is listed twice is one agent."""
    listed = specs if isinstance(specs, list | tuple) else [specs]
    if not listed:
        raise InputError("opponents must name at least one agent")
    agents = {id(spec): make_agent(spec, seed=0) for spec in listed}
    for agent in agents.values():
        agent.check(setup)
    return [agents[id(spec)] for spec in listed]
