"""Two games whose best play is known. Neither is registered, so other tests never see them."""

import numpy as np

from snackzoo.envs.engine.game import Game, Rules
from snackzoo.envs.engine.kernel import kernel
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.engine.rng import below
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import state_dtype
from snackzoo.envs.engine.table import Table

HEADS, TAILS, LOTTERY = 0, 1, 2


@kernel
def deal_coins(state):
    state.acting = 0b01 if state.shown else 0b11


@kernel
def legal_coins(state, seat, mask):
    mask[HEADS] = mask[TAILS] = 1
    mask[LOTTERY] = seat == 0 and state.shown == 1


@kernel
def step_coins(state, seat, action):
    state.picks[seat] = action
    state.acting = 0b10 if state.shown and seat == 0 else state.acting & ~(1 << seat)
    if not state.acting:
        hider_wins = below(state, 4) == 0 if state.picks[0] == LOTTERY else state.picks[0] != state.picks[1]
        state.scores[0 if hider_wins else 1] = 1


@kernel
def observe_coins(state, seat, out):
    if state.shown and seat == 1:
        out.pick[state.picks[0]] = 1


@kernel
def redraw_coins(state, seat):
    if state.acting and not state.shown:
        state.picks[1 - seat] = 0
        state.acting |= 1 << (1 - seat)


class Coins(Game):
    """Seat 1 wins by matching seat 0's coin. If it is shown, seat 0 may take a 1-in-4 lottery instead."""

    name = title = "coins"
    min_players = max_players = 2
    state_dtype = state_dtype([("shown", np.int8), ("picks", np.int8, (2,))])
    layout = Layout([Block("pick", (3,), "Seat 0's pick, if it is shown")])
    actions = ("heads", "tails", "lottery", "pass")
    rules = Rules(deal_coins, legal_coins, step_coins, observe_coins, redraw_coins)
    defaults = {"shown": False}  # noqa: RUF012

    def configure(self, state, options):
        state["shown"] = options["shown"]

    def view(self, state, seat):
        return {}


@kernel
def deal_pile(state):
    state.acting = 0b01


@kernel
def legal_takes(state, seat, mask):
    for action in range(min(3, state.pile)):
        mask[action] = 1


@kernel
def take(state, seat, action):
    state.pile -= action + 1
    state.round += 1
    state.scores[seat] = state.pile == 0
    state.acting = 1 << (1 - seat) if state.pile else 0


@kernel
def observe_pile(state, seat, out):
    out.pile = state.pile


@kernel
def redraw_nothing(state, seat):
    pass


class Nim(Game):
    """Take one to three stones; the last stone wins. So leave a multiple of four."""

    name = title = "nim"
    min_players = max_players = 2
    state_dtype = state_dtype([("pile", np.int8)])
    layout = Layout([Block("pile", (), "Stones left")])
    actions = ("one", "two", "three", "pass")
    rules = Rules(deal_pile, legal_takes, take, observe_pile, redraw_nothing)
    defaults = {"pile": 10}  # noqa: RUF012

    def configure(self, state, options):
        state["pile"] = options["pile"]

    def view(self, state, seat):
        return {"pile": int(state["pile"])}


class GuidedNim(Nim):
    """Nim under another name, for a test to give a heuristic."""

    name = "guided_nim"


def table_of(game_class, **options):
    return Table.deal(Setup.of(game_class(), 2, options), 0)
