"""What led to the positions of a batch: each table's seed and moves, and windows if anyone wants them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine import calls, telling
from snackzoo.envs.engine.buffers import OwnsArrays
from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.log import MOVE, Log
from snackzoo.envs.engine.memory import clear, flat
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS, States
from snackzoo.envs.engine.table import Table

_FIRST_ROOM = 64


class Entries(NamedTuple):
    deals: NDArray[np.int64]
    """How many games each table has been dealt."""
    seeds: NDArray[np.uint64]
    lengths: NDArray[np.int64]
    moves: NDArray[np.uint16]
    """By move and then table, so that tables in step write side by side."""
    windows: NDArray[np.int16]
    heads: NDArray[np.int16]


@inlined
def deal_logged(rules: Array, state: Record, log: Entries, row: int, seed: Any) -> None:
    calls.deal(rules, state, seed)
    log.deals[row] += 1
    log.seeds[row], log.lengths[row] = seed, 0
    if log.windows.shape[2]:
        clear(flat(log.windows[row]))
        telling.step_in_view(rules, state, CHANCE, -1, log.windows[row], log.heads[row])


@inlined
def step_logged(rules: Array, state: Record, log: Entries, row: int, seat: int, action: int) -> None:
    log.moves[np.uint64(log.lengths[row]), row] = action * MAX_PLAYERS + seat
    log.lengths[row] += 1
    if log.windows.shape[2]:
        telling.step_in_view(rules, state, seat, action, log.windows[row], log.heads[row])
    else:
        calls.step(rules, state, seat, action)


@entry
def _count_turns(lengths: Array, moves: Array, rows: Array, seats: Array, turns: Array) -> None:
    for index in range(len(rows)):
        for move in range(lengths[rows[index]]):
            turns[index] += moves[move, rows[index]] % MAX_PLAYERS == seats[index]


class BatchLog(OwnsArrays):
    def __init__(self, setup: Setup, count: int, first_id: int) -> None:
        self.setup, self.first_id, self._room = setup, first_id, 0
        self.entries = Entries(
            deals=np.zeros(count, np.int64),
            seeds=np.zeros(count, np.uint64),
            lengths=np.zeros(count, np.int64),
            moves=np.zeros((_FIRST_ROOM, count), MOVE),
            windows=np.zeros((count, setup.num_players, setup.history * HISTORY_WIDTH), np.int16),
            heads=np.zeros((count, setup.num_players), np.int16),
        )

    @property
    def rules(self) -> NDArray[np.int64]:
        return self.setup.narrated_rules if self.entries.windows.size else self.setup.rules

    def with_room(self) -> Entries:
        """The entries, with room for another move at every table."""
        if not self._room:
            moves, longest = self.entries.moves, int(self.entries.lengths.max())
            if len(moves) - longest < _FIRST_ROOM // 2:
                self.entries = self.entries._replace(moves=np.pad(moves, ((0, len(moves) // 2), (0, 0))))
            self._room = len(self.entries.moves) - longest
        self._room -= 1
        return self.entries

    def game_ids(self, rows: Rows) -> NDArray[np.int64]:
        return self.first_id + (self.entries.deals[rows] - 1) * len(self.entries.deals) + rows

    def turns(self, rows: Rows, seats: Rows) -> NDArray[np.int64]:
        turns = np.zeros(len(rows), np.int64)
        _count_turns(self.entries.lengths, self.entries.moves, rows, seats, turns)
        return turns

    def moves_at(self, row: int) -> bytes:
        return self.entries.moves[: self.entries.lengths[row], row].tobytes()

    def tables(self, states: States, rows: Rows) -> Callable[[int], Table]:
        """Makes a copy of the table at `rows[index]` as it is now, whenever it is called."""
        setup, log, ids, positions = self.setup, self.entries, self.game_ids(rows), states[rows]
        seeds, lengths = log.seeds[rows], log.lengths[rows]
        moves = log.moves[: lengths.max(initial=0)].take(rows, axis=1)

        def table(index: int) -> Table:
            seed, played = int(seeds[index]), moves[: lengths[index], index].tobytes()
            return Table(setup, positions[[index]], seed, None, Log(int(ids[index]), seed), played)

        return table

    def latest(self, states: States, rows: Rows, seats: Rows, length: int) -> NDArray[np.int16]:
        """Each seat's last events, unscaled. From the first call on, windows of that length are kept."""
        latest = np.empty((len(rows), length * HISTORY_WIDTH), np.int16)
        if latest.shape[1] > self.entries.windows.shape[2]:
            self.setup.with_history(length)  # refuses a game without events
            windows = np.zeros((*self.entries.heads.shape, latest.shape[1]), np.int16)
            self.entries = self.entries._replace(windows=windows)
            self.retell(states, np.flatnonzero(self.entries.deals))
        telling.recall_rows(self.entries.windows, self.entries.heads, rows, seats, latest)
        return latest

    def retell(self, states: States, rows: Rows) -> None:
        """Fill these tables' windows afresh from their moves."""
        windows, heads, table = self.entries.windows, self.entries.heads, self.tables(states, rows)
        for index, row in enumerate(rows if windows.size else ()):
            windows[row] = heads[row] = 0
            telling.remember(table(index).past().events, windows[row], heads[row])
