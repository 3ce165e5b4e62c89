"""Kuhn poker: a whole game for the engine, as docs/adding_a_game.md describes it.

Each of two players antes 1 and gets one of three cards. They check or bet 1 in turn. After a bet, checking
folds and betting calls. If nobody folds, the higher card takes the pot.
"""

import numpy as np

from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, tell
from snackzoo.envs.engine.game import Game, Rules
from snackzoo.envs.engine.kernel import kernel
from snackzoo.envs.engine.layout import PASS, Block, Layout
from snackzoo.envs.engine.rng import below
from snackzoo.envs.engine.state import state_dtype

CARDS = ("jack", "queen", "king")
CHECK, BET = 0, 1

STATE = state_dtype([("cards", np.int8, (2,)), ("moves", np.int8, (3,)), ("turn", np.int8)])
LAYOUT = Layout(
    blocks=[
        Block("card", (3,), "The observer's card", axes=("card",)),
        Block("moves", (3, 2), "For each turn so far: check or bet", axes=("turn", "move")),
    ],
    seat_blocks=[Block("stake", (), "Chips in the pot", scale=2)],
    max_places=2,
)


@kernel
def stake(state, seat):
    chips = 1
    for turn in range(seat, state.turn, 2):
        chips += state.moves[turn] == BET
    return chips


@kernel
def redraw(state, seat):
    state.cards[1 - seat] = (state.cards[seat] + 1 + below(state, 2)) % 3


@kernel
def deal(state):
    state.cards[0] = below(state, 3)
    redraw(state, 0)
    state.acting = 1 << 0


@kernel
def legal(state, seat, mask):
    mask[CHECK] = mask[BET] = 1


@kernel
def settle(state, winner):
    state.scores[winner] = stake(state, 1 - winner)
    state.scores[1 - winner] = -state.scores[winner]
    state.acting = 0


@kernel
def step(state, seat, action):
    facing_bet = stake(state, 1 - seat) > stake(state, seat)
    state.moves[state.turn] = action
    state.turn += 1
    if facing_bet and action == CHECK:
        settle(state, 1 - seat)
    elif facing_bet or (state.turn == 2 and action == CHECK):
        showdown(state)
    else:
        state.acting = 1 << (1 - seat)


@kernel
def showdown(state):
    # Only the winner is announced, so the scores are all that the cards give away.
    settle(state, 0 if state.cards[0] > state.cards[1] else 1)


@kernel
def observe(state, seat, out):
    out.card[state.cards[seat]] = 1
    for turn in range(state.turn):
        out.moves[turn, state.moves[turn]] = 1
    for place in range(2):
        out.seats[place].stake = stake(state, (seat + place) % 2)


DEALT, MOVED, WON = range(3)
EVENTS = [
    Event("dealt", {"card": CARDS}),
    Event("moved", {"move": ("check", "bet")}),
    Event("won", {"chips": int}),
]


@kernel
def narrate(before, seat, action, after, story):
    if seat == CHANCE:
        for holder in range(2):
            tell(story, 1 << holder, DEALT, holder, after.cards[holder])
        return
    tell(story, EVERYONE, MOVED, seat, action)
    if not after.acting:
        winner = 0 if after.scores[0] > 0 else 1
        tell(story, EVERYONE, WON, winner, after.scores[winner])


class KuhnPoker(Game):
    name, title = "kuhn_poker", "Kuhn poker"
    min_players = max_players = 2
    state_dtype, layout = STATE, LAYOUT
    actions = ("check", "bet", "pass")
    action_blocks = (Block("move", (2,), "Check or bet", axes=("move",)), PASS)
    rules = Rules(deal, legal, step, observe, redraw, narrate)

    def events(self, options):
        return EVENTS

    def view(self, state, seat):
        seen = range(2) if seat is None else [seat]
        return {
            "hand": [CARDS[state["cards"][holder]] for holder in seen],
            "moves": [self.actions[move] for move in state["moves"][: state["turn"]]],
        }


GAME = KuhnPoker()
