"""A rollout in which a table's seats take turns. Each decision looks ahead to its own seat's next."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS
from snackzoo.training.settings import Settings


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


class Choices(NamedTuple):
    """What a gradient step learns from: a row for each decision."""

    masks: Tensor
    actions: Tensor
    log_probabilities: Tensor
    advantages: Tensor
    returns: Tensor


class Sequences(NamedTuple):
    """What a network with memory is shown to make those choices again, indexed by time and then table."""

    observations: Tensor
    memories: Tensor
    starts: Tensor
    """Where another seat or game begins, and so the stored memory replaces the one that was carried."""
    usable: Tensor


class Rollout:
    """Arrays are indexed by step, then table. Observations, the bulk of it, stay where the network is."""

    def __init__(
        self, setup: Setup, settings: Settings, input_size: int, memory_size: int, device: torch.device
    ) -> None:
        shape, players = (settings.rollout_steps, settings.tables), setup.num_players
        self.observations = torch.zeros((*shape, input_size), dtype=torch.float32, device=device)
        self.memories = np.zeros((*shape, memory_size), np.float32)
        self.masks = np.zeros((*shape, setup.num_actions), np.bool_)
        self.wins, self.points = np.zeros((2, *shape, players), np.float32)
        self.seats, self.actions = np.zeros((2, *shape), np.int64)
        self.values, self.log_probabilities, self.advantages = np.zeros((3, *shape), np.float32)
        self.ended, self.wild, self.usable = np.zeros((3, *shape), np.bool_)
        self._lead_of = (players * np.eye(players, dtype=np.float32) - 1) / max(players - 1, 1)

    def finish(self, win_reward: float, lead_reward: float, gae_lambda: float) -> None:
        rewards = win_reward * self.wins + self.points @ (lead_reward * self._lead_of)
        self.usable = (self.masks.sum(2, np.int16) > 1) & ~self.wild  # a forced move teaches nothing
        estimate_advantages(
            self.seats, self.values, rewards, self.ended, gae_lambda, self.advantages, self.usable
        )

    def explained_variance(self) -> float:
        values, errors = self.values[self.usable], self.advantages[self.usable]
        return float(1 - errors.var() / max((values + errors).var(), 1e-12)) if len(values) else 0.0

    def minibatches(
        self, size: int, rng: np.random.Generator
    ) -> Iterator[tuple[Tensor | Sequences, Choices]]:
        """Shuffled, and as near `size` as equal parts allow. With memory, they are of whole tables."""
        tables = self.usable.shape[1]
        parts = max(1, round(np.count_nonzero(self.usable) / size))
        returns = self.values + self.advantages
        # All at once, since every transfer waits for a GPU to fall idle.
        columns = (self.masks, self.actions, self.log_probabilities, self.advantages, returns)
        choices, memories = [self._sent(column) for column in columns], self._sent(self.memories)
        if not self.memories.size:
            for rows in self._sent(rng.permutation(np.flatnonzero(self.usable))).tensor_split(parts):
                if len(rows) > 1:
                    yield _take(self.observations, rows), Choices._make(_take(one, rows) for one in choices)
            return
        # Sorted by game and seat, a table is its seats' own sequences end to end, and needs no padding.
        owners = (self.ended.cumsum(0) - self.ended) * MAX_PLAYERS + self.seats
        order = owners.argsort(0, kind="stable") * tables + np.arange(tables)
        for chosen in np.array_split(rng.permutation(tables), min(parts, max(1, tables // 2))):
            at = order[:, chosen]
            starts, usable = np.diff(owners.take(at), axis=0, prepend=-1) != 0, self.usable.take(at)
            if usable.sum() > 1:
                rows, used, *flags = map(self._sent, (at, at[usable], starts, usable))
                seen = Sequences(_take(self.observations, rows), _take(memories, rows), *flags)
                yield seen, Choices._make(_take(one, used) for one in choices)

    def _sent(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.observations.device)


def _take(column: Tensor, rows: Tensor) -> Tensor:
    return column.flatten(0, 1).index_select(0, rows.flatten()).view(rows.shape + column.shape[2:])
