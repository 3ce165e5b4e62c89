"""The cards, the actions and the numbers printed in the rulebook."""

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.layout import PASS, Block

# Cards are plain ints and not an enum, because compiled code indexes arrays with them.
TEMPURA, SASHIMI, DUMPLING = 0, 1, 2
EGG, SALMON, SQUID = 3, 4, 5
MAKI_1, MAKI_2, MAKI_3 = 6, 7, 8
WASABI, CHOPSTICKS, PUDDING, SOY_SAUCE = 9, 10, 11, 12

NAMES = (
    *("tempura", "sashimi", "dumpling"),
    *("egg_nigiri", "salmon_nigiri", "squid_nigiri"),
    *("maki_1", "maki_2", "maki_3"),
    *("wasabi", "chopsticks", "pudding", "soy_sauce"),
)
KINDS = len(NAMES)
USE_CHOPSTICKS = KINDS
ACTIONS = (*NAMES, "use_chopsticks", "pass")
ACTION_BLOCKS = (
    Block("pick", (KINDS,), "Pick a card", axes=("card",)),
    Block("use_chopsticks", (), "Take two cards this turn"),
    PASS,
)


def _by_card(**values: int) -> NDArray[np.int16]:
    return np.array([values.get(name, 0) for name in NAMES], np.int16)


COPIES = _by_card(
    tempura=14,
    sashimi=14,
    dumpling=14,
    egg_nigiri=5,
    salmon_nigiri=10,
    squid_nigiri=5,
    maki_1=6,
    maki_2=12,
    maki_3=8,
    wasabi=6,
    chopsticks=4,
    pudding=10,
    soy_sauce=4,
)
NIGIRI_POINTS = _by_card(egg_nigiri=1, salmon_nigiri=2, squid_nigiri=3)
MAKI_ICONS = _by_card(maki_1=1, maki_2=2, maki_3=3)

COLOURS = ("tempura", "sashimi", "dumpling", "nigiri", "maki", "chopsticks", "pudding", "soy_sauce")
_SHARED = {"wasabi": "nigiri"} | {name: kind for kind in ("nigiri", "maki") for name in NAMES if kind in name}
COLOUR_BIT = _by_card(**{name: 1 << COLOURS.index(_SHARED.get(name, name)) for name in NAMES})

MIN_PLAYERS, MAX_PLAYERS = 2, 5
ROUNDS = 3
DUMMY = 2  # the dummy's place at the table, after both seats
MAKI_PRIZES = np.array([6, 3], np.int64)
SOY_SAUCE_PRIZE = 4
HAND_SIZE = np.array([0, 0, 10, 9, 8, 7], np.int8)  # by places at the table

# The limits of the rule options.
MOST_CARDS, MOST_COPIES, LARGEST_HAND, MOST_ROUNDS = 200, 100, 20, 10
