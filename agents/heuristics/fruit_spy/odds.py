"""Odds on the rest of a game, worked out once as if cards landed on the boards by chance."""

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.fruit_spy.pieces import BOARDS, CARDS, MAX_PLAYERS, STRENGTH

WIDEST_GAP = 40  # more than any difference in strength
MOST_PLAYS = CARDS * MAX_PLAYERS
COVERED_SHARE = 0.8  # how often a figure finds a face-down card on the board that it moves to


def overtaking_odds(landing: float, landing_per_card: float) -> NDArray[np.float32]:
    """By a rival's cards in hand and WIDEST_GAP + my lead: the chance that the rival ends ahead of me.

    Each card lands on the board with chance `landing`, plus `landing_per_card` for each card held.
    """
    one_card = np.bincount(STRENGTH) / CARDS
    odds = np.zeros((CARDS + 1, 2 * WIDEST_GAP), dtype=np.float32)
    for cards in range(CARDS + 1):
        chance = landing + landing_per_card * cards
        gained = np.eye(1, 2 * WIDEST_GAP, WIDEST_GAP)[0]
        for _ in range(cards):
            gained = (1 - chance) * gained + chance * np.convolve(gained, one_card)[: len(gained)]
        odds[cards] = 1 - np.cumsum(gained) + gained / 2  # a tie goes either way
    return odds


def drift_odds(visit: float, last_visit: float) -> NDArray[np.float32]:
    """By plays left, moves to home, whether the next card on its board moves it, and moves: a figure's drift.

    Each play is on the figure's board with chance `visit`, or `last_visit` when it is one move from home.
    """
    odds = np.zeros((MOST_PLAYS + 1, BOARDS + 1, 2, BOARDS + 1))
    odds[..., 0] = 1
    chance = np.array([last_visit] + [visit] * (BOARDS - 1))[:, None]
    for plays in range(1, MOST_PLAYS + 1):
        before = odds[plays - 1]
        moved = np.roll(COVERED_SHARE * before[:-1, 1] + (1 - COVERED_SHARE) * before[:-1, 0], 1, axis=1)
        odds[plays, 1:, 0] = (1 - chance) * before[1:, 0] + chance * before[1:, 1]
        odds[plays, 1:, 1] = (1 - chance) * before[1:, 1] + chance * moved
    return odds.astype(np.float32)
