"""SplitMix64 random numbers, kept in the `rng` field of a record, and seeds derived from other seeds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.engine.kernel import Array, Record, brief_entry, inlined, lowest_bit, popcount
from snackzoo.envs.engine.script import follow, follow_among, script_of

DICE = np.dtype([("rng", np.uint64)], align=True)

UNIFORM_STEPS = 3600
"""Where chance is listed, `uniform` has this many values: halves to sixths, and hundredths, are exact."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


def _scramble(bits: Any) -> Any:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


scramble = inlined(_scramble)


@inlined
def next_bits(holder: Record) -> Any:
    holder.rng += _GOLDEN
    return scramble(holder.rng)


@inlined
def _below(holder: Record, bound: int) -> int:
    return np.int64(((next_bits(holder) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def below(holder: Record, bound: int) -> int:
    """A whole number from 0 to bound - 1."""
    value, script = _below(holder, bound), script_of(holder)
    return follow(script, bound, value) if len(script) else value


@inlined
def pick(holder: Record, items: Array) -> int:
    """`below(holder, len(items))`, where it matters only which item, from 0 to 63, lies at that place."""
    place, script = _below(holder, len(items)), script_of(holder)
    return follow_among(script, items, place) if len(script) else place


@inlined
def one_of_bits(holder: Record, bound: int, allowed: int) -> int:
    """`below(holder, bound)`, again and again until its bit is set in `allowed`."""
    if len(script_of(holder)):  # one draw, since such a loop has no end of outcomes
        for _ in range(below(holder, popcount(allowed))):
            allowed &= allowed - 1
        return lowest_bit(allowed)
    value = _below(holder, bound)
    while not allowed >> value & 1:
        value = _below(holder, bound)
    return value


@inlined
def uniform(holder: Record) -> float:
    """A number from 0 up to, but not including, 1."""
    if len(script_of(holder)):
        return (below(holder, UNIFORM_STEPS) + 0.5) / UNIFORM_STEPS
    return float(np.int64(next_bits(holder) >> np.uint64(11))) * 2.0**-53


@inlined
def mix(seed: Any, number: Any) -> Any:
    """A uint64 seed that depends on both, and shares nothing with its neighbours."""
    return scramble(scramble(np.uint64(seed) + _GOLDEN) + np.uint64(number))


def derive_seeds(seed: ArrayLike, *numbers: ArrayLike) -> NDArray[np.uint64]:
    """`mix` for Python: folds in each number in turn, and broadcasts over arrays."""
    mixed = np.atleast_1d(np.asarray(seed, dtype=np.uint64))
    for number in numbers:
        mixed = _scramble(_scramble(mixed + _GOLDEN) + np.asarray(number, dtype=np.uint64))
    return mixed


@brief_entry
def _mix_one(seed: Any, number: Any) -> Any:
    return mix(seed, number)


def derive_seed(seed: int, *numbers: int) -> int:
    for number in numbers:
        seed = _mix_one(np.uint64(seed), np.uint64(number))
    return int(seed)


@brief_entry
def _veil(seeds: Array) -> None:
    for index in range(len(seeds)):
        seeds[index] = mix(seeds[index], seeds[index])


def veiled(seeds: ArrayLike) -> NDArray[np.uint64]:
    """Seeds to give an agent. `derive_seeds` can be run backwards to the deal's seed; this cannot."""
    _veil(own := np.array(seeds, np.uint64, ndmin=1))
    return own
