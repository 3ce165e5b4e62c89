"""Tables with a learner each. The other seats are played in batches, up to the learner's next decision."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.adapters.common import MASK_ADVICE, replaces_illegal
from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.batch import MAX_TABLES, as_actions
from snackzoo.envs.engine.buffers import OwnsArrays
from snackzoo.envs.engine.calls import state_at
from snackzoo.envs.engine.kernel import Array, entry, scratch
from snackzoo.envs.engine.outcome import reward_kind, write_returns
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.seats import seat_to_move
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import MAX_PLAYERS, States
from snackzoo.envs.engine.table import Table
from snackzoo.envs.support.checks import whole_number
from snackzoo.envs.support.errors import IllegalActionError, InputError

Opponent: TypeAlias = Callable[[Setup, States, Rows, NDArray[np.uint64]], ArrayLike]
"""Gives an action for the seat to move at each listed row. The seeds, one a row, are its only randomness."""

LEARNER = -1
MAX_REDEALS = 1000


@entry
def _next_movers(states: Array, rows: Array, players: Array, movers: Array) -> int:
    """Write who is to move at each row, counting a finished game as the learner's. Returns how many wait."""
    waiting = 0
    for index in range(len(rows)):
        seat = seat_to_move(state_at(states, rows[index]))
        movers[index] = LEARNER if seat < 0 else players[rows[index], seat]
        waiting += movers[index] != LEARNER
    return waiting


@entry
def _settle(states: Array, seats: Array, kind: int, paid: Array, rewards: Array, done: Array) -> None:
    returns = scratch(MAX_PLAYERS, np.float64)
    for row in range(len(seats)):
        state = state_at(states, row)
        write_returns(state, kind, returns)
        rewards[row] = returns[seats[row]] - paid[row]
        paid[row] = returns[seats[row]]
        done[row] = state.acting == 0


class LearnerTables(OwnsArrays):
    def __init__(
        self, setup: Setup, num_tables: int, opponents: Sequence[Opponent], reward: str, illegal_action: str
    ) -> None:
        tables = whole_number(num_tables, "num_envs", 1, MAX_TABLES)
        self.setup = setup
        self.all_rows = np.arange(tables)
        self.states = np.zeros((tables, setup.game.state_dtype.itemsize), np.uint8)
        self.seats = np.zeros(tables, np.int64)
        """Where each table's learner sits."""
        self._reward = reward_kind(reward)
        self._replaces_illegal = replaces_illegal(illegal_action)
        self._players = np.zeros((tables, setup.num_players), np.int64)  # LEARNER, or an opponent's index
        self._seeds = np.zeros(tables, np.uint64)
        self._paid = np.zeros(tables)
        self.set_opponents(opponents)

    def set_opponents(self, opponents: Sequence[Opponent]) -> None:
        """New opponents take over the games in progress."""
        if not opponents:
            raise InputError("opponents must name at least one agent")
        self._opponents = list(opponents)
        self._players[self._players != LEARNER] %= len(opponents)

    def table(self, row: int) -> Table:
        """The table itself, not a copy."""
        return Table(self.setup, self.states[row : row + 1], int(self._seeds[row]))

    def deal(self, rows: Rows, rng: np.random.Generator, first_seed: int | None = None) -> None:
        """Start new games with new seating, and play up to each learner's first decision."""
        for _ in range(MAX_REDEALS):
            self._seeds[rows] = _draw_seeds(rng, len(rows)) if first_seed is None else first_seed
            self._paid[rows] = 0
            self._draw_seating(rows, rng)
            on_rows.deal(self.setup, self.states, rows, self._seeds[rows])
            self._play_opponents(rows, rng)
            # A game that ends before its learner has moved is no episode.
            rows, first_seed = rows[on_rows.seats(self.states)[rows] < 0], None
            if not len(rows):
                return
        raise InputError(f"in {MAX_REDEALS:,} games of {self.setup.game.name}, the learner never had a move")

    def play(self, rows: Rows, actions: NDArray[np.int64], rng: np.random.Generator) -> NDArray[np.bool_]:
        """Play the learners' actions and the replies. Returns which of the actions were replaced."""
        before, replaced = self.states[rows], np.zeros(len(rows), np.bool_)
        refused = on_rows.step(self.setup, self.states, rows, actions)
        if refused >= 0 and self._replaces_illegal:
            actions, replaced = self._made_legal(rows, actions, rng)
            refused = on_rows.step(self.setup, self.states, rows, actions)
        if refused >= 0:
            advice = f". {MASK_ADVICE}. In Stable-Baselines3, use MaskablePPO and MaskableEvalCallback"
            raise IllegalActionError(self._why_illegal(rows[refused], actions[refused]) + advice)
        try:
            self._play_opponents(rows, rng)
        except BaseException:
            self.states[rows] = before  # or the learner's next action would be played for an opponent
            raise
        return replaced

    def settle(self) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """What each learner has earned since the last call, whoever moved, and whether its game is over."""
        rewards, done = np.empty(len(self.seats)), np.empty(len(self.seats), np.bool_)
        _settle(self.states, self.seats, self._reward, self._paid, rewards, done)
        return rewards, done

    def observe(self) -> NDArray[np.float32]:
        return on_rows.observe(self.setup, self.states, self.all_rows, self.seats)

    def masks(self) -> NDArray[np.int8]:
        return on_rows.masks(self.setup, self.states, self.all_rows)

    def _draw_seating(self, rows: Rows, rng: np.random.Generator) -> None:
        """A short list of opponents is repeated to fill the seats; a long one is drawn from."""
        others = self.setup.num_players - 1
        pool = np.arange(max(len(self._opponents), others)) % len(self._opponents)
        drawn = rng.permuted(np.tile(pool, (len(rows), 1)), axis=1)[:, :others]
        players = rng.permuted(np.column_stack([np.full(len(rows), LEARNER), drawn]), axis=1)
        self._players[rows], self.seats[rows] = players, players.argmin(axis=1)

    def _play_opponents(self, rows: Rows, rng: np.random.Generator) -> None:
        movers = np.empty(len(rows), np.int64)
        while _next_movers(self.states, rows, self._players, movers):
            for index, opponent in enumerate(self._opponents):
                if len(turn := rows[movers == index]):
                    chosen = opponent(self.setup, self.states, turn, _draw_seeds(rng, len(turn)))
                    actions = as_actions(chosen, len(turn))
                    if (refused := on_rows.step(self.setup, self.states, turn, actions)) >= 0:
                        cause = self._why_illegal(turn[refused], actions[refused])
                        raise IllegalActionError(f"an opponent broke the rules: {cause}")

    def _made_legal(
        self, rows: Rows, actions: NDArray[np.int64], rng: np.random.Generator
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        if (outside := (actions < 0) | (actions >= self.setup.num_actions)).any():
            raise IllegalActionError(self._why_illegal(rows[outside][0], actions[outside][0]))
        masks = on_rows.masks(self.setup, self.states, rows)
        illegal = masks[np.arange(len(rows)), actions] == 0
        return np.where(illegal, (masks + rng.random(masks.shape)).argmax(axis=1), actions), illegal

    def _why_illegal(self, row: np.int64, action: np.int64) -> str:
        table = self.table(int(row))
        return (f"table {row}: " if len(self.seats) > 1 else "") + table.why_illegal(int(action), table.seat)


def _draw_seeds(rng: np.random.Generator, count: int) -> NDArray[np.uint64]:
    return np.asarray(rng.bit_generator.random_raw(count))
