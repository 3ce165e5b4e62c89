"""Redrawing what a seat cannot know.

The cards that it cannot place are shuffled into a row of *positions*, each of which belongs to the dessert
pile, a hand, a menu's draw or the deck. A position may accept only some cards, because of a spoon or because
it is in the pile; random swaps then mend the ones that hold another.
"""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.rng import below
from snackzoo.envs.sushi.draft import fill_deck, gather_unseen, hand_of, has_seen
from snackzoo.envs.sushi_go_party.cards import MAX_PLAYERS, MENU_DRAW
from snackzoo.envs.sushi_go_party.legal import called_slots, playable_slots
from snackzoo.envs.sushi_go_party.rules import forget
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, MOST_CARDS, SLOTS, Phase

DESSERT_SLOTS = (1 << SLOTS) - (1 << FIRST_DESSERT_SLOT)


@kernel
def gather(counts: Array, pool: Array) -> int:
    """Move cards into the pool. Returns how many they were."""
    total = 0
    for slot in range(SLOTS):
        total += counts[slot]
        pool[slot] += counts[slot]
        counts[slot] = 0
    return total


@inlined
def swap(row: Array, first: int, second: int) -> None:
    row[first], row[second] = row[second], row[first]


@kernel
def shuffle_into(state: Record, end: int, count: int, start: int, refuses: Array, refused: int) -> int:
    """Fill the `count` positions before `end` at random from `start` onwards. Returns the first of them."""
    for position in range(end - 1, end - count - 1, -1):
        swap(state.deck, position, start + below(state, position + 1 - start))
        refuses[position] = refused
    return end - count


@kernel
def mend(state: Record, first: int, refuses: Array) -> None:
    """Swap until every position accepts its card.

    A swap may only move the fault to the other position. That walk ends, since the true deal is a solution.
    """
    row = state.deck
    for start in range(first, state.deck_size):
        position = start
        while refuses[position] >> row[position] & 1:
            other = below(state, state.deck_size)
            if not refuses[position] >> row[other] & 1:
                swap(row, position, other)
                position = other


@kernel
def hand_out(state: Record, count: int, counts: Array) -> None:
    """Move the last positions of the row to where they belong."""
    for _ in range(count):
        state.deck_size -= 1
        counts[state.deck[state.deck_size]] += 1
        state.deck[state.deck_size] = 0


@kernel
def hand_that_must_answer(state: Record, seat: int) -> int:
    """The giver's hand, if the seat can tell only that some hidden card in it was called; otherwise -1."""
    hand = hand_of(state, state.giver)
    if state.phase != Phase.GIVE or has_seen(state, seat, hand):
        return -1
    return -1 if called_slots(state) & playable_slots(state, hand) else hand


@kernel
def redraw(state: Record, seat: int) -> None:
    if state.phase == Phase.PICK:
        for other in range(state.num_players):
            if other != seat:
                forget(state.players[other].secret)
                state.acting |= 1 << other

    pool, missing = scratch(SLOTS, np.int8), scratch(MAX_PLAYERS, np.int8)
    gather_unseen(state, seat, pool, missing)
    in_pile = gather(state.pile, pool)
    hidden_draw = state.phase == Phase.MENU and seat != state.actor
    if hidden_draw:
        gather(state.drawn, pool)
    fill_deck(state, pool)

    # The row is sorted by slot, so the desserts are at its end.
    first_dessert = 0
    for slot in range(FIRST_DESSERT_SLOT):
        first_dessert += pool[slot]
    refuses = scratch(MOST_CARDS, np.int64)
    first = shuffle_into(state, state.deck_size, in_pile, first_dessert, refuses, ~DESSERT_SLOTS)
    answering = hand_that_must_answer(state, seat)
    for hand in range(state.num_players):
        first = shuffle_into(state, first, missing[hand], 0, refuses, state.lacks[hand])
        if hand == answering:
            refuses[first] |= ~called_slots(state)
    first = shuffle_into(state, first, MENU_DRAW * hidden_draw, 0, refuses, 0)
    mend(state, first, refuses)

    hand_out(state, in_pile, state.pile)
    for hand in range(state.num_players):
        hand_out(state, missing[hand], state.hands[hand])
    hand_out(state, MENU_DRAW * hidden_draw, state.drawn)
