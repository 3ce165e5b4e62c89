"""Seats round a table, for compiled code."""

from snackzoo.envs.engine.kernel import Record, inlined, lowest_bit


@inlined
def seat_to_move(state: Record) -> int:
    return lowest_bit(state.acting) if state.acting else -1


@inlined
def wrap(seat: int, players: int) -> int:
    """`seat % players` for a seat less than one lap out, without the cost of a division."""
    if seat < 0:
        return seat + players
    return seat - players if seat >= players else seat
