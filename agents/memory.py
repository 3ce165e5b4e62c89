"""A vector for each seat of each game, as a recurrent network or a stack of frames needs."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.decisions import Decisions

Vector = NDArray[np.float32]


class Memories:
    """Each is filed under the decision that left it, so asking about a position twice changes nothing."""

    def __init__(self) -> None:
        self._games: dict[int, dict[int, dict[int, Vector]]] = {}  # by game, seat and turn

    def __len__(self) -> int:
        return len(self._games)

    @contextmanager
    def of(self, decisions: Decisions, size: int) -> Iterator[Vector]:
        """A row for each decision: what the seat's earlier ones left, or zeros. Changes to it are kept."""
        pairs = zip(decisions.game_id.tolist(), decisions.seat.tolist(), strict=True)
        seats = [self._games.setdefault(game, {}).setdefault(seat, {}) for game, seat in pairs]
        turns, memory = decisions.turn.tolist(), np.zeros((len(seats), size), np.float32)
        for row, kept, turn in zip(memory, seats, turns, strict=True):
            last = turn - 1 if turn - 1 in kept else max((own for own in kept if own < turn), default=None)
            if last is not None:
                row[:] = kept[last]
        yield memory
        for row, kept, turn in zip(memory, seats, turns, strict=True):
            kept[turn] = row.copy()
            if len(seats) > 1:  # A single table may be a clone, after which the real game goes on.
                kept.pop(turn - 2, None)

    def forget(self, game_ids: ArrayLike) -> None:
        for game in np.ravel(game_ids).tolist() if self._games else ():
            self._games.pop(game, None)
