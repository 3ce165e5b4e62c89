"""Turns whatever a user calls an agent into one."""

import importlib
import inspect
import os
import re
import sys
from pathlib import Path
from typing import Any

from snackzoo.agents.base import Agent
from snackzoo.agents.compiled import HeuristicAgent, RandomAgent
from snackzoo.agents.wrappers import FunctionAgent, ObjectAgent, SB3Agent
from snackzoo.envs.support.checks import check_seed, normalise, shown, suggestion
from snackzoo.envs.support.errors import InputError

_NAMES = ("random", "heuristic", "ismcts", "pretrained")
_ALLOWED = f"Allowed: {', '.join(_NAMES)}, ismcts:N, a run's folder, a policy file, module:name"
_IMPORTED = re.compile(r"[^\W\d]\w*(\.\w+)*:[^\W\d]\w*(\.\w+)*")


def make_agent(spec: object, seed: int | None = None) -> Agent:
    """An agent from a name, a path, "module:name", an SB3 model, an object with `act`, or a function.

    The seed governs `act`. An `Agent` is returned as it is.
    """
    seed = check_seed(seed)
    if isinstance(spec, str):
        return _from_text(spec, seed)
    if isinstance(spec, os.PathLike):
        return _from_path(Path(spec), seed)
    return _from_object(spec, None, seed)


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
        from snackzoo.agents.pretrained import PretrainedAgent

        return PretrainedAgent(seed)
    if text and os.path.exists(os.path.expanduser(text)):
        return _from_path(Path(text), seed)
    if _IMPORTED.fullmatch(text):
        return _from_object(_import(before, after), text, seed)
    if colon and name in _NAMES:
        raise InputError(f"{name} takes nothing after a colon: only ismcts does, as in ismcts:5000")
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
    from snackzoo.agents.trained import PolicyAgent

    return PolicyAgent.load(path.expanduser(), seed)


def _import(module: str, attribute: str) -> Any:
    # An installed command does not look in the current folder, as `python` does.
    if "" not in sys.path and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found: Any = importlib.import_module(module)
        for part in attribute.split("."):
            found = getattr(found, part)
        return found() if inspect.isclass(found) else found
    except Exception as error:
        raise InputError(
            f"cannot load agent {module}:{attribute}: {type(error).__name__}: {error}"
        ) from error


def _from_object(thing: Any, name: str | None, seed: int) -> Agent:
    if isinstance(thing, Agent):
        return thing
    if inspect.isclass(thing):
        raise InputError(f"{thing.__name__} is a class: pass an instance of it")
    if name is None:
        given = getattr(thing, "name", None) or getattr(thing, "__name__", None)
        name = given if isinstance(given, str) else type(thing).__name__
    if hasattr(getattr(thing, "policy", thing), "obs_to_tensor") and hasattr(thing, "predict"):
        return SB3Agent(thing, name, seed)
    if hasattr(thing, "act") or hasattr(thing, "act_batch"):
        return ObjectAgent(thing, name, seed)
    if callable(thing):
        return FunctionAgent(thing, name, seed)
    raise InputError(
        f"{shown(thing)} is not an agent. {_ALLOWED}, an SB3 model, "
        "an object with act(table), a function of (observation, action_mask)"
    )
