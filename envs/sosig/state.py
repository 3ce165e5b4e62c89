"""A game of Sosig as one record.

All the areas share one pool of cards, Sosigs and sites, to keep it small. Fields that index other arrays are
unsigned, which spares compiled code a test for negative indices.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from snackzoo.envs.engine.state import state_dtype
from snackzoo.envs.sosig import pieces


class Phase(IntEnum):
    TAKE = 0
    PLACE = 1
    VICTIM = 2
    TARGET = 3
    OVER = 4


NO_ORDER = 0
SCORE_LINES = ("cards", "spicy", "meaty", "unfinished", "orders", "bonus", "award")


def _record(*fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields), align=True)


# The cards stay sorted. Their face-down order lies in `rng`, so it does not depend on the other stacks.
STACK = _record(("rng", np.uint64), ("size", np.int8), ("cards", np.int8, (pieces.MAX_STACK,)))

ORDER = _record(
    ("path", np.uint16),  # 0 for a length order
    ("from_heads", np.uint16, (2,)),  # the path from each head, mirrored to turn left first
    ("length", np.int8),
    ("points", np.int8),
    ("mystery", np.int8),
)

AWARD = _record(("kind", np.int8), ("minimum", np.int8), ("prize", np.int8), ("penalty", np.int8))

CARD = _record(
    ("x", np.int8),
    ("y", np.int8),
    ("owner", np.int8),
    ("face", np.uint8),
    ("rotation", np.uint8),
    ("chomped", np.int8),  # sides
    ("burnt", np.int8),
    ("sosig", np.uint8),  # a Sosig has the number of its oldest card
)

SOSIG = _record(
    ("tally", np.int64),
    ("path", np.uint16),  # from `start` to `finish`
    ("start", np.int16),  # a head if there is one
    ("finish", np.int16),
    ("order", np.int8),  # the one that it claimed
)

# An empty cell that borders an area, with what its neighbours show to each of its sides.
SITE = _record(
    ("x", np.int8),
    ("y", np.int8),
    ("open", np.uint8),
    ("closed", np.uint8),
    ("spinner", np.uint8),
    ("neighbour", np.uint8, (4,)),
)

AREA = _record(
    ("points", _record(*[(line, np.int16) for line in SCORE_LINES])),
    ("meaty", np.int8),  # cards that count
    ("award", np.int8),  # how far it has got by the award's measure
    ("num_cards", np.int8),
    ("num_sites", np.int8),
    ("num_joins", np.int8),  # the sites that an open end faces, which come first
    ("num_waiting", np.int8),
    ("sites", np.uint8, (pieces.MAX_AREA_SITES,)),  # most promising first
    ("waiting", np.int8, (pieces.MAX_AREA // 2,)),  # complete Sosigs that may still claim, oldest first
)

STATE = state_dtype(
    [
        ("claim_on_completion", np.int8),
        ("spicy_per_sosig", np.int8),
        ("phase", np.int8),
        ("seat", np.int8),
        ("held", np.int8),
        ("extra_turn", np.int8),
        ("draws_owed", np.int8),
        ("sabotage", np.int8),  # the chomp or burn being resolved
        ("victims", np.int8),  # a bit for each seat that it could be used on
        ("victim", np.int8),
        ("num_cards", np.int8),
        ("num_sites", np.int16),
        ("market", np.uint8, (3,)),  # a head and two bodies
        ("orders", np.uint8, (2,)),
        ("award", AWARD),
        ("unseen", np.int8, (len(pieces.Shape), len(pieces.Flavour))),
        ("heads", STACK),
        ("bodies", STACK),
        ("order_stack", STACK),
        ("mystery_meat", STACK),
        ("order_kinds", ORDER, (pieces.MAX_ORDERS + 1,)),  # the first is NO_ORDER, which nothing meets
        ("num_awards", np.int8),
        ("awards", AWARD, (pieces.MAX_AWARDS,)),
        ("areas", AREA, (pieces.MAX_SEATS,)),
        ("cards", CARD, (pieces.MAX_PLACED,)),  # in the order placed
        ("sosigs", SOSIG, (pieces.MAX_PLACED,)),
        ("sites", SITE, (pieces.MAX_SITES,)),
    ]
)
