"""A hash of an object's values and of all the code that it reaches, which is the same in every process.

A pickle will not do: it holds only the name of a function, and its bytes vary with addresses and set order.
"""

import hashlib
import inspect
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

_DICE = (random.Random, np.random.Generator, np.random.RandomState)  # luck is no part of what a thing is
_ATOMS, _UNORDERED = {type(None), bool, int, float, str}, {set, frozenset, dict}


class Digest:
    """Call it on an object. Code from modules that `is_library` counts by its name alone."""

    def __init__(self, is_library: Callable[[str], bool]) -> None:
        self._is_library = is_library
        self._known: dict[int, tuple[str, Any]] = {}  # keeps each object alive, so that its id stays its own

    def __call__(self, thing: Any) -> str:
        """Depth first, on a stack of its own: a search tree may be deeper than Python's."""
        stack: list[tuple[Any, Iterator[Any], list[str]]] = [(None, iter([thing]), [])]
        while True:
            whole, parts, digests = stack[-1]
            for part in parts:
                if type(part) not in _ATOMS and id(part) not in self._known:
                    self._known[id(part)] = "itself", part
                    stack.append((part, self.parts(part), []))
                    break
                digests.append(ascii(part) if type(part) in _ATOMS else self._known[id(part)][0])
            else:
                stack.pop()
                if not stack:
                    return digests[0]
                if type(whole) in _UNORDERED:
                    digests.sort()
                text = ascii([type(whole).__name__, *digests])
                self._known[id(whole)] = hashlib.sha256(text.encode()).hexdigest()[:32], whole
                stack[-1][2].append(self._known[id(whole)][0])

    def parts(self, thing: Any) -> Iterator[Any]:
        if type(thing) in (list, tuple, *_UNORDERED):
            yield from thing.items() if isinstance(thing, dict) else thing
        elif isinstance(thing, bytes):
            yield hashlib.sha256(thing).hexdigest()
        elif type(thing) is np.ndarray and not thing.dtype.hasobject:  # quick, for a Q-table's many rows
            yield from (thing.dtype, *thing.shape, hashlib.sha256(thing.tobytes()).hexdigest())
        elif isinstance(thing, CodeType):
            yield from (thing.co_code, thing.co_consts, thing.co_names)
        elif isinstance(thing, ModuleType | Enum):
            yield (thing.name, thing.value) if isinstance(thing, Enum) else thing.__name__
        elif isinstance(thing, FunctionType | type):
            yield thing.__qualname__
            yield from [thing.__module__] if self._is_library(thing.__module__) else self._definition(thing)
        elif isinstance(thing, property | cached_property | staticmethod | classmethod):
            yield [getattr(thing, name, None) for name in ("fget", "func", "__func__")]
        elif isinstance(thing, MappingProxyType) or inspect.ismethod(thing):
            yield (thing.__func__, thing.__self__) if inspect.ismethod(thing) else dict(thing)
        elif not isinstance(thing, _DICE):
            with suppress(Exception):  # a lock, an open file or the like, which counts by its type
                yield self._state(thing)

    def _state(self, thing: Any) -> Any:
        tensor: Any = getattr(sys.modules.get("torch"), "Tensor", ())
        if isinstance(thing, tensor):
            return thing.detach().cpu().to_dense().double().numpy()
        may_wrap = callable(thing) and type(thing) is not partial and self._is_library(type(thing).__module__)
        if may_wrap and hasattr(thing, "__wrapped__"):  # compiled, or cached
            return thing.__wrapped__
        return [list(part) if isinstance(part, Iterator) else part for part in thing.__reduce_ex__(4)]

    def _definition(self, thing: FunctionType | type) -> Iterator[Any]:
        if isinstance(thing, type):
            yield thing.__bases__
            yield {name: own for name, own in vars(thing).items() if callable(own) or name[:2] != "__"}
            return
        yield from (thing.__code__, thing.__defaults__, thing.__kwdefaults__, vars(thing))
        names = sorted({name for code in codes_in(thing.__code__) for name in code.co_names})
        reached, seen = list(self.globals_of(thing, names)), set()
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # not assigned yet
                reached.append(cell.cell_contents)
        for value in reached:  # `calls.step` is found as `calls`, and then as `step` in that
            yield value
            if isinstance(value, ModuleType) and value not in seen and not self._is_library(value.__name__):
                seen.add(value)
                reached += [vars(value)[name] for name in names if name in vars(value)]

    def globals_of(self, function: FunctionType, names: list[str]) -> Iterator[Any]:
        return (function.__globals__[name] for name in names if name in function.__globals__)


def codes_in(code: CodeType) -> list[CodeType]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [code, *(deeper for each in inner for deeper in codes_in(each))]
