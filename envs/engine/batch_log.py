"""What led to the positions of a batch: each table's seed and moves, and windows if anyone wants them."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine import calls, telling
from snackzoo.envs.engine.buffers import OwnsArrays
from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.log import MOVE, Log, Past, new_game_id
from snackzoo.envs.engine.memory import clear, flat, prefetch, prefetch_line
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS, States
from snackzoo.envs.engine.table import Table

_FIRST_ROOM, _MORE_ROOM = 96, 64  # A table's moves fill an odd number of cache lines, which spreads them.


class Entries(NamedTuple):
    deals: NDArray[np.int64]
    """How many games each table has been dealt."""
    seeds: NDArray[np.uint64]
    lengths: NDArray[np.int64]
    moves: NDArray[np.uint16]


class Windows(NamedTuple):
    """By table and seat. Loops are compiled apart for None in its place, and then cost a batch nothing."""

    rings: NDArray[np.int16]
    heads: NDArray[np.int16]


@inlined
def deal_logged(rules: Array, state: Record, log: Entries, windows: Any, row: int, seed: Any) -> None:
    calls.deal(rules, state, seed)
    log.deals[row] += 1
    log.seeds[row], log.lengths[row] = seed, 0
    if windows is not None:
        clear(flat(windows.rings[row]))
        telling.step_in_view(rules, state, CHANCE, -1, windows.rings[row], windows.heads[row])


@inlined
def expect_move(log: Entries, windows: Any, row: int) -> None:
    """Start to load where a table's next move goes: waiting for it would cost a step a twentieth."""
    if windows is not None:
        prefetch(flat(windows.rings[row]))
    prefetch_line(log.moves[np.uint64(row)], log.lengths[np.uint64(row)])


@inlined
def step_logged(rules: Array, state: Record, log: Entries, windows: Any, row: int, action: int) -> None:
    """Play the action of the seat to move."""
    seat, table = seat_to_move(state), np.uint64(row)
    log.moves[table, np.uint64(log.lengths[table])] = action * MAX_PLAYERS + seat
    log.lengths[table] += 1
    if windows is None:
        calls.step(rules, state, seat, action)
    else:
        telling.step_in_view(rules, state, seat, action, windows.rings[row], windows.heads[row])


@entry
def _count_turns(lengths: Array, moves: Array, rows: Array, seats: Array, turns: Array) -> None:
    for index in range(len(rows)):
        for move in range(lengths[rows[index]]):
            turns[index] += moves[rows[index], move] % MAX_PLAYERS == seats[index]


class BatchLog(OwnsArrays):
    def __init__(self, setup: Setup, count: int) -> None:
        self.setup, self._first_id, self._room = setup, new_game_id(), 0
        self.entries = Entries(
            deals=np.zeros(count, np.int64),
            seeds=np.zeros(count, np.uint64),
            lengths=np.zeros(count, np.int64),
            moves=np.zeros((count, _FIRST_ROOM), MOVE),
        )
        self.windows = self._new_windows(setup.history) if setup.history else None
        self._adopted: dict[int, Log] = {}  # by game id: where a game's moves start, if not at its deal

    def with_new_ids(self) -> "BatchLog":
        other = copy.copy(self)
        other._first_id = new_game_id()
        return other

    def adopt(self, states: States, row: int, table: Table) -> None:
        """Go on from a copy of this row's table, which was played or changed elsewhere."""
        states[row], self.entries.lengths[row] = table.memory, 0
        self._adopted = {table.game_id: Log(table.game_id, table.memory.tobytes(), table.past())}
        self.retell(states, np.array([row]))

    def _new_windows(self, length: int) -> Windows:
        self.setup.require_events()
        seats = len(self.entries.deals), self.setup.num_players
        return Windows(np.zeros((*seats, length * HISTORY_WIDTH), np.int16), np.zeros(seats, np.int16))

    @property
    def rules(self) -> NDArray[np.int64]:
        return self.setup.narrated_rules if self.windows else self.setup.rules

    def with_room(self) -> Entries:
        """The entries, with room for another move at every table."""
        if not self._room:
            moves, longest = self.entries.moves, int(self.entries.lengths.max())
            if moves.shape[1] - longest < _MORE_ROOM // 2:
                self.entries = self.entries._replace(moves=np.pad(moves, ((0, 0), (0, _MORE_ROOM))))
            self._room = self.entries.moves.shape[1] - longest
        self._room -= 1
        return self.entries

    def game_ids(self, rows: Rows) -> NDArray[np.int64]:
        return self._first_id + (self.entries.deals[rows] - 1) * len(self.entries.deals) + rows

    def turns(self, rows: Rows, seats: Rows) -> NDArray[np.int64]:
        turns = np.zeros(len(rows), np.int64)
        _count_turns(self.entries.lengths, self.entries.moves, rows, seats, turns)
        for game, log in self._adopted.items():
            turns += (self.game_ids(rows) == game) * cast(Past, log.past).turns[seats]
        return turns

    def moves_at(self, row: int) -> bytes:
        return self.entries.moves[row, : self.entries.lengths[row]].tobytes()

    def tables(self, states: States, rows: Rows) -> Callable[[int], Table]:
        """Makes a copy of the table at `rows[index]` as it is now, whenever it is called."""
        setup, log, ids, positions = self.setup, self.entries, self.game_ids(rows), states.take(rows, axis=0)
        seeds, lengths = log.seeds[rows], log.lengths[rows]
        moves, adopted = log.moves.take(rows, axis=0), self._adopted

        def table(index: int) -> Table:
            game, seed, played = int(ids[index]), int(seeds[index]), moves[index, : lengths[index]].tobytes()
            return Table(setup, positions[[index]], seed, None, adopted.get(game) or Log(game, seed), played)

        return table

    def latest(self, states: States, rows: Rows, seats: Rows, length: int) -> NDArray[np.int16]:
        """Each seat's last events, unscaled. From the first call on, windows of that length are kept."""
        latest = np.empty((len(rows), length * HISTORY_WIDTH), np.int16)
        if not self.windows or latest.shape[1] > self.windows.rings.shape[2]:
            self.windows = self._new_windows(length)
            self.retell(states, np.flatnonzero(self.entries.deals))
        telling.recall_rows(self.windows.rings, self.windows.heads, rows, seats, latest)
        return latest

    def retell(self, states: States, rows: Rows) -> None:
        """Fill these tables' windows afresh from their moves."""
        if self.windows:
            (rings, heads), table = self.windows, self.tables(states, rows)
            for index, row in enumerate(rows):
                rings[row] = heads[row] = 0
                telling.remember(table(index).past().events, rings[row], heads[row])
