"""Self-play on Stable-Baselines3. It needs the `train` extra."""

import importlib.util

from snackzoo.envs.support.errors import MissingExtraError

for _module in ("torch", "stable_baselines3", "sb3_contrib", "tensorboard"):
    if importlib.util.find_spec(_module) is None:
        raise MissingExtraError(
            f"training needs {_module}, which comes with the `train` extra. "
            'In a clone of snackzoo, run: pip install ".[train]"'
        )

from snackzoo.training.exploit import exploit  # noqa: E402
from snackzoo.training.self_play import SelfPlayCallback  # noqa: E402
from snackzoo.training.sweep import sweep  # noqa: E402
from snackzoo.training.trainer import train  # noqa: E402
from snackzoo.training.vec_env import SelfPlayVecEnv  # noqa: E402

__all__ = ["SelfPlayCallback", "SelfPlayVecEnv", "exploit", "sweep", "train"]
