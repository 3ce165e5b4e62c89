"""What makes a job the same job: its game, its options, and a digest of each agent."""

import dis
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.compiled import HeuristicAgent
from snackzoo.agents.heuristics import outside_heuristic
from snackzoo.agents.pretrained import PretrainedAgent, pretrained_policy
from snackzoo.agents.search import SearchAgent
from snackzoo.envs.engine.batch import Batch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.digest import Digest, codes_in
from snackzoo.support.errors import InputError

# By an agent's digest as a job left it, its digest as that job found it: playing may fill its caches.
_BEFORE_PLAY: dict[str, str] = {}


class _AgentDigest(Digest):
    def __init__(self, setup: Setup, package: str) -> None:
        super().__init__(lambda module: _is_library(module, package))
        self._setup, self._words, self._arguments = setup, set[Any](), list[Any]()

    def of(self, agent: Agent) -> str:
        """Of a script's arguments, only those that the agent's code names count: `--resume` does not."""
        digest = self(agent)
        for given in map(vars, self._arguments):
            digest = self([digest, {key: given[key] for key in self._words & given.keys()}])
        return digest

    def globals_of(self, function: FunctionType, names: list[str]) -> Iterator[Any]:
        """Exactly those that it loads or imports, since `table.seat` does not read a global `seat`."""
        steps = [step for code in codes_in(function.__code__) for step in dis.get_instructions(code)]
        loaded = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        yield from super().globals_of(function, sorted(loaded))
        for level, wanted, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                with suppress(Exception):  # the agent will meet this itself, if it gets that far
                    yield __import__(step.argval, function.__globals__, None, wanted.argval, level.argval)

    def parts(self, thing: Any) -> Iterator[Any]:
        if isinstance(thing, CodeType):
            self._words.update(thing.co_names, thing.co_varnames, thing.co_consts)
        if isinstance(thing, PretrainedAgent):
            yield pretrained_policy(self._setup).checksum()
        if isinstance(thing, HeuristicAgent | SearchAgent):
            yield outside_heuristic(self._setup.game)
        if isinstance(thing, Agent):  # Stored digests must not depend on where snackzoo keeps a class.
            yield None if self._is_library(type(thing).__module__) else type(thing), thing.identity()
        elif isinstance(thing, Table | Batch):  # Their games' ids are drawn afresh in each process.
            yield thing.setup, thing.memory if isinstance(thing, Table) else thing.states
        elif isinstance(thing, Namespace):
            self._arguments.append(thing)
        else:
            yield from super().parts(thing)


def _is_library(module: str, own_package: str) -> bool:
    """So that a job outlives an upgrade of snackzoo or NumPy, but not a change to the agent's own code."""
    package, file = str(module).partition(".")[0], getattr(sys.modules.get(module), "__file__", None) or ""
    installed = package != own_package and "-packages" in file
    return installed or package == "snackzoo" or package in sys.stdlib_module_names


def digest_of(agent: Agent, setup: Setup) -> str:
    """`name:hash`, where the name is that of the agent's function or class."""
    core = getattr(agent, "player", agent)
    name = getattr(core, "__qualname__", type(core).__qualname__)
    own = getattr(getattr(agent, "network", None), "player", core)  # a search may hold a user's network
    package = str(getattr(own, "__module__", "")).partition(".")[0]
    digest = f"{name}:{_AgentDigest(setup, package).of(agent)}"
    return _BEFORE_PLAY.get(digest, digest)


@contextmanager
def digests_kept(agents: Iterable[Agent], digests: Iterable[str], setup: Setup) -> Iterator[None]:
    """The agents keep these digests, whatever they note down while they play in this block."""
    try:
        yield
    finally:
        _BEFORE_PLAY.update(zip([digest_of(agent, setup) for agent in agents], digests, strict=True))


def check_same(refusal: str, stored: Mapping[str, Any], asked: Mapping[str, Any]) -> None:
    for key, value in asked.items():
        if stored.get(key) != value:
            raise InputError(f"{refusal} {key} {stored.get(key)!r:.500}, not {value!r:.500}")
