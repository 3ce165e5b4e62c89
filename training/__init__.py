"""Self-play, by the package's own trainer or by Stable-Baselines3. It needs the `train` extra."""

import importlib
from typing import TYPE_CHECKING, Any

from snackzoo.support.errors import require_extra

require_extra("train", "training", "torch", "stable_baselines3", "sb3_contrib", "tensorboard")

from snackzoo.training.exploit import exploit  # noqa: E402
from snackzoo.training.rebuild import rebuild  # noqa: E402
from snackzoo.training.report import report  # noqa: E402
from snackzoo.training.sweep import sweep  # noqa: E402
from snackzoo.training.trainer import train  # noqa: E402

if TYPE_CHECKING:
    from snackzoo.training.self_play import SelfPlayCallback
    from snackzoo.training.vec_env import SelfPlayVecEnv

__all__ = ["SelfPlayCallback", "SelfPlayVecEnv", "exploit", "rebuild", "report", "sweep", "train"]
_FOR_SB3 = {"SelfPlayCallback": "self_play", "SelfPlayVecEnv": "vec_env"}


def __getattr__(name: str) -> Any:
    """The trainer does not wait for Stable-Baselines3 to load."""
    if name not in _FOR_SB3:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_FOR_SB3[name]}"), name)
