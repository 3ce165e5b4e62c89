"""What all the adapters share: spaces, metadata and the treatment of illegal actions."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from snackzoo.envs.adapters.rendering import FPS, RENDER_MODES
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.seating import IllegalMoveError, SeatedBatch
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.checks import is_whole, normalise, one_of, whole_number
from snackzoo.support.errors import IllegalActionError, InputError

NOT_STARTED = "there is no game yet: call reset() first"
GAME_OVER = "the game is over: call reset() to deal the next"
MASK_ADVICE = 'Choose from the action mask, or pass illegal_action="random" for tools that ignore masks'


def metadata(setup: Setup | None = None) -> dict[str, Any]:
    name = setup.game.id if setup else "snackzoo"
    return {"name": name, "render_modes": list(RENDER_MODES), "render_fps": FPS}


def bounds(multipliers: NDArray[np.float32]) -> NDArray[np.float32]:
    """They always hold. The values themselves lie at about 0 to 1, and leads at about -1 to 1."""
    return multipliers * -np.iinfo(np.int16).min


def vector_space(setup: Setup, copies: int = 1) -> spaces.Box:
    bound = bounds(np.tile(setup.multipliers, copies))
    return spaces.Box(-bound, bound, dtype=np.float32)


def replaces_illegal(illegal_action: object) -> bool:
    return one_of(illegal_action, ("raise", "random"), "illegal_action") == "random"


def play_learners(tables: SeatedBatch, rows: Rows, actions: Rows, replacing: bool) -> NDArray[np.bool_]:
    """Play the learners' actions and the replies. Returns which actions were illegal, and replaced."""
    illegal = np.zeros(len(rows), np.bool_)
    if replacing and ((actions >= 0) & (actions < tables.setup.num_actions)).all():
        masks = on_rows.masks(tables.setup, tables.states, rows)
        if (illegal := masks[np.arange(len(rows)), actions] == 0).any():
            actions = np.where(illegal, (masks + tables.rng.random(masks.shape)).argmax(axis=1), actions)
    try:
        tables.play(rows, actions)
    except IllegalMoveError as error:
        if replacing or error.by_agent:
            raise
        advice = f"{MASK_ADVICE}. In Stable-Baselines3, use MaskablePPO and MaskableEvalCallback"
        raise IllegalActionError(f"{error}. {advice}") from None
    return illegal


def step_limit(limit: object, what: str) -> float:
    """Both libraries take None or -1 for no limit."""
    return math.inf if limit in (None, -1) else whole_number(limit, what, 1, 2**62)


def check_reset_options(setup: Setup, options: Mapping[str, Any] | None) -> None:
    """Tools pass keys of their own, so those are ignored. Ignoring a rule option would mislead."""
    for key, value in (options or {}).items():
        settled = {**setup.game.defaults, **setup.options, "history": setup.history}
        name = normalise(str(key))
        if name in settled and value != settled[name]:
            raise InputError(f"reset() keeps the rules: give {name} when you make the environment")


def is_action(action: Any, setup: Setup) -> bool:
    """Whether this lies in the action space. What does not is a bug, and is never replaced."""
    return is_whole(action) and 0 <= int(action) < setup.num_actions
