"""What makes a job the same job: its game, its options, and a digest of each agent."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.compiled import HeuristicAgent
from snackzoo.agents.heuristics import REGISTERED
from snackzoo.agents.pretrained import PretrainedAgent, pretrained_policy
from snackzoo.agents.search import SearchAgent
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.digest import Digest
from snackzoo.envs.support.errors import InputError

# By an agent's digest as a job left it, its digest as that job found it: playing may fill its caches.
_BEFORE_PLAY: dict[str, str] = {}


class _AgentDigest(Digest):
    def __init__(self, setup: Setup, package: str) -> None:
        super().__init__(lambda module: _is_library(module, package))
        self._setup = setup

    def parts(self, thing: Any) -> Iterator[Any]:
        if isinstance(thing, PretrainedAgent):
            yield pretrained_policy(self._setup).checksum()
        if isinstance(thing, HeuristicAgent | SearchAgent):
            yield REGISTERED.get(self._setup.game.name)
        if isinstance(thing, Agent):  # Stored digests must not depend on where snackzoo keeps a class.
            yield None if self._is_library(type(thing).__module__) else type(thing), thing.identity()
        else:
            yield from super().parts(thing)


def _is_library(module: str, own_package: str) -> bool:
    """So that a job outlives an upgrade of snackzoo or NumPy, but not a change to the agent's own code."""
    package, file = str(module).partition(".")[0], getattr(sys.modules.get(module), "__file__", None) or ""
    return package in ("snackzoo", *sys.stdlib_module_names) or (
        package != own_package and "-packages" in file
    )


def digest_of(agent: Agent, setup: Setup) -> str:
    """`name:hash`, where the name is that of the agent's function or class."""
    core = getattr(agent, "player", agent)
    name = getattr(core, "__qualname__", type(core).__qualname__)
    try:
        digest = (
            f"{name}:{_AgentDigest(setup, str(getattr(core, '__module__', '')).partition('.')[0])(agent)}"
        )
    except RecursionError:
        raise InputError(f"agent {agent.name!r} is nested too deeply to be told from another") from None
    return _BEFORE_PLAY.get(digest, digest)


@contextmanager
def digests_kept(agents: Sequence[Agent], setup: Setup) -> Iterator[list[str]]:
    """The agents' digests, which whatever they note down while they play in this block will not change."""
    digests = [digest_of(agent, setup) for agent in agents]
    try:
        yield digests
    finally:
        _BEFORE_PLAY.update(zip([digest_of(agent, setup) for agent in agents], digests, strict=True))


def describe(setup: Setup) -> dict[str, Any]:
    game = {"game": setup.game.name, "game_version": setup.game.version}
    return {**game, "num_players": setup.num_players, "options": setup.options}


def check_same(refusal: str, stored: Mapping[str, Any], asked: Mapping[str, Any]) -> None:
    for key, value in asked.items():
        if stored.get(key) != value:
            raise InputError(f"{refusal} {key} {stored.get(key)!r:.500}, not {value!r:.500}")
