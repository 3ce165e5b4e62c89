"""The names by which other libraries find a game: `snackzoo/sushi_go-v0`, and the module `sushi_go_v0`."""

import functools
import importlib.machinery
import importlib.util
import pkgutil
import sys
from typing import Any

import gymnasium
import pettingzoo

from snackzoo.envs.registry import LISTENERS, announced

_AEC = "snackzoo.envs.adapters.aec:make"
_PARALLEL = "snackzoo.envs.adapters.parallel:make_parallel"


def register_all() -> None:
    """The games that there are, and from now on each that is added."""
    LISTENERS.add(register_ids)
    for name, version in announced():
        register_ids(name, version)


def register_ids(name: str, version: int) -> None:
    """Make a game known to Gymnasium and PettingZoo. Entry points are strings, so this loads nothing."""
    env_id, game = f"snackzoo/{name}-v{version}", f"{name}_v{version}"
    if env_id in gymnasium.registry:
        return
    gymnasium.register(
        env_id,
        entry_point="snackzoo.gym:make_gym",
        vector_entry_point="snackzoo.gym:make_gym_vector",
        kwargs={"game": game},
        # The environments check their own input, and either wrapper would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )
    if hasattr(pettingzoo, "register"):  # from 1.27
        pettingzoo.register("aec", env_id, _AEC, kwargs={"game": game})
        pettingzoo.register("parallel", env_id, _PARALLEL, kwargs={"game": game})
    _add_module(game)


def _add_module(game: str) -> None:
    """PettingZoo's habit: `from snackzoo.envs import sushi_go_v0`, then `sushi_go_v0.env()`."""
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(f"snackzoo.envs.{game}", None))
    module.__doc__ = f"{game} for PettingZoo: `env` and `parallel_env` take the keywords of `snackzoo.make`."
    for attribute, maker in (("env", _AEC), ("raw_env", _AEC), ("parallel_env", _PARALLEL)):
        setattr(module, attribute, functools.partial(_make, maker, game))
    sys.modules[module.__name__] = module
    setattr(sys.modules["snackzoo.envs"], game, module)


def _make(maker: str, game: str, /, **settings: Any) -> Any:
    return pkgutil.resolve_name(maker)(game, **settings)
