"""Dealing from Python, for the cards that a position leaves to chance."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry
from snackzoo.envs.sushi.draft import draw, fill_deck


@entry
def _draw_into(state: Record, pool: Array, cards: Array) -> None:
    fill_deck(state, pool)
    for index in range(len(cards)):
        cards[index] = draw(state)


def draw_cards(state: Record, pool: Array, number: int) -> list[int]:
    """Random cards out of those that `pool` counts. The rest become the deck; `pool` is not changed."""
    cards = np.zeros(number, np.int64)
    _draw_into(state, pool, cards)
    return list(cards.tolist())
