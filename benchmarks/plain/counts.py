"""The rows of counts, as loops."""

from snackzoo.envs.engine.kernel import Array, inlined


@inlined
def copy_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] = source[index]


@inlined
def add_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] += source[index]


@inlined
def subtract_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] -= source[index]


@inlined
def held_bits(counts: Array, length: int) -> int:
    bits = 0
    for index in range(length):
        bits |= int(counts[index] > 0) << index
    return bits
