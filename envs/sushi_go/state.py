"""The record that holds a whole position."""

import numpy as np

from snackzoo.envs.engine.state import state_dtype
from snackzoo.envs.sushi.draft import draft_fields
from snackzoo.envs.sushi_go.cards import KINDS, MAX_PLAYERS, MOST_CARDS

TIES = ("split", "full")
SCORE_SHEET = ("tempura", "sashimi", "dumpling", "nigiri", "maki", "soy_sauce")

PLAYER = np.dtype(
    [
        ("table", "i1", (KINDS,)),  # cards played this round
        ("on_wasabi", "i1", (3,)),  # egg, salmon and squid
        ("free_wasabi", "i1"),
        ("puddings", "i1"),  # from every round, this one too
        ("maki", "i2"),  # icons
        ("colours", "i2"),  # a bit for each colour on the table
        ("points", "i2"),  # what the table is worth before any prize
        ("last_round", "i2", (len(SCORE_SHEET),)),
        ("pudding_points", "i2"),
        ("last_played", "i1", (2,)),
        ("num_last_played", "i1"),
        # Secret until the reveal. The dummy's controller makes the last pick for the dummy.
        ("using_chopsticks", "i1"),
        ("picks", "i1", (3,)),
        ("num_picks", "i1"),
    ],
    align=True,
)

STATE = state_dtype(
    [
        ("full_ties", "i1"),
        ("pass_both_ways", "i1"),
        ("soy_sauce", "i1"),
        ("dummy", "i1"),
        ("hand_size", "i1"),
        ("rounds", "i1"),
        ("places", "i1"),  # the seats and the dummy
        ("turns_left", "i1"),  # this one included
        ("controller", "i1"),  # of the dummy; -1 if there is none
        ("drawn", "i1"),  # the card that the controller took from the dummy's pile this turn
        ("unplayed", "i1", (KINDS,)),  # cards in the deck and the hands
        ("players", PLAYER, (MAX_PLAYERS,)),
        *draft_fields(MAX_PLAYERS, KINDS, MOST_CARDS),  # few steps read the deck, or past it
        ("copies", "i1", (KINDS,)),  # of each card in the box
    ]
)
