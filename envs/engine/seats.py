"""Seats round a table, for compiled code."""

import numpy as np

from snackzoo.envs.engine.kernel import Record, inlined, lowest_bit


@inlined
def seat_to_move(state: Record) -> int:
    return lowest_bit(state.acting) if state.acting else -1


@inlined
def wrap(seat: int, players: int) -> int:
    """`seat % players` for a seat less than one lap out, without the cost of a division."""
    # Without a sign, the two that are wrong are both too large.
    return int(np.int64(min(np.uint64(seat + 0), np.uint64(seat + players), np.uint64(seat - players))))
