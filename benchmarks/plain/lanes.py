"""The lanes, as loops. Plain code cannot write past the cache."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, inlined
from snackzoo.envs.engine.lanes import LANES


@inlined
def scale_lanes(counts: Array, floats: Array, index: int, multipliers: Array, column: int, _: bool) -> None:
    for lane in range(LANES):
        floats[index + lane] = np.float32(counts[index + lane]) * multipliers[column + lane]
    for lane in range(LANES):
        counts[index + lane] = 0


@inlined
def pack_lanes(flags: Array, index: int) -> int:
    bits = 0
    for lane in range(LANES):
        bits |= int(flags[index + lane] != 0) << lane
    for lane in range(LANES):
        flags[index + lane] = 0
    return bits
