"""The points that one more card would add to a seat's own, if the game ended with it."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount
from snackzoo.envs.sushi.scoring import PUDDING_PRIZE
from snackzoo.envs.sushi_go_party.cards import AMOUNT, DESSERT_ICONS, KIND, LARGE_PARTY, NUM_KINDS, Card, Kind
from snackzoo.envs.sushi_go_party.scoring import (
    MAKI_PRIZES,
    SOY_SAUCE_POINTS,
    TEMAKI_PRIZE,
    commonest_colour,
    count_colours,
    edamame_value,
    fruit_points,
    ice_cream_points,
    own_points,
    shapes_in_set,
)
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_GOAL, next_uramaki_prize

# The kinds whose gain is a matter of the owner's amount alone. Action cards and wasabi gain nothing at once.
IS_PLAIN = np.zeros(NUM_KINDS, np.bool_)
IS_PLAIN[[Kind.NIGIRI, Kind.MISO_SOUP, Kind.FLIPPED]] = True
IS_PLAIN[Kind.TEMPURA : Kind.TOFU + 1] = IS_PLAIN[Kind.CHOPSTICKS : Kind.WASABI + 1] = True


@inlined
def rival_levels(state: Record, counts: Array, seat: int) -> int:
    """A bit for each count that another player has."""
    levels = 0
    for other in range(state.num_players):
        levels |= int(other != seat) << counts[other]
    return levels


@inlined
def maki_prize(state: Record, levels: int, icons: int) -> int:
    place = popcount(levels >> icons >> 1)
    return MAKI_PRIZES[int(state.num_players >= LARGE_PARTY), place] if icons and place < 3 else 0


@inlined
def extreme(state: Record, levels: int, count: int) -> int:
    """1 for having the most, -1 for the fewest, 0 for both or neither."""
    is_fewest = state.num_players > 2 and levels & ((1 << count) - 1) == 0
    return int(levels >> count >> 1 == 0) - int(is_fewest)


@inlined
def wins_uramaki(levels: int, icons: int) -> int:
    return int(icons > 0 and levels >> icons >> 1 == 0)


@kernel
def rival_colours(state: Record, seat: int) -> int:
    """The most colours that another player has."""
    most = 0
    for other in range(state.num_players):
        if other != seat:
            most = max(most, count_colours(state.players[other]))
    return most


@inlined
def contest_gain(state: Record, seat: int, form: int) -> int:
    kind = KIND[form]
    counts = state.dessert_icons[0] if kind == Kind.PUDDING else state.amounts[kind]
    levels, before, after = rival_levels(state, counts, seat), counts[seat], counts[seat] + AMOUNT[form]
    if kind == Kind.MAKI:
        return maki_prize(state, levels, after) - maki_prize(state, levels, before)
    if kind == Kind.URAMAKI:
        wins = 1 if after >= URAMAKI_GOAL else wins_uramaki(levels, after) - wins_uramaki(levels, before)
        return wins * next_uramaki_prize(state)
    prize = PUDDING_PRIZE if kind == Kind.PUDDING else TEMAKI_PRIZE
    return prize * (extreme(state, levels, after) - extreme(state, levels, before))


@inlined
def gain(state: Record, seat: int, form: int) -> int:
    """Only the card's own kind is counted: not what it does for a tea or a soy sauce."""
    player, kind = state.players[seat], KIND[form]
    amount = state.amounts[kind, seat]
    points = 0
    if IS_PLAIN[kind]:
        spoiled = (form == Card.MISO_SOUP) & (state.soups > 0)
        points = (own_points(kind, amount + AMOUNT[form]) - own_points(kind, amount)) * (not spoiled)
    elif Kind.MAKI <= kind <= Kind.URAMAKI or kind == Kind.PUDDING:
        points = contest_gain(state, seat, form)
    elif kind == Kind.ONIGIRI:
        points = 2 * shapes_in_set(player, player.forms[form]) + 1
    elif kind == Kind.FRUIT:
        for fruit in range(3):
            icons = state.dessert_icons[fruit, seat]
            points += fruit_points(icons + DESSERT_ICONS[form, fruit]) - fruit_points(icons)
    elif kind == Kind.GREEN_TEA_ICE_CREAM:
        held = state.dessert_icons[0, seat]
        points = ice_cream_points(held + 1) - ice_cream_points(held)
    elif kind == Kind.EDAMAME:
        points = edamame_value(state, seat)
    elif kind == Kind.TEA:
        commonest = commonest_colour(player)
        points = (amount + 1) * max(commonest, amount + 1) - amount * commonest
    elif kind == Kind.SOY_SAUCE:
        points = SOY_SAUCE_POINTS * (count_colours(player) + (amount == 0) >= rival_colours(state, seat))
    return points
