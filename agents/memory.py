"""A vector for each seat of each game, as a recurrent network or a stack of frames needs."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.decisions import BatchDecisions, Decisions

Vector = NDArray[np.float32]
Lines = dict[bytes, Vector]
"""What one turn left, by the seat's history at that point. A batch has one line of play, which is b""."""

BYTES_FOR_LONE_TABLES = 2**28


def _recalled(turns: dict[int, Lines], turn: int, line: bytes) -> Vector | float:
    """What the latest earlier decision on this line of play left."""
    for earlier in sorted(turns, reverse=True):
        if earlier < turn and (lines := turns[earlier]):
            if not line:
                return lines.get(line, next(iter(lines.values())))
            if (own := max(filter(line.startswith, lines), key=len, default=None)) is not None:
                return lines[own]
    return 0.0


class Memories:
    """Each is filed under the decision that left it, so asking twice or looking ahead changes nothing."""

    def __init__(self) -> None:
        self._games: dict[int, dict[int, dict[int, Lines]]] = {}  # by game, seat and turn
        self._lone: deque[tuple[Lines, bytes, int]] = deque()  # oldest first, with their sizes
        self._lone_bytes = 0

    def __len__(self) -> int:
        return len(self._games)

    @contextmanager
    def of(self, decisions: Decisions, size: int) -> Iterator[Vector]:
        """A row for each decision: what the seat's earlier ones left, or zeros. Changes to it are kept."""
        pairs = zip(decisions.game_id.tolist(), decisions.seat.tolist(), strict=True)
        seats = [self._games.setdefault(game, {}).setdefault(seat, {}) for game, seat in pairs]
        turns, memory = decisions.turn.tolist(), np.empty((len(seats), size), np.float32)
        # A lone table may be a clone or a resample, after which the real game goes on.
        lone = len(seats) == 1 and not isinstance(decisions, BatchDecisions)
        line = decisions.table(0).past(decisions.seat[0]).events.tobytes() if lone else b""
        for row, kept, turn in zip(memory, seats, turns, strict=True):
            row[:] = _recalled(kept, turn, line)
        yield memory
        for row, kept, turn in zip(memory, seats, turns, strict=True):
            lines = kept.setdefault(turn, {})
            if not lone:
                kept.pop(turn - 2, None)
            elif line not in lines:
                self._make_room(lines, line, len(line) + row.nbytes)
            lines[line] = row.copy()

    def _make_room(self, lines: Lines, line: bytes, size: int) -> None:
        self._lone.append((lines, line, size))
        self._lone_bytes += size
        while self._lone_bytes > BYTES_FOR_LONE_TABLES:
            lines, line, size = self._lone.popleft()
            lines.pop(line, None)
            self._lone_bytes -= size

    def forget(self, game_ids: ArrayLike) -> None:
        for game in np.ravel(game_ids).tolist() if self._games else ():
            self._games.pop(game, None)
