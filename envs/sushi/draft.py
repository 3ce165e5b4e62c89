"""Drafting: a deck, hands that go round the table, and what each seat knows of them.

A hand is a count of each kind of card. Hands stay put in the state: hand `h` is dealt to seat `h`, and
`shift` says how far all have travelled since. Every card that leaves a hand is shown to everyone, so a hand
once seen stays exactly known, and which hands a seat has seen follows from the turn number. A secret pick
stays in its hand until the reveal.
"""

from typing import Any

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.rng import pick
from snackzoo.envs.engine.seats import wrap

LEFT, RIGHT = 1, -1


def draft_fields(max_players: int, kinds: int, deck_size: int) -> list[tuple[Any, ...]]:
    """The fields that a state needs for the kernels of this module."""
    return [
        ("hands", "i1", (max_players, kinds)),
        ("public", "i1", (max_players, kinds)),  # cards that everyone knows a hand to hold
        ("deck_size", "i2"),
        ("turn", "i1"),  # passes made this round
        ("shift", "i1"),
        ("direction", "i1"),
        ("deck", "i1", (deck_size,)),  # in no order: each draw is random
    ]


@inlined
def hand_of(state: Record, seat: int) -> int:
    """The hand that a seat holds now."""
    return wrap(seat - state.shift, state.num_players)


@inlined
def has_seen(state: Record, seat: int, hand: int) -> bool:
    """Whether a hand has reached a seat this round."""
    passes_needed = wrap((seat - hand) * state.direction, state.num_players)
    return bool(passes_needed <= state.turn)


@inlined
def add_to_deck(state: Record, card: int, copies: int) -> None:
    for _ in range(copies):
        state.deck[state.deck_size] = card
        state.deck_size += 1


@kernel
def fill_deck(state: Record, counts: Array) -> None:
    """Make the deck exactly these cards, in an order that depends on nothing else."""
    for slot in range(len(state.deck)):
        state.deck[slot] = 0
    size = 0
    for card in range(len(counts)):
        for _ in range(counts[card]):
            state.deck[size] = card
            size += 1
    state.deck_size = size


@kernel
def draw(state: Record) -> int:
    """Take a random card out of the deck, which is the same as shuffling it and taking the top one."""
    slot = pick(state, state.deck[: state.deck_size])
    card: int = state.deck[slot]
    state.deck_size -= 1
    state.deck[slot] = state.deck[state.deck_size]
    state.deck[state.deck_size] = 0
    return card


@kernel
def deal_hands(state: Record, size: int, direction: int) -> None:
    """Start a round. The hands are empty beforehand."""
    state.turn = 0
    state.shift = 0
    state.direction = direction
    for hand in range(state.num_players):
        for _ in range(size):
            state.hands[hand, draw(state)] += 1


@inlined
def pass_hands(state: Record) -> None:
    state.turn += 1
    state.shift = wrap(state.shift + state.direction, state.num_players)


@inlined
def take_from_hand(state: Record, hand: int, card: int) -> None:
    """Remove a card in everyone's sight. It may be the very copy that they knew of."""
    state.hands[hand, card] -= 1
    if state.public[hand, card] > 0:
        state.public[hand, card] -= 1


@inlined
def return_to_hand(state: Record, hand: int, card: int) -> None:
    """Add a card in everyone's sight, as with used chopsticks."""
    state.hands[hand, card] += 1
    state.public[hand, card] += 1


@kernel
def gather_unseen(state: Record, seat: int, pool: Array, missing: Array) -> None:
    """Move the cards that a seat cannot place out of the hands that it has not seen.

    They and the deck's cards are counted into `pool`, and `missing[hand]` says how many each hand gave up.
    """
    for slot in range(state.deck_size):
        pool[state.deck[slot]] += 1
    for hand in range(state.num_players):
        if not has_seen(state, seat, hand):
            for card in range(len(pool)):
                hidden = state.hands[hand, card] - state.public[hand, card]
                pool[card] += hidden
                missing[hand] += hidden
                state.hands[hand, card] -= hidden


@kernel
def refill_hands(state: Record, pool: Array, missing: Array) -> None:
    """Deal what `gather_unseen` took out again at random; the rest of the pool is the new deck."""
    fill_deck(state, pool)
    for hand in range(state.num_players):
        for _ in range(missing[hand]):
            state.hands[hand, draw(state)] += 1
