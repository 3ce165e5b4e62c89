"""What a card is worth to a seat, in points, counting what later cards may make of it."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.sushi.scoring import PUDDING_PRIZE, WASABI_FACTOR
from snackzoo.envs.sushi_go_party import cards, scoring
from snackzoo.envs.sushi_go_party.cards import AMOUNT, Card, Kind
from snackzoo.envs.sushi_go_party.gains import rival_colours
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.state import Phase
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_GOAL, next_uramaki_prize

PICK = 2.0  # what a later pick would earn if it were not spent on completing a set
TYPICAL_ROUND = 22
NO_CLASH = 0.88 ** np.arange(-1, 8)  # by number of players: the chance that nobody else picks a soup
SPREAD = np.sqrt(np.arange(32))  # of what rivals will collect, by turns to come


@inlined
def clamp(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


@inlined
def chance_of(more: int, supply: float) -> float:
    """The chance of getting this many more cards of a kind, when `supply` are expected on offer."""
    return 1.0 if more == 0 else 0.95 * clamp((supply - 0.75 * (more - 1)) * 0.7)


@inlined
def set_worth(points: int, missing: int, supply: float) -> float:
    """A card after which a set still lacks `missing`."""
    return chance_of(missing, supply) * (points - PICK * missing)


@kernel
def standing(
    state: Record, counts: Array, seat: int, count: int, spread: float
) -> tuple[float, float, float]:
    """The chances of ending with the most, the second most and the fewest. A tie counts as each."""
    first, second, last, slope = 1.0, 0.0, 1.0, 0.5 / spread
    for other in range(state.num_players):
        if other != seat:
            lead = count - counts[other]
            not_beaten = clamp(0.5 + (lead + 0.5) * slope)
            first, second = first * not_beaten, second * not_beaten + first * (1 - not_beaten)
            last *= clamp(0.5 + (0.5 - lead) * slope)
    return first, second, last if state.num_players > 2 else 0.0


@kernel
def expected_prize(state: Record, seat: int, kind: int, count: int) -> float:
    """For a roll or puddings, with this count."""
    later = cards_in_hand(state) - 1
    if kind == Kind.PUDDING:
        spread = 0.5 + 0.2 * SPREAD[later] + 0.7 * (cards.ROUNDS - 1 - state.round)
        first, _, last = standing(state, state.dessert_icons[0], seat, count, spread)
        return PUDDING_PRIZE * (first - last)
    spread = 0.6 + 0.45 * SPREAD[later] if kind == Kind.TEMAKI else 1.2 + 1.3 * SPREAD[later]
    first, second, last = standing(state, state.amounts[kind], seat, count, spread)
    if kind == Kind.TEMAKI:
        return scoring.TEMAKI_PRIZE * (first - last)
    if kind == Kind.MAKI:
        prizes = scoring.MAKI_PRIZES[int(state.num_players >= cards.LARGE_PARTY)]
        return float((prizes[0] * first + prizes[1] * second) * (1 if count else 0.1 * later))
    prize = next_uramaki_prize(state)
    if count >= URAMAKI_GOAL:
        return 1.15 * prize
    return float(prize * max(0.075 * count * clamp(0.3 * later), 0.6 * first * (count > 0)))


@inlined
def special_worth(state: Record, seat: int, kind: int, amount: int, supply: Array) -> float:
    player, later = state.players[seat], cards_in_hand(state) - 1
    if kind == Kind.WASABI:
        waiting = player.forms[Card.WASABI.value] - (state.amounts[kind, seat] - amount)
        return 4.2 * chance_of(waiting + 1, 0.7 * supply[Kind.NIGIRI.value])
    if kind == Kind.TEA:
        return max(scoring.commonest_colour(player), amount + 1) + 0.28 * later
    if kind == Kind.SOY_SAUCE:
        lead = scoring.count_colours(player) + (state.amounts[kind, seat] == 0) - rival_colours(state, seat)
        return scoring.SOY_SAUCE_POINTS * clamp(0.45 + lead / (2 + 0.5 * later))
    if kind == Kind.MENU:
        return 3.4
    if kind == Kind.CHOPSTICKS:
        return 0.3 * max(later - 1, 0) / (1 + amount)
    return min(0.7 * max(later - 1, 0), 3.0) if kind == Kind.SPOON else 0.0


@inlined
def dessert_worth(state: Record, seat: int, form: int, held: int, supply: float) -> float:
    rounds_to_come = cards.ROUNDS - 1 - state.round
    if form == Card.GREEN_TEA_ICE_CREAM:
        missing = 3 - (state.dessert_icons[0, seat] - held) % 4
        return float(set_worth(12, missing, supply + 0.8 * rounds_to_come) * (1 - 0.12 * missing))
    points = 0.0
    for fruit in range(3):
        added = cards.DESSERT_ICONS[form, fruit]
        icons = state.dessert_icons[fruit, seat] - held * added
        now = scoring.fruit_points(icons + added) - scoring.fruit_points(icons)
        points += now + 0.2 * rounds_to_come * (2 * added - now) * (icons < 5)
    return points


@kernel
def worth(state: Record, seat: int, form: int, held: int, supply: Array) -> float:
    """What one more card of a form is worth; or, with `held` 1, one that is on the table already."""
    player, kind, later = state.players[seat], cards.KIND[form], cards_in_hand(state) - 1
    amount = state.amounts[kind, seat] - held * AMOUNT[form]
    more = supply[kind]
    points = float(scoring.own_points(kind, amount + AMOUNT[form]) - scoring.own_points(kind, amount))
    if form >= cards.UNDER_NIGIRI:
        points = (WASABI_FACTOR - 1) * AMOUNT[form - cards.UNDER_NIGIRI]
    elif form >= cards.ON_WASABI:
        points -= 2.6 * chance_of(1, 0.7 * more)  # the wasabi might have had a better one
    elif Kind.MAKI <= kind <= Kind.URAMAKI or kind == Kind.PUDDING:
        count = state.dessert_icons[0, seat] - held if kind == Kind.PUDDING else amount
        without = expected_prize(state, seat, kind, count)
        points = expected_prize(state, seat, kind, count + AMOUNT[form]) - without
        points *= 1.15  # a prize won is often a prize that a rival loses
    elif kind == Kind.TEMPURA:
        points = set_worth(5, 1 - amount % 2, more)
    elif kind == Kind.SASHIMI:
        points = set_worth(10, 2 - amount % 3, 0.8 * more)
    elif kind == Kind.DUMPLING:
        points += min(0.7 * more, 1.4) * (amount < 4)
    elif kind == Kind.EEL:
        points += set_worth(10, 1, more) * (amount == 0)
    elif kind == Kind.TOFU:
        points += set_worth(4, 1, more) * 0.4 * (amount == 0)
    elif kind == Kind.ONIGIRI:
        shapes = scoring.shapes_in_set(player, player.forms[form] - held) - held
        points = 2 * shapes + 1 + chance_of(1, more * (3 - shapes) / 4) * (1.5 + shapes)
    elif kind == Kind.EDAMAME:
        now = scoring.edamame_value(state, seat)
        points = now + (min(state.num_players - 1, 4) - now) * min(0.08 * later + 0.1, 0.6)
    elif kind == Kind.MISO_SOUP and not held:
        points = scoring.SOUP_POINTS * (
            NO_CLASH[state.num_players] if state.phase == Phase.PICK else state.soups == 0
        )
    elif Kind.CHOPSTICKS <= kind <= Kind.TEA:
        points = special_worth(state, seat, kind, amount, supply)
    elif Kind.PUDDING < kind <= Kind.FRUIT:
        points = dessert_worth(state, seat, form, held, more)
    teas = player.forms[Card.TEA.value]
    if teas and player.colours[cards.COLOUR[form]] == scoring.commonest_colour(player):
        points += 0.7 * teas
    return points


@kernel
def estimate(state: Record, points: Array) -> None:
    """The scores so far, a typical score for each round to come, and what the desserts promise."""
    rounds_to_come, dessert = cards.ROUNDS - state.round, state.menu[cards.DESSERT]
    for seat in range(state.num_players):
        points[seat] = state.scores[seat] + TYPICAL_ROUND * rounds_to_come
        count = state.dessert_icons[0, seat]
        if rounds_to_come == 0:
            continue
        if dessert == Kind.PUDDING:
            points[seat] += expected_prize(state, seat, dessert, count)
        elif dessert == Kind.GREEN_TEA_ICE_CREAM:
            promise = set_worth(12, 4 - count % 4, 1.1 * rounds_to_come)
            points[seat] += scoring.ice_cream_points(count) + promise
        else:
            for fruit in range(3):
                icons = state.dessert_icons[fruit, seat]
                next_icon = scoring.fruit_points(icons + 1) - scoring.fruit_points(icons)
                points[seat] += scoring.fruit_points(icons) + 0.15 * rounds_to_come * next_icon
