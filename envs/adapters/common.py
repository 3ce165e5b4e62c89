"""What all the adapters share: spaces, metadata and the treatment of illegal actions."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from snackzoo.envs.adapters.rendering import FPS, RENDER_MODES
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.support.checks import is_whole, normalise, one_of, whole_number
from snackzoo.envs.support.errors import InputError

NOT_STARTED = "there is no game yet: call reset() first"
GAME_OVER = "the game is over: call reset() to deal the next"
MASK_ADVICE = 'Choose from the action mask, or pass illegal_action="random" for tools that ignore masks'


def metadata(setup: Setup | None = None) -> dict[str, Any]:
    name = f"{setup.game.name}_v{setup.game.version}" if setup else "snackzoo"
    return {"name": name, "render_modes": list(RENDER_MODES), "render_fps": FPS}


def vector_space(setup: Setup, copies: int = 1) -> spaces.Box:
    """Bounds that always hold. The values themselves lie at about 0 to 1, and leads at about -1 to 1."""
    bound = np.tile(setup.game.layout.multipliers(setup.places), copies) * -np.iinfo(np.int16).min
    return spaces.Box(-bound, bound, dtype=np.float32)


def replaces_illegal(illegal_action: object) -> bool:
    return one_of(illegal_action, ("raise", "random"), "illegal_action") == "random"


def step_limit(limit: object, what: str) -> float:
    """Both libraries take None or -1 for no limit."""
    return math.inf if limit in (None, -1) else whole_number(limit, what, 1, 2**62)


def check_reset_options(setup: Setup, options: Mapping[str, Any] | None) -> None:
    """Tools pass keys of their own, so those are ignored. Ignoring a rule option would mislead."""
    for key, value in (options or {}).items():
        name = normalise(str(key))
        if name in setup.game.defaults and value != setup.options.get(name):
            raise InputError(f"reset() keeps the rules: give {name} when you make the environment")


def is_action(action: Any, setup: Setup) -> bool:
    """Whether this lies in the action space. What does not is a bug, and is never replaced."""
    return is_whole(action) and 0 <= int(action) < setup.num_actions
