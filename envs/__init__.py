"""The games, their engine and their adapters."""

import re
import sys
from typing import Any


def __getattr__(name: str) -> Any:
    """`sushi_go_v0` and its like, which have no file: `adapters.registration` makes one for every game."""
    if re.fullmatch(r"\w+_v\d+", name):
        from snackzoo.envs.adapters.registration import register_all

        register_all()
        if f"{__name__}.{name}" in sys.modules:
            return sys.modules[f"{__name__}.{name}"]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
