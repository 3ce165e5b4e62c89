"""Turn what a caller lists into named agents, and judge how much work their games are."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.compiled import CompiledAgent
from snackzoo.agents.registry import as_spec, make_agent
from snackzoo.agents.text import TextAgent
from snackzoo.agents.trained import NetworkAgent
from snackzoo.agents.wrappers import FunctionAgent, ObjectAgent
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError

Entries = Iterable[Any] | Mapping[str, Any]

MAX_AGENTS = 64
MAX_NAME_LENGTH = 200
FAST_GAMES_PER_CHUNK = 1024
SLOW_GAMES_PER_CHUNK = 64
SIMULATED_GAMES_PER_CHUNK = 8000  # divided by the simulations of a decision


def list_entries(entries: Entries, fewest: int = 2) -> list[tuple[str | None, Any]]:
    """Each entry as (the name given to it, if any; what `make_agent` takes)."""
    listed: list[tuple[str | None, Any]]
    if isinstance(entries, Mapping):
        listed = list(entries.items())
        for name in entries:
            if not isinstance(name, str) or not name.strip():
                raise InputError(f"an agent's name must be some text, not {shown(name)}")
    elif isinstance(entries, Iterable) and not isinstance(entries, str | bytes | set | frozenset):
        listed = [(None, spec) for spec in entries]
    else:
        raise InputError(f"agents must be a list, or a dict of them by name, not {shown(entries)}")
    if not fewest <= len(listed) <= MAX_AGENTS:
        raise InputError(f"list from {fewest} to {MAX_AGENTS} agents, not {len(listed)}")
    return listed


def load_entries(listed: Sequence[tuple[str | None, Any]], setup: Setup) -> tuple[list[str], list[Agent]]:
    """Distinct names, and agents that can play this setup. What is listed twice is loaded once."""
    loaded: dict[str | int, Agent] = {}
    names: list[str] = []
    agents = []
    for given, spec in listed:
        if (key := loading_key(spec)) not in loaded:
            loaded[key] = make_agent(spec, seed=0)
            loaded[key].check(setup)
        agents.append(loaded[key])
        names.append(distinct(loaded[key].marked(given or (key if isinstance(key, str) else None)), names))
    return names, agents


def loading_key(spec: Any) -> str | int:
    """Equal for two entries that are the same agent."""
    return spec if isinstance(spec, str) else as_spec(spec) if isinstance(spec, os.PathLike) else id(spec)


def distinct(name: str, taken: Sequence[str]) -> str:
    # Control characters would break a table's lines, or give orders to the terminal.
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    if len(name) > MAX_NAME_LENGTH:
        name = "…" + name[-MAX_NAME_LENGTH:]
    candidates = [name, *(f"{name} #{number}" for number in range(2, len(taken) + 2))]
    return next(candidate for candidate in candidates if candidate not in taken)


def games_per_chunk(agents: Sequence[Agent], games: int) -> int:
    """Enough games to share the cost of a call, few enough to show progress and to lose little in a kill.

    It is never timed, and never depends on the workers: the same chunks make the same result.
    """
    at_once = [agent.concurrency for agent in agents if isinstance(agent, TextAgent)]
    if at_once:  # A kill loses little: their answers are kept as they come.
        return 4 * max(at_once)
    return min(_games_suiting(agent, games) for agent in agents)


def _games_suiting(agent: Agent, games: int) -> int:
    simulations = getattr(agent, "simulations", None)
    if isinstance(simulations, int) and simulations > 0:
        return min(SLOW_GAMES_PER_CHUNK, SIMULATED_GAMES_PER_CHUNK // simulations)
    if isinstance(agent, FunctionAgent | ObjectAgent) and not hasattr(agent.player, "act_batch"):
        # Asked move by move, it gains little from company: a stop costs one deal, or a thousandth of the run.
        return min(SLOW_GAMES_PER_CHUNK, games // 1000)
    return FAST_GAMES_PER_CHUNK if isinstance(agent, CompiledAgent | NetworkAgent) else SLOW_GAMES_PER_CHUNK
