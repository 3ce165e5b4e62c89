"""A rollout in which a table's seats take turns. Each decision looks ahead to its own seat's next."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS


@entry
def estimate_advantages(
    seats: Array, values: Array, rewards: Array, ended: Array, decay: float, advantages: Array, usable: Array
) -> None:
    """Generalised advantage estimation, undiscounted, along each seat's own decisions.

    `usable` comes in true for real choices. It is cleared where the rollout stops before the seat's next one.
    """
    ahead = scratch(MAX_PLAYERS, np.float32)  # rewards until the seat's next choice, plus the value there
    later_advantage = scratch(MAX_PLAYERS, np.float32)
    known = scratch(MAX_PLAYERS, np.bool_)
    for table in range(seats.shape[1]):
        for seat in range(MAX_PLAYERS):
            known[seat] = False
        for step in range(seats.shape[0] - 1, -1, -1):
            for seat in range(rewards.shape[2]):
                if ended[step, table]:
                    ahead[seat], later_advantage[seat], known[seat] = 0, 0, True
                ahead[seat] += rewards[step, table, seat]
            advantages[step, table] = 0
            if usable[step, table]:
                seat, value = seats[step, table], values[step, table]
                usable[step, table] = known[seat]
                if known[seat]:
                    advantages[step, table] = ahead[seat] - value + decay * later_advantage[seat]
                ahead[seat], later_advantage[seat], known[seat] = value, advantages[step, table], True


class Rollout:
    """Stands in for SB3's rollout buffer. Arrays are indexed by step, then table."""

    def __init__(self, setup: Setup, steps: int, tables: int, device: torch.device, seed: int) -> None:
        shape = (steps, tables)
        self.observations = np.zeros((*shape, setup.observation_size), np.float32)
        self.masks = np.zeros((*shape, setup.num_actions), np.bool_)
        self.rewards = np.zeros((*shape, setup.num_players), np.float32)
        self.seats, self.actions = np.zeros((2, *shape), np.int64)
        self.estimates, self.log_probabilities, self.advantages = np.zeros((3, *shape), np.float32)
        self.ended = np.zeros(shape, np.bool_)
        self._device, self._random = device, np.random.default_rng(seed)
        self._usable = np.zeros(0, np.int64)

    def finish(self, gae_lambda: float) -> None:
        usable = np.count_nonzero(self.masks, axis=2) > 1  # a forced move teaches nothing
        estimate_advantages(
            self.seats, self.estimates, self.rewards, self.ended, gae_lambda, self.advantages, usable
        )
        self._usable = np.flatnonzero(usable)

    def __len__(self) -> int:
        return len(self._usable)

    @property
    def values(self) -> NDArray[np.float32]:
        return self.estimates.ravel()[self._usable]

    @property
    def returns(self) -> NDArray[np.float32]:
        return self.values + self.advantages.ravel()[self._usable]

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """Shuffled minibatches of equal size, as near `batch_size` as that allows."""
        returns = self.estimates + self.advantages
        columns = (self.observations, self.actions, self.estimates, self.log_probabilities, self.advantages)
        order = self._random.permutation(self._usable)
        for chosen in np.array_split(order, max(1, round(len(order) / batch_size))):
            yield MaskableRolloutBufferSamples(
                *(self._take(c, chosen) for c in (*columns, returns, self.masks))
            )

    def _take(self, column: NDArray[Any], chosen: NDArray[np.int64]) -> torch.Tensor:
        return torch.from_numpy(column.reshape(-1, *column.shape[2:]).take(chosen, 0)).to(self._device)
