"""What each card is worth to a player, in points at the end of the game, judged from the open table."""

import math
from typing import NamedTuple

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount, scratch
from snackzoo.envs.sushi.scoring import PUDDING_PRIZE, WASABI_FACTOR
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import KINDS, MAX_PLAYERS
from snackzoo.envs.sushi_go.scoring import SET_GAINS

# A set is worth less than its points while it still needs picks, and so is a card that could be had later.
FIRST_TEMPURA = 2.6
TEMPURA_CAN_WAIT = 1.4
FIRST_SASHIMI = 4.7
SECOND_SASHIMI = 13.0
SASHIMI_CAN_WAIT = 1.6
LATER_DUMPLING = 0.43
FREE_WASABI = 2.2
SECOND_WASABI = 0.35
WASABI_CAN_WAIT = 0.38
CHOPSTICKS_A_TURN = 0.46
SECOND_CHOPSTICKS = 0.61
NEW_COLOUR = 0.91

# A contest is the more open the more turns are left, and the leading rival tends to pull away.
MOST_MAKI = 6.5
SECOND_MAKI = 2.9
MAKI_VARIANCE = 3.5
MAKI_DRIFT = 0.24
MOST_PUDDING = 15.0
FEWEST_PUDDING = 9.8
PUDDING_VARIANCE = 0.22
PUDDING_BASE = 0.31
COLOUR_VARIANCE = 0.42

TYPICAL_POINTS_A_TURN = 1.6


class Holding(NamedTuple):
    """What matters of a player's cards. Unlike a table, it can be tried out with one card more."""

    tempura: int
    sashimi: int
    dumplings: int
    free_wasabi: int
    chopsticks: int
    maki: int
    puddings: int
    colours: int


class Odds(NamedTuple):
    """What the later turns of the round will offer."""

    one_tempura: float
    one_sashimi: float
    two_sashimi: float
    dumplings: float  # how many
    nigiri: float  # the face value of the best


@inlined
def holding_of(player: Record) -> Holding:
    table = player.table
    return Holding(
        table[cards.TEMPURA] + 0,  # the sums widen each count, so that all holdings have one type
        table[cards.SASHIMI] + 0,
        table[cards.DUMPLING] + 0,
        player.free_wasabi + 0,
        table[cards.CHOPSTICKS] + 0,
        player.maki + 0,
        player.puddings + 0,
        player.colours + 0,
    )


@kernel
def with_card(held: Holding, card: int) -> Holding:
    return Holding(
        held.tempura + (card == cards.TEMPURA),
        held.sashimi + (card == cards.SASHIMI),
        held.dumplings + (card == cards.DUMPLING),
        max(held.free_wasabi + (card == cards.WASABI) - (cards.EGG <= card <= cards.SQUID), 0),
        held.chopsticks + (card == cards.CHOPSTICKS),
        held.maki + cards.MAKI_ICONS[card],
        held.puddings + (card == cards.PUDDING),
        held.colours | cards.COLOUR_BIT[card],
    )


@inlined
def chance_ahead(lead: float, variance: float) -> float:
    """Roughly the chance that a lead lasts: an S-curve that needs no exponential."""
    return 0.5 + 0.5 * lead / math.sqrt(lead * lead + variance + 0.1)


@inlined
def turns_to_come(state: Record) -> int:
    """Turns left in the whole game, this one included."""
    return int(state.turns_left + (state.rounds - 1 - state.round) * state.hand_size)


@inlined
def chopsticks_value(state: Record) -> float:
    return float(CHOPSTICKS_A_TURN * max(state.turns_left - 2, 0))


@kernel
def value_cards(state: Record, place: int, held: Holding, odds: Odds, values: Array) -> None:
    """Fill `values` with what each card would be worth to the player at `place`."""
    value_sets(held, odds, values)
    free_wasabi = FREE_WASABI * odds.nigiri
    forgone = WASABI_CAN_WAIT * free_wasabi / max(held.free_wasabi, 1)
    for card in range(cards.EGG, cards.SQUID + 1):
        tripled = WASABI_FACTOR * cards.NIGIRI_POINTS[card] - forgone
        values[card] = tripled if held.free_wasabi else cards.NIGIRI_POINTS[card]
    values[cards.WASABI] = free_wasabi * (SECOND_WASABI if held.free_wasabi else 1.0)
    values[cards.CHOPSTICKS] = chopsticks_value(state) * (SECOND_CHOPSTICKS if held.chopsticks else 1.0)
    value_contests(state, place, held, values)
    values[cards.SOY_SAUCE] = 0
    if state.soy_sauce:
        value_colours(state, place, held, values)


@inlined
def value_sets(held: Holding, odds: Odds, values: Array) -> None:
    finishing_tempura = 5 - TEMPURA_CAN_WAIT * odds.one_tempura
    values[cards.TEMPURA] = finishing_tempura if held.tempura & 1 else FIRST_TEMPURA * odds.one_tempura
    values[cards.SASHIMI] = (
        FIRST_SASHIMI * odds.two_sashimi,
        SECOND_SASHIMI * odds.one_sashimi,
        10 - SASHIMI_CAN_WAIT * odds.one_sashimi,
    )[held.sashimi % 3]
    room = max(4.0 - held.dumplings, 0.0)
    at_once = SET_GAINS[cards.DUMPLING, held.dumplings]
    values[cards.DUMPLING] = at_once + LATER_DUMPLING * min(odds.dumplings, room)


@inlined
def value_contests(state: Record, place: int, held: Holding, values: Array) -> None:
    most_maki, second_maki, most_puddings, fewest_puddings = 0, 0, 0, 99
    for other in range(state.places):
        rival, is_rival = state.players[other], other != place
        second_maki = max(second_maki, min(most_maki, rival.maki * is_rival))
        most_maki = max(most_maki, rival.maki * is_rival)
        most_puddings = max(most_puddings, rival.puddings * is_rival)
        fewest_puddings = min(fewest_puddings, rival.puddings if is_rival else 99)

    # Loops of four become vector code, in which a root and a division cost no more than one of each.
    maki, beats = scratch(4, np.float64), scratch(4, np.float64)
    for more in range(4):
        maki[more] = maki_prospects(state, held.maki + more, most_maki, second_maki)
    for card in range(cards.MAKI_1, cards.MAKI_3 + 1):
        values[card] = maki[cards.MAKI_ICONS[card]] - maki[0]
    variance = PUDDING_VARIANCE * turns_to_come(state)
    for case in range(4):  # the most and the fewest, without another pudding and with one
        rival = fewest_puddings if case & 1 else most_puddings
        beats[case] = chance_ahead(held.puddings + (case >> 1) - rival, variance)
    escape = FEWEST_PUDDING * (state.places > 2)
    before, after = MOST_PUDDING * beats[0] + escape * beats[1], MOST_PUDDING * beats[2] + escape * beats[3]
    values[cards.PUDDING] = PUDDING_BASE + after - before


@inlined
def maki_prospects(state: Record, icons: int, most: int, second: int) -> float:
    variance = MAKI_VARIANCE * (state.turns_left - 0.5)
    lead = icons - MAKI_DRIFT * state.turns_left * (state.places - 2)
    first_place = MOST_MAKI * chance_ahead(lead - most, variance)
    if state.places == 2:
        return first_place + SECOND_MAKI * (icons > 0) / state.turns_left  # type: ignore[no-any-return]
    return first_place + SECOND_MAKI * chance_ahead(lead - second, variance)


@kernel
def value_colours(state: Record, place: int, held: Holding, values: Array) -> None:
    most = 0
    for other in range(state.places):
        if other != place:
            most = max(most, popcount(state.players[other].colours))
    lead, variance = popcount(held.colours) - most, COLOUR_VARIANCE * state.turns_left
    if held.colours & cards.COLOUR_BIT[cards.SOY_SAUCE] == 0:
        values[cards.SOY_SAUCE] = cards.SOY_SAUCE_PRIZE * chance_ahead(lead + 0.5, variance)
        return
    for card in range(KINDS):
        if held.colours & cards.COLOUR_BIT[card] == 0:
            values[card] += NEW_COLOUR


@kernel
def estimate(state: Record, points: Array) -> None:
    """Expected final scores: the points so far, typical points for the turns to come, and puddings."""
    for seat in range(state.num_players):
        points[seat] = state.scores[seat]
    if state.acting == 0:
        return
    variance = PUDDING_VARIANCE * turns_to_come(state)
    most, fewest = scratch(MAX_PLAYERS, np.float64), scratch(MAX_PLAYERS, np.float64)
    all_most = all_fewest = 0.0
    for place in range(state.places):
        most[place] = fewest[place] = 1
        for other in range(state.places):
            ahead = chance_ahead(state.players[place].puddings - state.players[other].puddings, variance)
            most[place] *= ahead
            fewest[place] *= 1 - ahead
        all_most += most[place]
        all_fewest += fewest[place]
    for seat in range(state.num_players):
        share = most[seat] / all_most - (state.places > 2) * fewest[seat] / all_fewest
        later = TYPICAL_POINTS_A_TURN * turns_to_come(state)
        points[seat] += state.players[seat].points + later + PUDDING_PRIZE * share
