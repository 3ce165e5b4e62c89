"""Draws that follow a script, so that chance can be listed outcome by outcome.

A scripted record is a type of its own, for which kernels are compiled again. Ordinary play pays nothing.
"""

from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils

from snackzoo.envs.engine.kernel import Array, kernel, popcount, primitive, vector_over

MAX_DRAWS = 1024
# A script is two counts, and then a row for each draw. The chance of its value is COPIES in TOTAL.
GIVEN, DRAWN, FIRST_ROW = 0, 1, 2
VALUE, VALUES, COPIES, TOTAL = range(ROW := 4)
SCRIPT_WORDS = FIRST_ROW + ROW * MAX_DRAWS
_FIELD = "script_of_draws"


def scripted(record: np.dtype[np.void], end: int) -> np.dtype[np.void]:
    """The record, with a script `end` bytes in. Inner records that have an `rng` share that script."""
    fields: Any = {
        name: (scripted(kind, end - offset) if "rng" in (kind.names or ()) else kind, offset)
        for name, (kind, offset, *_) in (record.fields or {}).items()
    }
    fields[_FIELD] = np.dtype((np.int64, SCRIPT_WORDS)), end
    return cast(np.dtype[np.void], np.dtype(fields))


def random_bytes(record: np.dtype[np.void]) -> list[int]:
    """Where in a record its random states lie."""
    return [
        offset + byte
        for name, (kind, offset, *_) in (record.fields or {}).items()
        for byte in (range(kind.itemsize) if name == "rng" else random_bytes(kind))
    ]


@primitive
def script_of(typing_context: Any, holder: Any) -> Any:
    """A record's script: an empty vector if it has none, so that all which reads it is compiled away."""
    vector = types.int64[::1]
    offset, words = (holder.offset(_FIELD), SCRIPT_WORDS) if _FIELD in holder.fields else (0, 0)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = cgutils.pointer_add(builder, args[0], offset)
        return vector_over(context, builder, vector, start, context.get_constant(types.intp, words))

    return vector(holder), emit


@kernel
def follow(script: Array, values: int, random: int) -> int:
    """The script's next value. Past its end, the random one, which is then written down."""
    if values < 1:
        raise ValueError("a draw needs at least one value to choose from")
    drawn = script[DRAWN]
    script[DRAWN] += 1
    if drawn >= MAX_DRAWS:
        return random
    row = script[FIRST_ROW + ROW * drawn :]
    row[VALUE] = row[VALUE] % values if drawn < script[GIVEN] else random
    row[VALUES], row[COPIES], row[TOTAL] = values, 1, values
    return int(row[VALUE])


@kernel
def follow_among(script: Array, items: Array, random: int) -> int:
    """As `follow`, for a place in `items`. The script counts only the different ones, from the lowest."""
    kinds = 0
    for item in items:
        if not 0 <= item < 64:
            raise ValueError("pick takes items from 0 to 63")
        kinds |= 1 << item
    rank = follow(script, popcount(kinds), popcount(kinds & (1 << items[random]) - 1))
    chosen = copies = 0
    for place in range(len(items)):
        if popcount(kinds & (1 << items[place]) - 1) == rank:
            chosen, copies = place, copies + 1
    row = script[FIRST_ROW + ROW * (min(script[DRAWN], MAX_DRAWS) - 1) :]
    row[COPIES], row[TOTAL] = copies, len(items)
    return chosen
