"""Many tables, stepped by one call."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.batch_loops import DEAL_AGAIN, LEAVE_ALONE, Step, Tables, advance, first_illegal
from snackzoo.envs.engine.buffers import Buffers, OwnsArrays
from snackzoo.envs.engine.lanes import LANES
from snackzoo.envs.engine.outcome import reward_kind
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.table import Table
from snackzoo.envs.engine.threads import MAX_THREADS, run_together
from snackzoo.envs.support.checks import check_seed, flag, shown, whole_number
from snackzoo.envs.support.errors import IllegalActionError, InputError

MAX_TABLES = 1_000_000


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
    if array.dtype == np.uint64:  # its largest values would wrap round to -1
        array = np.minimum(array, np.iinfo(np.int64).max)
    return np.require(array, np.int64, ["C", "W", "A"])


def _chosen_rows(where: ArrayLike, count: int) -> NDArray[np.int64]:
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
            deals=np.zeros(tables, np.int64),
            paid=np.zeros((tables, players), np.float32),
            legal=np.zeros(-(-tables // LANES) * setup.num_actions, np.uint16),
        )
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
            actions[_chosen_rows(where, self.num_tables)] = DEAL_AGAIN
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
        seed = derive_seed(int(self._tables.seed), row, int(self._tables.deals[row]) - 1)
        return Table(self.setup, self.states[row : row + 1].copy(), seed)

    def _require_start(self) -> None:
        if not self._started:
            raise InputError("the batch has no games yet: call reset() first")

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        step = Step(*[buffers.take() for buffers in self._outputs])
        work = partial(advance, self.setup.rules, self._tables, actions, step)
        run_together(work, self.num_tables, self._threads)
        return step
