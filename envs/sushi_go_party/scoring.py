"""What the cards on the tables are worth."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount, scratch
from snackzoo.envs.sushi.names import MAX_CARDS_IN_A_LIST
from snackzoo.envs.sushi.scoring import (
    PUDDING_PRIZE,
    award_extremes,
    award_places,
    dumpling_points,
    sashimi_points,
    tempura_points,
)
from snackzoo.envs.sushi_go_party.cards import DESSERT, FIRST_CARD, LARGE_PARTY, MAX_PLAYERS, NUM_KINDS, Kind
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_PRIZES

MAKI_PRIZES = np.array([[6, 3, 0], [6, 4, 2]])  # by large party, then by place
TEMAKI_PRIZE = 4
EEL_POINTS = np.array([0, -3, 7])
TOFU_POINTS = np.array([0, 2, 6, 0])
FRUIT_POINTS = np.array([-2, 0, 1, 3, 6, 10])
EDAMAME_CAP = 4
SOUP_POINTS, SOY_SAUCE_POINTS, FLIPPED_POINTS = 3, 4, 2
ICE_CREAM_SET, ICE_CREAM_POINTS = 4, 12
FIRST_ONIGIRI, END_OF_ONIGIRI = FIRST_CARD[Kind.ONIGIRI : Kind.ONIGIRI + 2].tolist()


def _own_points_table() -> Array:
    amounts = np.arange(MAX_CARDS_IN_A_LIST + 1)
    table = np.zeros((NUM_KINDS, len(amounts)), np.int16)
    shared: dict[Kind, Any] = {
        Kind.TEMPURA: tempura_points,
        Kind.SASHIMI: sashimi_points,
        Kind.DUMPLING: dumpling_points,
    }
    for kind, rule in shared.items():
        table[kind] = [rule.py_func(amount) for amount in range(MAX_CARDS_IN_A_LIST + 1)]
    table[Kind.NIGIRI] = amounts
    table[Kind.EEL] = EEL_POINTS.take(amounts, mode="clip")
    table[Kind.TOFU] = TOFU_POINTS.take(amounts, mode="clip")
    table[Kind.MISO_SOUP] = SOUP_POINTS * amounts
    table[Kind.FLIPPED] = FLIPPED_POINTS * amounts
    return table


OWN_POINTS = _own_points_table()


@inlined
def own_points(kind: int, amount: int) -> int:
    """The points for an amount of a kind, where nothing else matters; 0 for the other kinds."""
    return int(OWN_POINTS[kind, amount])


@kernel
def shapes_in_set(player: Record, earlier_sets: int) -> int:
    """How many shapes are in a player's first set of onigiri, or in a later one."""
    shapes = 0
    for card in range(FIRST_ONIGIRI, END_OF_ONIGIRI):
        shapes += player.forms[card] > earlier_sets
    return shapes


@inlined
def onigiri_points(player: Record) -> int:
    """A set scores the square of its size: a point for each ordered pair of shapes that are both in it."""
    points = 0
    for card in range(FIRST_ONIGIRI, END_OF_ONIGIRI):
        for other in range(FIRST_ONIGIRI, END_OF_ONIGIRI):
            points += min(player.forms[card], player.forms[other])
    return points


@kernel
def edamame_value(state: Record, seat: int) -> int:
    """The points for each of a seat's edamame."""
    opponents = 0
    for other in range(state.num_players):
        opponents += other != seat and state.amounts[Kind.EDAMAME.value, other] > 0
    return min(opponents, EDAMAME_CAP)


@inlined
def count_colours(player: Record) -> int:
    colours: int = popcount(held_bits(player.colours, NUM_KINDS))
    return colours


@kernel
def commonest_colour(player: Record) -> int:
    """How many cards a player has of the colour that they have most of."""
    most: int = player.colours[0]
    for colour in range(1, NUM_KINDS):
        most = max(most, player.colours[colour])
    return most


@inlined
def fruit_points(icons: int) -> int:
    points: int = FRUIT_POINTS[min(icons, 5)]
    return points


@inlined
def ice_cream_points(count: int) -> int:
    return ICE_CREAM_POINTS * (count // ICE_CREAM_SET)


@kernel
def score_soy_sauce(state: Record, points: Array) -> None:
    colours = scratch(MAX_PLAYERS, np.int16)
    most = 0
    for seat in range(state.num_players):
        colours[seat] = count_colours(state.players[seat])
        most = max(most, colours[seat])
    for seat in range(state.num_players):
        if colours[seat] == most:
            points[seat] += SOY_SAUCE_POINTS * state.amounts[Kind.SOY_SAUCE.value, seat]


@kernel
def score_kind(state: Record, kind: int, points: Array) -> None:
    """Add to `points` what each seat gets for one kind at the end of a round."""
    players, amounts = state.num_players, state.amounts[kind]
    if kind == Kind.MAKI or kind == Kind.URAMAKI:
        # Of the uramaki prizes only the next is awarded, and none if all are gone.
        next_prize = URAMAKI_PRIZES[state.uramaki_places : state.uramaki_places + 1]
        prizes = MAKI_PRIZES[int(players >= LARGE_PARTY)] if kind == Kind.MAKI else next_prize
        award_places(amounts, players, prizes, False, points)
    elif kind == Kind.TEMAKI:
        award_extremes(amounts, players, TEMAKI_PRIZE, False, points)
    elif kind == Kind.SOY_SAUCE:
        score_soy_sauce(state, points)
    elif kind == Kind.ONIGIRI:
        for seat in range(players):
            points[seat] += onigiri_points(state.players[seat])
    elif kind == Kind.EDAMAME:
        for seat in range(players):
            points[seat] += amounts[seat] * edamame_value(state, seat)
    elif kind == Kind.TEA:
        for seat in range(players):
            points[seat] += amounts[seat] * commonest_colour(state.players[seat])
    elif not Kind.CHOPSTICKS <= kind <= Kind.WASABI:
        for seat in range(players):
            points[seat] += own_points(kind, amounts[seat])


@kernel
def score_dessert(state: Record, kind: int, points: Array) -> None:
    """Add to `points` what each seat gets for its desserts at the end of the game."""
    icons = state.dessert_icons
    if kind == Kind.PUDDING:
        award_extremes(icons[0], state.num_players, PUDDING_PRIZE, False, points)
        return
    for seat in range(state.num_players):
        if kind == Kind.GREEN_TEA_ICE_CREAM:
            points[seat] += ice_cream_points(icons[0, seat])
        else:
            for fruit in range(3):
                points[seat] += fruit_points(icons[fruit, seat])


@kernel
def value_tables(state: Record) -> None:
    """Bring `table_points` up to date. Doing it when cards move saves doing it for every observation."""
    points = state.table_points[:]
    for seat in range(state.num_players):
        points[seat] = own_points(Kind.NIGIRI.value, state.amounts[Kind.NIGIRI.value, seat])
        points[seat] += own_points(Kind.FLIPPED.value, state.amounts[Kind.FLIPPED.value, seat])
    for place in range(DESSERT):
        score_kind(state, state.menu[place], points)
