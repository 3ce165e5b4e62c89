"""The operations that emit their own code obey NUMBA_BOUNDSCHECK, under which the tests run."""

from types import FunctionType

import numpy as np
import pytest

from snackzoo.envs.engine.counts import add_counts, held_bits
from snackzoo.envs.engine.kernel import entry
from snackzoo.envs.engine.lanes import pack_lanes


@entry
def add(target, source):
    add_counts(target, source, 8)


@entry
def held(counts):
    return held_bits(counts, 8)


@entry
def pack(flags, index):
    return pack_lanes(flags, index)


def ones(length):
    return np.ones(64, np.int8)[:length]  # with room behind, so that an unchecked overrun harms nothing


def test_a_row_of_the_right_length_passes():
    add(total := ones(8), ones(8))
    assert (total.tolist(), held(ones(8)), pack(ones(20), 4)) == ([2] * 8, 2**8 - 1, 2**16 - 1)


@pytest.mark.parametrize(
    "overrun",
    [
        lambda: add(ones(7), ones(8)),
        lambda: add(ones(8), ones(7)),
        lambda: held(ones(7)),
        lambda: pack(ones(20), 5),
    ],
)
def test_a_row_that_is_too_short_raises(overrun):
    with pytest.raises(IndexError):
        overrun()


@entry
def item_at(items, index):
    return items[index]


def test_a_users_kernel_counts_a_negative_index_from_the_end_and_one_of_ours_refuses_it():
    assert item_at(np.arange(5), -2) == 3
    ours = entry(FunctionType(item_at.py_func.__code__, {"__name__": "snackzoo.envs"}, "ours"))
    assert ours(np.arange(5), 3) == 3
    with pytest.raises(IndexError):
        ours(np.arange(5), -2)
