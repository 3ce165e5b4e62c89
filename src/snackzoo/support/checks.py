"""Checks for single values, with messages that say what is allowed."""

import difflib
import re
import reprlib
import secrets
from collections.abc import Collection, Iterable, Mapping
from typing import Any, SupportsInt, TypeGuard

import numpy as np

from snackzoo.support.errors import InputError

MAX_SEED = 2**64 - 1
_LONGEST_NAME = 200

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def shown(value: object) -> str:
    """A value as a message quotes it: cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return _brief.repr(value.item() if isinstance(value, np.generic) else value)


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    """A Python or NumPy integer, or an array that is one, as SB3's `predict` gives."""
    value = value[()] if isinstance(value, np.ndarray) else value
    return isinstance(value, (int, np.integer)) and not isinstance(value, bool)


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if (type(value) is int or is_whole(value)) and low <= int(value) <= high:
        return int(value)
    allowed = f"{low:,}" if low == high else f"a whole number from {low:,} to {high:,}"
    raise InputError(f"{what} must be {allowed}, not {shown(value)}")


def flag(value: object, what: str) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise InputError(f"{what} must be True or False, not {shown(value)}")


def normalise(name: str) -> str:
    """A name as people type it, in the form that the code uses: "Sushi Go!" gives "sushi_go"."""
    return re.sub(r"[\s_-]+", "_", name.replace("!", "").strip().casefold())


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, with a space before it; or nothing."""
    by_spelling = {normalise(name): name for name in names}
    close = difflib.get_close_matches(normalise(typed[:_LONGEST_NAME]), by_spelling, n=1)
    return f" Did you mean {by_spelling[close[0]]!r}?" if close else ""


def one_of(value: object, allowed: Iterable[str], what: str) -> str:
    """The allowed name that a typed one stands for."""
    names = {normalise(name): name for name in allowed}
    if isinstance(value, str) and (typed := normalise(value[:_LONGEST_NAME])) in names:
        return names[typed]
    hint = suggestion(value, names.values()) if isinstance(value, str) else ""
    raise InputError(f"unknown {what} {shown(value)}.{hint} Allowed: {', '.join(names.values()) or 'none'}")


def by_name(keywords: Mapping[str, Any], allowed: Collection[str], what: str) -> dict[str, Any]:
    """Keywords as people type them, under the allowed names that they stand for."""
    named: dict[str, Any] = {}
    for key, value in keywords.items():
        name = one_of(key, allowed, what)
        if name in named:
            raise InputError(f"{name} is given twice among {', '.join(keywords)}")
        named[name] = value
    return named


def check_seed(seed: object) -> int:
    """The seed itself, or fresh entropy for None."""
    return secrets.randbits(63) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
