"""Who owns an array: a batch's outputs are recycled once the caller has let go of them."""

import copy
import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.kernel import CACHE_LINE

_KEPT = 3


class OwnsArrays:
    """For objects that write in their arrays. A protocol-5 pickle, as on Ray, lends them read-only ones."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            vars(self)[name] = copy.deepcopy(value) if isinstance(value, np.ndarray | tuple) else value


class Buffers:
    """Arrays of one shape. One is used again only when nothing else refers to it, not even a view.

    The system would hand out each large array as fresh pages, which costs more than filling it.
    """

    def __init__(self, shape: tuple[int, ...], dtype: type[np.generic]) -> None:
        self._shape, self._dtype = shape, dtype
        self._arrays = [self._new()]
        self._references_when_free = sys.getrefcount(self._arrays[0].base)

    def _new(self) -> NDArray[Any]:
        """It starts on a cache line, as stores that bypass the cache need."""
        size = math.prod(self._shape) * np.dtype(self._dtype).itemsize
        memory = np.empty(size + CACHE_LINE, np.uint8)
        start = -memory.ctypes.data % CACHE_LINE
        return memory[start : start + size].view(self._dtype).reshape(self._shape)

    def take(self) -> NDArray[Any]:
        for array in self._arrays:
            # Every view, and every view of a view, refers to the array that owns the memory.
            if sys.getrefcount(array.base) == self._references_when_free:
                return array.view()
        self._arrays = [*self._arrays[1 - _KEPT :], self._new()]
        return self._arrays[-1].view()

    def __reduce__(self) -> tuple[Any, ...]:
        return Buffers, (self._shape, self._dtype)
