"""`held_bits`, as a loop."""

from snackzoo.envs.engine.kernel import Array, inlined


@inlined
def held_bits(counts: Array, length: int) -> int:
    bits = 0
    for index in range(length):
        bits |= int(counts[index] > 0) << index
    return bits
