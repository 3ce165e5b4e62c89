"""Many tables, stepped by one call."""

from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine import rows as on_rows
from snackzoo.envs.engine.batch_log import BatchLog
from snackzoo.envs.engine.batch_loops import DEAL_AGAIN, LEAVE_ALONE, Step, Tables, advance, first_illegal
from snackzoo.envs.engine.buffers import Buffers, OwnsArrays
from snackzoo.envs.engine.decisions import BatchDecisions, Decisions
from snackzoo.envs.engine.kernel import as_first_called
from snackzoo.envs.engine.lanes import LANES
from snackzoo.envs.engine.outcome import reward_kind
from snackzoo.envs.engine.rows import Rows
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.table import Table
from snackzoo.envs.engine.threads import MAX_THREADS, run_together
from snackzoo.support.checks import check_seed, flag, shown, whole_number
from snackzoo.support.errors import IllegalActionError, InputError

MAX_TABLES = 1_000_000
_NO_GAME = -1
_ADVANCE = as_first_called(advance), as_first_called(advance)  # with windows, and without


class Player(Protocol):
    """An agent, as a batch knows it. One with memory has `forget(game_ids)` too."""

    def decide(self, decisions: Decisions) -> ArrayLike: ...


def as_actions(actions: ArrayLike, count: int) -> NDArray[np.int64]:
    """One whole number for each of `count` tables, as compiled code takes them."""
    try:
        array = np.asarray(actions)
    except ValueError:
        array = np.asarray(None)
    if array.shape != (count,) or array.dtype.kind not in "iu":
        raise IllegalActionError(
            f"expected {count:,} whole numbers, one action for each table, "
            f"not {array.dtype} values of shape {array.shape}"
        )
    if array.dtype == np.int64 and array.flags.carray:
        return array
    if array.dtype == np.uint64:  # its largest values would wrap round to -1
        array = np.minimum(array, np.iinfo(np.int64).max)
    return np.require(array, np.int64, ["C", "W", "A"])


def chosen_rows(where: ArrayLike, count: int) -> NDArray[np.int64]:
    """The tables that a mask or a list of numbers names. A mask may be of bytes, as action masks are."""
    chosen = np.asarray(where)
    if chosen.ndim == 1 and (chosen.dtype.kind in "biu" or not len(chosen)):
        flags = np.isin(chosen, (0, 1)).all()
        if flags and chosen.itemsize == 1 and len(chosen) == count:
            return np.flatnonzero(chosen)
        like_a_mask = chosen.dtype == np.bool_ or (flags and len(np.unique(chosen)) < len(chosen))
        if not like_a_mask and ((chosen >= 0) & (chosen < count)).all():
            return np.unique(chosen.astype(np.int64))
    raise InputError(
        f"where must be {count:,} booleans (bool or int8), or distinct table numbers from 0 to "
        f"{count - 1:,}, not {shown(where)}"
    )


class Batch(OwnsArrays):
    """Make one with `snackzoo.make_batch`."""

    def __init__(
        self,
        setup: Setup,
        num_tables: int,
        seed: int | None = 0,
        threads: int = 1,
        reward: str = "win",
        auto_reset: bool = True,
    ) -> None:
        self.setup = setup
        self.num_tables = tables = whole_number(num_tables, "num_tables", 1, MAX_TABLES)
        self.num_players = players = setup.num_players
        self._threads = whole_number(threads, "threads", 1, MAX_THREADS)
        self._tables = Tables(
            seed=np.uint64(check_seed(seed)),
            reward=reward_kind(reward),
            auto_reset=flag(auto_reset, "auto_reset"),
            states=np.zeros((tables, setup.game.state_dtype.itemsize), np.uint8),
            paid=np.zeros((tables, players)),
            legal=np.zeros(-(-tables // LANES) * setup.num_actions, np.uint16),
        )
        self.log = BatchLog(setup, tables)
        self.all_rows = np.arange(tables)
        # Each agent with memory that has played here, and the game that it knows at each table.
        self._known: list[tuple[Any, NDArray[np.int64]]] = []
        self._started = False
        self._outputs = (
            Buffers((tables, setup.observation_size), np.float32),
            Buffers((tables, setup.num_actions), np.int8),
            Buffers((tables,), np.int64),
            Buffers((tables,), np.bool_),
            Buffers((tables, players), np.float32),
            Buffers((tables, players), np.int32),
        )

    @property
    def states(self) -> States:
        return self._tables.states

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Deal the next game at every table, or at those that a mask or a list of numbers names."""
        actions = np.full(self.num_tables, LEAVE_ALONE, np.int64)
        if where is None:
            actions[:] = DEAL_AGAIN
        else:
            self._require_start()
            actions[chosen_rows(where, self.num_tables)] = DEAL_AGAIN
        step = self._advance(actions)
        self._started = True
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Play one action at each table, for the seat to move there. -1 leaves a table alone."""
        self._require_start()
        checked = as_actions(actions, self.num_tables)
        row = first_illegal(self._tables.legal, self.setup.num_actions, checked)
        if row >= 0:
            table = self.table(row)
            raise IllegalActionError(f"table {row}: {table.why_illegal(int(checked[row]), table.seat)}")
        return self._advance(checked)

    def table(self, index: int) -> Table:
        """A copy of one table."""
        self._require_start()
        row = whole_number(index, "table", 0, self.num_tables - 1)
        return self.log.tables(self.states, np.array([row]))(0)

    def rows_in_play(self) -> Rows:
        self._require_start()
        return np.flatnonzero(on_rows.seats(self.states) >= 0)

    def ask(self, agent: Player, rows: Rows, seeds: ArrayLike) -> NDArray[np.int64]:
        """An agent's actions at these tables. If it has a memory, it will be told when their games end."""
        decisions = BatchDecisions(self.log, self.states, rows, seeds)
        if hasattr(agent, "forget"):
            games = next((games for known, games in self._known if known is agent), None)
            if games is None:
                self._known.append((agent, games := np.full(self.num_tables, _NO_GAME)))
            games[rows] = decisions.game_id
        return as_actions(agent.decide(decisions), len(rows))

    def report_ends(self, abandon: bool = False) -> None:
        """Tell the agents of their games that are over or were dealt again, or with `abandon` of all."""
        if not self._known:
            return
        going = np.where(on_rows.seats(self.states) < 0, _NO_GAME, self.log.game_ids(self.all_rows))
        for agent, games in self._known:
            if (over := (games != _NO_GAME) & ((games != going) | abandon)).any():
                ended, games[over] = games[over], _NO_GAME
                agent.forget(ended)
        self._known = [(agent, games) for agent, games in self._known if games.max() != _NO_GAME]

    def _require_start(self) -> None:
        if not self._started:
            raise InputError("the batch has no games yet: call reset() first")

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        step = Step(*[buffers.take() for buffers in self._outputs])
        log = self.log
        work = partial(
            _ADVANCE[log.windows is None],
            log.rules,
            self._tables,
            log.with_room(),
            log.windows,
            actions,
            step,
        )
        run_together(work, self.num_tables, self._threads)
        self.report_ends()
        return step

    def __getstate__(self) -> dict[str, Any]:
        """A copy's games are other games, or playing them would disturb what agents remember of these."""
        return {**vars(self), "_known": [], "log": self.log.with_new_ids()}
