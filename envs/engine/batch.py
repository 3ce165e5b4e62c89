"""Many tables, stepped by one call."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.batch_loops import DEAL_AGAIN, LEAVE_ALONE, advance, first_illegal
from snackzoo.envs.engine.outcome import reward_kind
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.engine.threads import MAX_THREADS, run_in_chunks
from snackzoo.envs.support.checks import check_seed, flag, shown, whole_number
from snackzoo.envs.support.errors import IllegalActionError, InputError

MAX_TABLES = 1_000_000
_SPARE_BUFFERS = 3


class Step(NamedTuple):
    """Where a table was just dealt again, `done`, `rewards` and `scores` tell of the old game."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    scores: NDArray[np.int32]


class _Buffers:
    """Arrays of one shape. One is used again only when nothing else refers to it, not even a view.

    The system would hand out each large array as fresh pages, which costs more than filling it.
    """

    def __init__(self, shape: tuple[int, ...], dtype: type[np.generic]) -> None:
        self._shape, self._dtype = shape, dtype
        self._owners: list[NDArray[Any]] = [np.empty(shape, dtype)]
        self._references_when_free = self._references(0)

    def _references(self, index: int) -> int:
        return sys.getrefcount(self._owners[index])

    def take(self) -> NDArray[Any]:
        for index in range(len(self._owners)):
            if self._references(index) == self._references_when_free:
                return self._owners[index].view()
        self._owners = [*self._owners[1 - _SPARE_BUFFERS :], np.empty(self._shape, self._dtype)]
        return self._owners[-1].view()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Buffers, (self._shape, self._dtype)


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


class Batch:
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
        self._seed = np.uint64(check_seed(seed))
        self._threads = whole_number(threads, "threads", 1, MAX_THREADS)
        self._reward = reward_kind(reward)
        self._auto_reset = flag(auto_reset, "auto_reset")
        self.states = np.zeros((tables, setup.game.state_dtype.itemsize), np.uint8)
        self._deals = np.zeros(tables, np.int64)
        self._paid = np.zeros((tables, players), np.float32)
        # Actions are checked against our own masks, since a caller may write in the ones it was given.
        self._legal = np.zeros((tables, setup.num_actions), np.int8)
        self._started = False
        self._outputs = (
            _Buffers((tables, setup.observation_size), np.float32),
            _Buffers((tables, setup.num_actions), np.int8),
            _Buffers((tables,), np.int64),
            _Buffers((tables,), np.bool_),
            _Buffers((tables, players), np.float32),
            _Buffers((tables, players), np.int32),
        )

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Deal the next game at every table, or at those that a boolean mask or a list of numbers names."""
        actions = np.full(self.num_tables, LEAVE_ALONE, np.int64)
        if where is None:
            actions[:] = DEAL_AGAIN
        else:
            self._require_start()
            actions[self._chosen(where)] = DEAL_AGAIN
        step = self._advance(actions)
        self._started = True
        return step

    def _chosen(self, where: ArrayLike) -> NDArray[Any]:
        chosen = np.asarray(where)
        if chosen.dtype == np.bool_ and chosen.shape == (self.num_tables,):
            return chosen
        numbers = chosen.ndim == 1 and (chosen.dtype.kind in "iu" or not len(chosen))
        if numbers and ((chosen >= 0) & (chosen < self.num_tables)).all():
            return chosen.astype(np.int64)
        raise InputError(
            f"where must be {self.num_tables:,} booleans, or table numbers from 0 to "
            f"{self.num_tables - 1:,}, not {shown(where)}"
        )

    def step(self, actions: ArrayLike) -> Step:
        """Play one action at each table, for the seat to move there. -1 leaves a table alone."""
        self._require_start()
        checked = as_actions(actions, self.num_tables)
        row = first_illegal(self._legal, checked)
        if row >= 0:
            table = self.table(row)
            raise IllegalActionError(f"table {row}: {table.why_illegal(int(checked[row]), table.seat)}")
        return self._advance(checked)

    def table(self, index: int) -> Table:
        """A copy of one table."""
        self._require_start()
        row = whole_number(index, "table", 0, self.num_tables - 1)
        seed = derive_seed(int(self._seed), row, int(self._deals[row]) - 1)
        return Table(self.setup, self.states[row : row + 1].copy(), seed)

    def _require_start(self) -> None:
        if not self._started:
            raise InputError("the batch has no games yet: call reset() first")

    def _advance(self, actions: NDArray[np.int64]) -> Step:
        step = Step(*[buffers.take() for buffers in self._outputs])
        settings = (self.setup.rules, self._seed, self._reward, self._auto_reset)
        tables = (self.states, self._deals, self._paid, self._legal)

        def work(start: int, stop: int) -> None:
            advance(start, stop, *settings, actions, *tables, *step)

        run_in_chunks(work, self.num_tables, self._threads)
        return step
