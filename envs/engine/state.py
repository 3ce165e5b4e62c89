"""The fields that every game's state starts with, which is all that generic code reads of it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

MAX_PLAYERS = 8

States: TypeAlias = NDArray[np.uint8]
"""Tables of any game: one row of bytes each."""

_HEADER_FIELDS: list[Any] = [
    ("rng", np.uint64),
    ("scores", np.int16, (MAX_PLAYERS,)),
    ("tiebreak", np.int16, (MAX_PLAYERS,)),  # decides between equal scores: higher is better
    ("num_players", np.int8),
    ("acting", np.uint8),  # a bit for each seat that may decide now; none once the game is over
    ("round", np.int16),  # counts from 0; search may cut a playout short where it changes
]


def state_dtype(fields: list[Any]) -> np.dtype[np.void]:
    """A game's state: the header, then the game's own fields."""
    return np.dtype(_HEADER_FIELDS + fields, align=True)


HEADER = state_dtype([])


def offset_of(record: np.dtype[np.void], field: str) -> int:
    return dict(record.fields or ())[field][1]


ACTING_OFFSET = offset_of(HEADER, "acting")


def headers(states: States) -> NDArray[np.void]:
    """A view of each table's header: `headers(states)["scores"]`."""
    return states[:, : HEADER.itemsize].view(HEADER)[:, 0]
