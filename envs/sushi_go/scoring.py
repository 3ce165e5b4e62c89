"""Laying cards on the table, and what they score."""

from typing import Any, cast

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount, scratch
from snackzoo.envs.sushi.names import MAX_CARDS_IN_A_LIST
from snackzoo.envs.sushi.scoring import (
    PUDDING_PRIZE,
    WASABI_FACTOR,
    award,
    award_extremes,
    award_places,
    count_range,
    dumpling_points,
    sashimi_points,
    tempura_points,
)
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import KINDS, MAX_PLAYERS
from snackzoo.envs.sushi_go.state import SCORE_SHEET

FOR_TEMPURA, FOR_SASHIMI, FOR_DUMPLING, FOR_NIGIRI, FOR_MAKI, FOR_SOY_SAUCE = range(len(SCORE_SHEET))


def _set_gains() -> Array:
    """What the next tempura, sashimi or dumpling adds, by how many are there already. Other cards add 0."""
    gains = np.zeros((KINDS, MAX_CARDS_IN_A_LIST + 1), np.int8)
    for card, points in (
        (cards.TEMPURA, tempura_points),
        (cards.SASHIMI, sashimi_points),
        (cards.DUMPLING, dumpling_points),
    ):
        gains[card] = np.diff([cast(Any, points).py_func(count) for count in range(MAX_CARDS_IN_A_LIST + 2)])
    return gains


SET_GAINS = _set_gains()


@inlined
def points_gained(player: Record, card: int) -> int:
    """What a card would add to a player's table at once. A look-up, as branches on cards are mispredicted."""
    factor = WASABI_FACTOR if player.free_wasabi > 0 else 1
    return int(SET_GAINS[card, player.table[card]] + factor * cards.NIGIRI_POINTS[card])


@kernel
def lay(player: Record, card: int) -> None:
    """Put a card on a player's table. A nigiri must go on a free wasabi."""
    player.points += points_gained(player, card)
    player.table[card] += 1
    if (player.free_wasabi > 0) & (cards.NIGIRI_POINTS[card] > 0):
        player.free_wasabi -= 1
        player.on_wasabi[card - cards.EGG] += 1
    player.free_wasabi += card == cards.WASABI
    player.puddings += card == cards.PUDDING
    player.maki += cards.MAKI_ICONS[card]
    player.colours |= cards.COLOUR_BIT[card]


@kernel
def clear_table(player: Record) -> None:
    for card in range(KINDS):
        player.table[card] = 0
    for nigiri in range(len(player.on_wasabi)):
        player.on_wasabi[nigiri] = 0
    player.free_wasabi = player.maki = player.colours = player.points = 0


@kernel
def score_tables(state: Record) -> None:
    """Fill in each player's `last_round` from the cards on the table."""
    places = state.places
    icons, maki = scratch(MAX_PLAYERS, np.int16), scratch(MAX_PLAYERS, np.int16)
    colours, soy_sauce = scratch(MAX_PLAYERS, np.int16), scratch(MAX_PLAYERS, np.int16)
    for place in range(places):
        icons[place] = state.players[place].maki
        colours[place] = popcount(state.players[place].colours)
    award_places(icons, places, cards.MAKI_PRIZES, not state.full_ties, maki)

    most_colours = count_range(colours, places)[1]
    for place in range(places):
        if state.players[place].table[cards.SOY_SAUCE] == 0:
            colours[place] = -1  # sets the mark, but cannot win
    award(colours, places, most_colours, cards.SOY_SAUCE_PRIZE, True, soy_sauce)

    for place in range(places):
        player = state.players[place]
        table, sheet = player.table, player.last_round
        sheet[FOR_TEMPURA] = tempura_points(table[cards.TEMPURA])
        sheet[FOR_SASHIMI] = sashimi_points(table[cards.SASHIMI])
        sheet[FOR_DUMPLING] = dumpling_points(table[cards.DUMPLING])
        sheet[FOR_NIGIRI] = player.points - sheet[FOR_TEMPURA] - sheet[FOR_SASHIMI] - sheet[FOR_DUMPLING]
        sheet[FOR_MAKI] = maki[place]
        sheet[FOR_SOY_SAUCE] = soy_sauce[place]


@kernel
def score_puddings(state: Record) -> None:
    """Fill in each player's `pudding_points`. Level puddings score nothing."""
    places = state.places
    puddings, points = scratch(MAX_PLAYERS, np.int16), scratch(MAX_PLAYERS, np.int16)
    for place in range(places):
        puddings[place] = state.players[place].puddings
    fewest, most = count_range(puddings, places)
    if fewest < most:
        award_extremes(puddings, places, PUDDING_PRIZE, not state.full_ties, points)
    for place in range(places):
        state.players[place].pudding_points = points[place]
