"""A hash of an object's values and of all the code that it reaches, which is the same in every process.

A pickle will not do: it holds only the name of a function, and its bytes vary with addresses and set order.
"""

import hashlib
import inspect
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_DICE = (random.Random, np.random.Generator, np.random.RandomState)  # luck is no part of what a thing is


class Digest:
    """Call it on an object. Code from modules that `is_library` counts by its name alone."""

    def __init__(self, is_library: Callable[[str], bool]) -> None:
        self._is_library = is_library
        self._known: dict[int, tuple[str, Any]] = {}  # keeps each object alive, so that its id stays its own

    def __call__(self, thing: Any) -> str:
        if thing is None or type(thing) in (bool, int, float, str):
            return ascii(thing)
        if id(thing) not in self._known:
            self._known[id(thing)] = "itself", thing
            text = ascii([type(thing).__name__, *map(self, self.parts(thing))])
            self._known[id(thing)] = hashlib.sha256(text.encode()).hexdigest()[:32], thing
        return self._known[id(thing)][0]

    def parts(self, thing: Any) -> Iterator[Any]:
        if type(thing) in (list, tuple, dict):
            yield from thing.items() if isinstance(thing, dict) else thing
        elif isinstance(thing, set | frozenset):
            yield from sorted(map(self, thing))
        elif isinstance(thing, bytes):
            yield hashlib.sha256(thing).hexdigest()
        elif isinstance(thing, CodeType):
            yield from (thing.co_code, thing.co_consts, thing.co_names)
        elif isinstance(thing, ModuleType | Enum):
            yield (thing.name, thing.value) if isinstance(thing, Enum) else thing.__name__
        elif isinstance(thing, FunctionType | type):
            yield thing.__qualname__
            yield from [thing.__module__] if self._is_library(thing.__module__) else self._definition(thing)
        elif isinstance(thing, property | cached_property | staticmethod | classmethod):
            yield [getattr(thing, name, None) for name in ("fget", "func", "__func__")]
        elif inspect.ismethod(thing):
            yield from (thing.__func__, thing.__self__)
        elif hasattr(type(thing), "detach"):  # a torch tensor
            yield thing.detach().cpu().double().numpy()
        elif callable(thing) and hasattr(thing, "__wrapped__"):  # compiled, or cached
            yield thing.__wrapped__
        elif not isinstance(thing, _DICE):
            with suppress(Exception):  # a lock, a socket or the like, which counts by its type
                yield [list(part) if isinstance(part, Iterator) else part for part in thing.__reduce_ex__(4)]

    def _definition(self, thing: FunctionType | type) -> Iterator[Any]:
        if isinstance(thing, type):
            yield thing.__bases__
            yield {name: own for name, own in vars(thing).items() if callable(own) or name[:2] != "__"}
            return
        yield from (thing.__code__, thing.__defaults__, thing.__kwdefaults__)
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # not assigned yet
                yield cell.cell_contents
        names, spaces = sorted(set(_names_in(thing.__code__))), [thing.__globals__]
        for space in spaces:  # `calls.step` is found as `calls`, and then as `step` in that
            for value in (space[name] for name in names if name in space):
                yield value
                own_module = isinstance(value, ModuleType) and not self._is_library(value.__name__)
                if own_module and all(vars(value) is not other for other in spaces):
                    spaces.append(vars(value))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
