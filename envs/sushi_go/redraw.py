"""Redrawing all that a seat cannot know."""

import numpy as np

from snackzoo.envs.engine.kernel import Record, inlined, kernel, scratch
from snackzoo.envs.sushi.draft import add_to_deck, gather_unseen, hand_of, refill_hands
from snackzoo.envs.sushi_go.cards import KINDS, MAX_PLAYERS
from snackzoo.envs.sushi_go.rules import draw_from_pile, forget_picks


@inlined
def misses_the_draw(state: Record, seat: int) -> bool:
    """Whether the other seat has drawn from the dummy's pile, out of this one's sight."""
    return bool(state.controller >= 0 and state.controller != seat)


@kernel
def redraw(state: Record, seat: int) -> None:
    if state.acting != 0:
        for other in range(state.num_players):
            if other != seat:
                forget_picks(state.players[other])
                state.acting |= 1 << other
    if misses_the_draw(state, seat):
        state.hands[hand_of(state, state.controller), state.drawn] -= 1
        add_to_deck(state, state.drawn, 1)
    pool, missing = scratch(KINDS, np.int8), scratch(MAX_PLAYERS, np.int8)
    gather_unseen(state, seat, pool, missing)
    refill_hands(state, pool, missing)
    if misses_the_draw(state, seat):
        draw_from_pile(state)
