"""What an agent is asked."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import loops
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.batch_log import BatchLog
from snackzoo.envs.engine.layout import history_block
from snackzoo.envs.engine.log import Log, new_game_id
from snackzoo.envs.engine.rng import veiled
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError

Numbers = NDArray[np.int64]


class Decisions:
    """A decision for the seat to move at each listed row. Good only until those tables change.

    Made from states alone, each is a game of its own with no past.
    """

    def __init__(self, setup: Setup, states: States, rows: ArrayLike, seeds: ArrayLike) -> None:
        self.setup, self.states = setup, states
        self.rows = np.ascontiguousarray(rows, np.int64)
        self.seeds = np.ascontiguousarray(seeds, np.uint64)
        """One for each decision: all the randomness that `act_batch` may use."""
        if self.rows.ndim != 1 or self.seeds.shape != self.rows.shape:
            raise InputError(f"each row needs one seed: got shapes {self.rows.shape} and {self.seeds.shape}")

    @staticmethod
    def at(table: Table, seed: int) -> "Decisions":
        """The one decision that a table is waiting for."""
        decisions = Decisions(check_playable(table).setup, table.memory, [0], [seed])
        kept = table.clone()
        decisions._table, decisions.game_id = lambda _: kept.clone(), np.array([table.game_id])
        return decisions

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def observation(self) -> NDArray[np.float32]:
        return self.observed(self.setup.history)

    @cached_property
    def action_mask(self) -> NDArray[np.int8]:
        return on_rows.masks(self.setup, self.states, self.rows)

    @cached_property
    def seat(self) -> Numbers:
        return on_rows.seats(self.states)[self.rows]

    @cached_property
    def game_id(self) -> Numbers:
        """The same through a game, and different between games."""
        return new_game_id() + np.arange(len(self))

    @cached_property
    def turn(self) -> Numbers:
        """How many decisions the seat has made in this game."""
        return np.array([self.table(i).past().turns[seat] for i, seat in enumerate(self.seat)], np.int64)

    @property
    def first(self) -> NDArray[np.bool_]:
        return np.equal(self.turn, 0)

    def observed(self, history: int, seats: Numbers | None = None) -> NDArray[np.float32]:
        """The observations with this many events, whatever the tables' own `history`."""
        seats = np.maximum(self.seat, 0) if seats is None else seats
        usual = on_rows.observe(self.setup, self.states, self.rows, seats)
        if not history:
            return usual
        return np.hstack([usual, self._latest(history, seats) / np.float32(history_block(history).scale)])

    def table(self, index: int) -> Table:
        """A copy of one decision's table."""
        return self._table(range(len(self))[index])

    @cached_property
    def _table(self) -> Callable[[int], Table]:
        setup, states, ids = self.setup, self.states[self.rows], self.game_id
        return lambda i: Table(setup, states[[i]], log=Log(int(ids[i]), states[i].tobytes()))

    def _latest(self, history: int, seats: Numbers) -> NDArray[np.int16]:
        players = self.setup.with_history(history).num_players
        latest = [self.table(i).past().latest(players, seat, history) for i, seat in enumerate(seats)]
        return np.array(latest, np.int16).reshape(len(self), history_block(history).size)

    def handed_over(self, oracle: bool) -> "Decisions":
        """A copy for a user's code. Unless that is an oracle, all that a seat cannot know is redrawn."""
        setup, seats, true_table = self.setup, np.maximum(self.seat, 0), self._table
        states, ids = self.states[self.rows], self.game_id
        own = Decisions(setup, states, np.arange(len(self)), veiled(self.seeds))
        own.game_id = ids.copy()
        if "turn" in vars(self) or isinstance(self, BatchDecisions):  # otherwise it would take a replay
            own.turn = self.turn.copy()
        if setup.history:
            own.observation = self.observation.copy()
        if not oracle:
            loops.resample_all(setup.rules, states, seats, veiled(own.seeds))

        def table(index: int) -> Table:
            seat = None if oracle else int(seats[index])
            log = Log(int(ids[index]), states[index].tobytes(), lambda: true_table(index).past(seat))
            return Table(setup, states[index : index + 1].copy(), None, seat, log)

        own._table = table
        return own

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_table": [self.table(index) for index in range(len(self))].__getitem__}


class BatchDecisions(Decisions):
    """Those of a batch, whose log answers for all of them at once."""

    def __init__(self, log: BatchLog, states: States, rows: Numbers, seeds: ArrayLike) -> None:
        super().__init__(log.setup, states, rows, seeds)
        self._log = log

    def only(self, index: int) -> "BatchDecisions":
        return BatchDecisions(self._log, self.states, self.rows[[index]], self.seeds[[index]])

    @property
    def moves_made(self) -> Numbers:
        """In each game, by all seats."""
        return self._log.entries.lengths[self.rows]

    @cached_property
    def game_id(self) -> Numbers:
        return self._log.game_ids(self.rows)

    @cached_property
    def turn(self) -> Numbers:
        return self._log.turns(self.rows, self.seat)

    @cached_property
    def _table(self) -> Callable[[int], Table]:
        return self._log.tables(self.states, self.rows)

    def _latest(self, history: int, seats: Numbers) -> NDArray[np.int16]:
        return self._log.latest(self.states, self.rows, seats, history)


def check_playable(table: object) -> Table:
    if not isinstance(table, Table):
        raise InputError(f"an agent needs a table, such as env.unwrapped.table, not {shown(table)}")
    if table.done:
        raise InputError("the game is over: there is nothing to decide")
    return table
