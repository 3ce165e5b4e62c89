"""Goofspiel. Each player holds the cards 1 to `cards`, and so does a shuffled stack of prizes.

A prize is turned up, and all bid a card for it in secret. A highest bid that nobody matches takes it.
"""

from types import MappingProxyType

import numpy as np

from snackzoo.agents.heuristics import Heuristic
from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, tell
from snackzoo.envs.engine.game import Game, Options, Rules, View
from snackzoo.envs.engine.kernel import Array, Record, kernel, popcount
from snackzoo.envs.engine.layout import PASS, Block, Layout
from snackzoo.envs.engine.rng import below
from snackzoo.envs.engine.state import state_dtype
from snackzoo.support.checks import whole_number

MOST_CARDS, MOST_PLAYERS = 13, 4

# Hands and the stack have bit n for the card n. A bid stays in its hand until all have bid.
STATE = state_dtype(
    [
        ("cards", np.int8),
        ("prize", np.int8),
        ("stack", np.int16),
        ("hands", np.int16, (MOST_PLAYERS,)),
        ("bids", np.int8, (MOST_PLAYERS,)),
    ]
)
LAYOUT = Layout(
    blocks=[
        Block("prize", (MOST_CARDS,), "The prize on show", axes=("card",)),
        Block("stack", (MOST_CARDS,), "The prizes to come", axes=("card",)),
        Block("bid", (), "The observer's bid, while others have yet to bid", scale=MOST_CARDS),
    ],
    seat_blocks=[
        Block("hand", (MOST_CARDS,), "Cards not yet shown", axes=("card",)),
        Block("score", (), "Points won", scale=30),
    ],
    max_places=MOST_PLAYERS,
)
OFFERED, BID, SHOWED = range(3)
EVENTS = (Event("offered", {"prize": int}), Event("bid", {"card": int}), Event("showed", {"card": int}))


@kernel
def nth_card(cards: int, n: int) -> int:
    """Counting from the lowest, and from 0."""
    for _ in range(n):
        cards &= cards - 1
    return popcount((cards & -cards) - 1)


@kernel
def offer_prize(state: Record) -> None:
    state.prize = nth_card(state.stack, below(state, popcount(state.stack)))
    state.stack &= ~(1 << state.prize)
    state.acting = (1 << state.num_players) - 1


@kernel
def deal(state: Record) -> None:
    state.stack = (2 << state.cards) - 2
    for seat in range(state.num_players):
        state.hands[seat] = state.stack
    offer_prize(state)


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    for card in range(1, MOST_CARDS + 1):
        mask[card - 1] = state.hands[seat] >> card & 1


@kernel
def step(state: Record, seat: int, action: int) -> None:
    state.bids[seat] = action + 1
    state.acting &= ~(1 << seat)
    if state.acting:
        return
    highest, winner = 0, -1
    for bidder in range(state.num_players):
        bid, state.bids[bidder] = state.bids[bidder], 0
        state.hands[bidder] &= ~(1 << bid)
        if bid >= highest:
            highest, winner = bid, bidder if bid > highest else -1
    if winner >= 0:
        state.scores[winner] += state.prize
    state.round, state.prize = state.round + 1, 0
    if state.stack:
        offer_prize(state)


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    out.bid = state.bids[seat]
    for card in range(1, MOST_CARDS + 1):
        out.prize[card - 1], out.stack[card - 1] = state.prize == card, state.stack >> card & 1
    for place in range(state.num_players):
        other = (seat + place) % state.num_players
        out.seats[place].score = state.scores[other]
        for card in range(1, MOST_CARDS + 1):
            out.seats[place].hand[card - 1] = state.hands[other] >> card & 1


@kernel
def redraw(state: Record, seat: int) -> None:
    """The stack is drawn from at random, so the only secrets are the bids."""
    for other in range(state.num_players):
        if other != seat and state.bids[other]:
            state.bids[other] = 0
            state.acting |= 1 << other


@kernel
def narrate(before: Record, seat: int, action: int, after: Record, story: Array) -> None:
    if seat != CHANCE:
        tell(story, 1 << seat, BID, seat, action + 1)
        if after.round == before.round:
            return
        for other in range(after.num_players):
            tell(story, EVERYONE, SHOWED, other, nth_card(before.hands[other] ^ after.hands[other], 0))
    if after.acting:
        tell(story, EVERYONE, OFFERED, CHANCE, after.prize)


@kernel
def choose(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """Bid the card that ranks in the hand as the prize does among those left, or the one above."""
    rank = popcount(state.stack & (1 << state.prize) - 1) + below(dice, 2)
    return nth_card(state.hands[seat], rank % popcount(state.hands[seat])) - 1


def _listed(cards: int) -> list[int]:
    return [card for card in range(1, MOST_CARDS + 1) if cards >> card & 1]


class Goofspiel(Game):
    name, title = "goofspiel", "Goofspiel"
    min_players, max_players = 2, MOST_PLAYERS
    state_dtype, layout = STATE, LAYOUT
    actions = (*(f"bid_{card}" for card in range(1, MOST_CARDS + 1)), "pass")
    action_blocks = (Block("bid", (MOST_CARDS,), "Bid a card", axes=("card",)), PASS)
    rules = Rules(deal, legal, step, observe, redraw, narrate)
    defaults = MappingProxyType({"cards": MOST_CARDS})
    heuristic = Heuristic(choose)
    search_settings = MappingProxyType({"noise": 0.1, "spread": 10})
    preset = MappingProxyType({"entropy": [0.1, 0.03], "lead_reward": [0.02, 0], "heuristic_share": 0.2})

    def check_options(self, num_players: int, options: Options) -> Options:
        return {"cards": whole_number(options["cards"], "cards", 1, MOST_CARDS)}

    def configure(self, state: Record, options: Options) -> None:
        state["cards"] = options["cards"]

    def events(self, options: Options) -> tuple[Event, ...]:
        return EVENTS

    def rulebook(self, num_players: int, options: Options, view: View | None) -> list[str]:
        return [
            f"Each player holds the cards 1 to {options['cards']}, and so does a shuffled stack of prizes.",
            "A prize is turned up, and all bid a card for it in secret.",
            "A highest bid that nobody matches scores the prize. The highest total wins.",
        ]

    def view(self, state: Record, seat: int | None) -> View:
        seats = range(state["num_players"])
        return {
            "prize": int(state["prize"]) or None,
            "stack": _listed(state["stack"]),
            "hands": [_listed(state["hands"][other]) for other in seats],
            "bids": [int(state["bids"][other]) or None if seat in (None, other) else None for other in seats],
        }


GAME = Goofspiel()
