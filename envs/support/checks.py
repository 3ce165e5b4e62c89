"""Checks for single values, with messages that say what is allowed."""

import difflib
import re
import reprlib
import secrets
from collections.abc import Iterable

import numpy as np

from snackzoo.envs.support.errors import InputError

MAX_SEED = 2**64 - 1

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80


def shown(value: object) -> str:
    """A value as a message quotes it: cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return _brief.repr(value.item() if isinstance(value, np.generic) else value)


def whole_number(value: object, what: str, low: int, high: int) -> int:
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and low <= int(value) <= high:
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


def one_of(value: object, allowed: Iterable[str], what: str) -> str:
    """The allowed name that a typed one stands for."""
    names = {normalise(name): name for name in allowed}
    suggestion = ""
    if isinstance(value, str):
        typed = normalise(value[:200])
        if typed in names:
            return names[typed]
        if close := difflib.get_close_matches(typed, names, n=1):
            suggestion = f" Did you mean {names[close[0]]!r}?"
    choices = ", ".join(names.values()) or "none"
    raise InputError(f"unknown {what} {shown(value)}.{suggestion} Allowed: {choices}")


def check_seed(seed: object) -> int:
    """The seed itself, or fresh entropy for None."""
    return secrets.randbits(63) if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
