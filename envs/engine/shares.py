"""How compiled threads divide a range of rows. Each starts on a share of its own, then helps with the others.

`board` is what they agree through: a cache line for each share, after one for the whole job.
"""

from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from snackzoo.envs.engine.kernel import CACHE_LINE, Array, inlined, primitive
from snackzoo.envs.engine.lanes import LANES
from snackzoo.envs.engine.memory import data_of

CHUNK = (
    8 * LANES
)  # rows claimed at once: a thread that the system holds up keeps the others waiting for no more
CALLER = 0

_FINISHED, _FAILED = 0, 1  # in the job's line
_CLAIMED = 0  # in a share's line


def new_board(threads: int) -> NDArray[np.int64]:
    return np.zeros((1 + threads, CACHE_LINE // 8), np.int64)


def give_up(board: NDArray[np.int64]) -> None:
    """Tell the caller not to wait for rows that a failed thread had claimed."""
    board[0, _FAILED] = 1


@primitive
def _add(typing_context: Any, vector: Any, index: Any, amount: Any) -> Any:
    """Add atomically and give the old value. All earlier stores, uncached ones too, are visible by then."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.fence("seq_cst")
        counter = builder.gep(data_of(context, builder, vector, args[0]), [args[1]])
        return builder.atomic_rmw("add", counter, args[2], "seq_cst")

    return types.int64(vector, types.int64, types.int64), emit


@primitive
def _read(typing_context: Any, vector: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counter = builder.gep(data_of(context, builder, vector, args[0]), [args[1]])
        return builder.load_atomic(counter, "acquire", 8)

    return types.int64(vector, types.int64), emit


@inlined
def claim(board: Array, share: int, rows: int) -> tuple[int, int]:
    """The start and stop of the next chunk of a share. They are equal once it has none left."""
    threads, chunks = len(board) - 1, (rows + CHUNK - 1) // CHUNK
    chunk = share * chunks // threads + _add(board[1 + share], _CLAIMED, 1)
    if chunk >= (share + 1) * chunks // threads:
        return 0, 0
    return chunk * CHUNK, min((chunk + 1) * CHUNK, rows)


@inlined
def hand_in(board: Array, thread: int, done: int, rows: int) -> None:
    """Report the rows that a thread has done. The caller then waits for all the others."""
    _add(board[0], _FINISHED, done)
    # It spins, since a chunk takes less time than waking up would.
    while thread == CALLER and _read(board[0], _FINISHED) < rows and not _read(board[0], _FAILED):
        pass
