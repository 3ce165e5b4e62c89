"""Self-play for a stock Stable-Baselines3 model."""

import copy
from collections import deque
from typing import Any

from stable_baselines3.common.callbacks import BaseCallback

from snackzoo.agents.base import Agent
from snackzoo.agents.registry import make_agent
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError


class SelfPlayCallback(BaseCallback):
    """Seats the model in its own `SelfPlayVecEnv`, beside `others` and its latest `past` frozen copies.

    A copy is made every `every` rollouts.
    """

    def __init__(self, every: int = 10, past: int = 2, others: Any = ()) -> None:
        super().__init__()
        self._every, self._rollouts = whole_number(every, "every", 1, 10**9), 0
        self.pool: deque[Agent] = deque(maxlen=whole_number(past, "past", 0, 1000))
        listed = others if isinstance(others, list | tuple) else [others]
        self._others = [make_agent(spec, seed=0) for spec in listed]

    def _on_training_start(self) -> None:
        if not self.training_env.has_attr("set_opponents"):
            raise InputError("SelfPlayCallback needs a model whose environment is a SelfPlayVecEnv")
        self._live = make_agent(self.model, seed=0)
        self._seat()

    def _on_rollout_end(self) -> None:
        self._rollouts += 1
        if self._rollouts % self._every == 0:
            self.pool.append(copy.deepcopy(make_agent(self.model, seed=0)))
            self._seat()

    def _on_step(self) -> bool:
        return True

    def _seat(self) -> None:
        self.training_env.env_method("set_opponents", [self._live, *self._others, *self.pool])
