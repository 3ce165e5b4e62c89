"""Turns whatever a user calls an agent into one."""

import copy
import importlib
import inspect
import os
import re
import sys
from numbers import Real
from operator import attrgetter
from pathlib import Path
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.compiled import HeuristicAgent, RandomAgent
from snackzoo.agents.policy import Policy
from snackzoo.agents.pretrained import PretrainedAgent
from snackzoo.agents.text import ChatModel, TextAgent
from snackzoo.agents.trained import EvaluatorAgent, NetworkAgent, PolicyAgent
from snackzoo.agents.wrappers import FunctionAgent, ObjectAgent
from snackzoo.support.checks import check_seed, normalise, shown, suggestion
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike

_NAMES = ("random", "heuristic", "ismcts", "pretrained", "guided")
_ALLOWED = f"Allowed: {', '.join(_NAMES)}, ismcts:N, guided:N, a run's folder, a policy file, module:name"
_ALLOWED += ", text:module:name, llm:MODEL"
_IMPORTED = re.compile(r"[^\W\d]\w*(\.\w+)*:[^\W\d]\w*(\.\w+)*")


def make_agent(
    spec: object, seed: int | None = None, temperature: float | None = None, network: object = None
) -> Agent:
    """An agent from a name, a path, "module:name", an SB3 model, an object with `act`, or a function.

    The seed governs `act`. `temperature` is for networks: 0 plays the best move. `network` is for `guided`.
    """
    seed, spec = check_seed(seed), as_spec(spec) if isinstance(spec, os.PathLike) else spec
    if isinstance(spec, str) and normalise(spec.partition(":")[0]) == "guided":
        agent = _guided(spec, seed, network)
    elif network is not None:
        raise InputError(f"network is for guided, not for {shown(spec)}")
    else:
        agent = _from_text(spec, seed) if isinstance(spec, str) else _from_object(spec, None, seed)
    if temperature is None:
        return agent
    if not isinstance(agent, NetworkAgent):
        raise InputError(f"temperature is for networks, and {agent.name} is not one")
    if isinstance(temperature, bool) or not isinstance(temperature, Real) or not 0 <= temperature <= 100:
        raise InputError(f"temperature must be a number from 0 to 100, not {shown(temperature)}")
    agent = copy.copy(agent)  # It shares the original's memories, which no temperature changes.
    agent.temperature = float(temperature)
    return agent


def as_spec(path: PathLike) -> str:
    """A path as text that names it as an agent: `./pretrained` is a folder, where `pretrained` is not."""
    text = os.fspath(path)
    return (
        os.path.join(os.curdir, text)
        if normalise(text.partition(":")[0]) in (*_NAMES, "llm", "text")
        else text
    )


def _guided(text: str, seed: int, network: object) -> Agent:
    """From `guided`, `guided:N` or `guided:N:NETWORK`."""
    from snackzoo.agents.guided.agent import DEFAULT_EVALUATIONS, GuidedAgent

    _, *parts = text.split(":", 2)
    networks = [given for given in (*parts[1:], network) if given is not None] or ["pretrained"]
    if len(networks) > 1:
        raise InputError(f"{text} names a network already: leave out network=")
    return GuidedAgent(_as_count(parts[0]) if parts else DEFAULT_EVALUATIONS, seed, networks[0])


def _from_text(text: str, seed: int) -> Agent:
    before, colon, after = text.partition(":")
    name = normalise(before)
    if name == "ismcts":
        from snackzoo.agents.search import SearchAgent

        return SearchAgent(_as_count(after), seed) if colon else SearchAgent(seed=seed)
    if not colon and name == "random":
        return RandomAgent(seed)
    if not colon and name == "heuristic":
        return HeuristicAgent(seed)
    if not colon and name == "pretrained":
        return PretrainedAgent(seed)
    if colon and name == "llm":
        return TextAgent(ChatModel(after), seed=seed)
    if name == "text" and _IMPORTED.fullmatch(after):
        ask = _import(after)
        return ask if isinstance(ask, TextAgent) else TextAgent(ask, text, seed)
    if text and os.path.exists(os.path.expanduser(text)):
        return _from_path(Path(text), seed)
    if _IMPORTED.fullmatch(text):
        return _from_object(_import(text), text, seed)
    if colon and name in _NAMES:
        raise InputError(f"{name} takes nothing after a colon: only ismcts and guided do, as in ismcts:5000")
    hint = suggestion(name, _NAMES)
    raise InputError(f"unknown agent {shown(text)}, and no such file or folder.{hint} {_ALLOWED}")


def _as_count(text: str) -> Any:
    """The number that text spells, or else the text, for SearchAgent to refuse."""
    try:
        return int(text)
    except ValueError:
        return text


def _from_path(path: Path, seed: int) -> Agent:
    if path.suffix == ".zip":
        raise InputError(
            f"{path} looks like a Stable-Baselines3 model, and loading one can run code. "
            "If you trust it, load it yourself and pass the model, or name it as module:name"
        )
    return PolicyAgent(Policy.load(path), as_spec(path.expanduser()), seed)


def imported(name: str) -> Any:
    """What "module:name" names."""
    # An installed command does not look in the current folder, as `python` does.
    if "" not in sys.path and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    # Not `pkgutil.resolve_name`, which refuses a numbered module such as bots.01_greedy.
    module, _, attribute = name.partition(":")
    return attrgetter(attribute)(importlib.import_module(module))


def _import(name: str) -> Any:
    try:
        found = imported(name)
        return found() if inspect.isclass(found) else found
    except Exception as error:
        raise InputError(f"cannot load agent {name}: {type(error).__name__}: {error}") from error


def _from_object(thing: Any, name: str | None, seed: int) -> Agent:
    if isinstance(thing, Agent):
        return thing
    if isinstance(thing, ChatModel):
        return TextAgent(thing, name, seed)
    if isinstance(thing, Policy):
        return PolicyAgent(thing, seed=seed)
    if inspect.isclass(thing):
        raise InputError(f"{thing.__name__} is a class: pass an instance of it")
    if name is None:
        given = getattr(thing, "name", None) or getattr(thing, "__name__", None)
        name = given if isinstance(given, str) else type(thing).__name__
    if hasattr(getattr(thing, "policy", thing), "obs_to_tensor") and hasattr(thing, "predict"):
        from snackzoo.agents.sb3 import SB3Agent

        return SB3Agent(thing, name, seed)
    if hasattr(thing, "act") or hasattr(thing, "act_batch"):
        return ObjectAgent(thing, name, seed)
    if hasattr(thing, "evaluate") and not callable(thing):
        return EvaluatorAgent(thing, name, seed)
    if hasattr(thing, "probabilities") and not callable(thing):
        return ObjectAgent(thing, name, seed)
    if callable(thing):
        return FunctionAgent(thing, name, seed)
    raise InputError(
        f"{shown(thing)} is not an agent. {_ALLOWED}, an SB3 model, "
        "an object with act(table), a function of (observation, action_mask)"
    )
