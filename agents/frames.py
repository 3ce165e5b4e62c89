"""What a model was trained to observe: how much history, and how many frames in a stack."""

import math
from typing import Any, NamedTuple

import numpy as np

from snackzoo.agents.evaluator import Floats
from snackzoo.envs.adapters.common import bounds
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.setup import MAX_HISTORY, Setup


class Frames(NamedTuple):
    history: int
    size: int
    """Of one frame."""
    shape: tuple[int, ...]
    """Of the stack."""
    padding: Any = 0
    """The frames from before the game. With None, they repeat the first."""

    @property
    def memory_size(self) -> int:
        """The last stack, and a mark that there was one."""
        return math.prod(self.shape) + 1 if math.prod(self.shape) > self.size else 0

    def stacked(self, observations: Floats, memory: Floats) -> Floats:
        if self.memory_size:
            earlier, new = memory[:, self.size : -1], memory[:, -1] == 0
            filler = observations[new] if self.padding is None else np.broadcast_to(self.padding, self.size)
            earlier[new] = np.tile(filler, earlier.shape[1] // self.size)
            observations = np.hstack([earlier, observations])
            memory[:, :-1], memory[:, -1] = observations, 1
        return observations.reshape(-1, *self.shape)


def frames_of(space: Any, setup: Setup, padding: Any) -> Frames | None:
    """A space's bounds tell what its size could not: whose observation it is, and who stacked it."""
    shape = space.shape or ()
    values, usual = math.prod(shape), setup.game.layout.size(setup.places)
    for count in range(1, values // usual + 1):
        history, rest = divmod(values - count * usual, count * HISTORY_WIDTH)
        if not rest and history <= MAX_HISTORY * (setup.game.rules.narrate is not None):
            high = bounds(setup.game.layout.multipliers(setup.places, history))
            if np.array_equal(space.high.ravel(), np.repeat(high, count)):  # SB3's VecFrameStack
                return Frames(history, len(high), shape)
            if np.array_equal(space.high.ravel(), np.tile(high, count)):  # Gymnasium's wrapper
                return Frames(history, len(high), shape, padding)
    return Frames(setup.history, values, shape) if shape == (setup.observation_size,) else None
