"""Sosig by rules of thumb: value each Sosig by its best plan, and play the card that adds most value."""

import numpy as np

from snackzoo.agents.heuristics import Heuristic
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.rng import below
from snackzoo.envs.sosig.actions import DRAW_BODY, DRAW_HEAD, TARGET, VICTIM, actions_at, victim_seat
from snackzoo.envs.sosig.grid import crowded_sides, joins_saucy, rotation_for, site_at, spinners_made
from snackzoo.envs.sosig.orders import NEVER, NO_CLAIM, cards_missing, face_up_order, order_to_claim
from snackzoo.envs.sosig.pieces import FLAVOUR, MAX_AREA_SITES, NO_FIT, OPEN, Flavour
from snackzoo.envs.sosig.scoring import UNFINISHED, award_with, is_kept, own_lines
from snackzoo.envs.sosig.sosigs import Count, bodies, count, is_complete, joined, sosigs_at
from snackzoo.envs.sosig.state import Phase

# Worth in points. All these numbers were tuned by self-play with the house deck.
EXTRA_TURN = 1.7
CLOSING_COST = 1.3  # of having to spend a turn on a head
HEADLESS = 0.8  # the further cost of lacking both heads
BODY = 0.3  # for each body: a longer Sosig needs fewer heads for its points
MYSTERY_MEAT = 0.9
MEATY_CARD = 0.3
LONE_SPICY_CARD = 0.5  # while a second may still join it
AWARD_MINIMUM = 3.0  # for reaching it, with the house deck's prize and penalty
AWARD_STEP = 0.25  # for each step beyond
MISSED_ORDER = 0.6  # the cost of closing with no order while there is still time
CROWDED_END = 1.0
ORDER_ODDS = 0.6 ** np.arange(NEVER)  # that an order is still there, and in reach, so many cards later
HEADS_SHARE = 0.47  # of the cards that players take
SAFETY = 0.3  # turns kept in hand for closing


@inlined
def _own_turns(state: Record) -> float:
    """About how many more turns each seat has, after this one."""
    heads, bodies = state.heads.size, state.bodies.size
    turns = min(heads / HEADS_SHARE, bodies / (1 - HEADS_SHARE), max(heads + bodies - 1, 0))
    return float((turns - (state.phase == Phase.TAKE)) / state.num_players)


@inlined
def _open_sosigs(area: Record) -> int:
    return int(area.points.unfinished // UNFINISHED)


@inlined
def _award_worth(state: Record, area: Record, tally: int) -> float:
    award = state.award
    gained = award_with(state, area, tally) - area.award
    towards_minimum = min(gained, max(award.minimum - area.award, 0))
    for_minimum = towards_minimum * AWARD_MINIMUM * (award.penalty + award.prize) / (6 * award.minimum)
    return float(for_minimum + (gained - towards_minimum) * AWARD_STEP * award.prize / 4)


@inlined
def _worth(state: Record, area: Record, tally: int, path: int, turns: float) -> float:
    """What a Sosig will score by the best plan that fits in so many turns, less the turns that it costs."""
    cards, spice, unfinished = own_lines(state, tally)
    meat = cards + spice + MEATY_CARD * count(tally, Count.MEATY) + BODY * bodies(tally)
    if is_complete(tally):
        meat += _award_worth(state, area, tally)
        slot = order_to_claim(state, tally, path)
        if slot == NO_CLAIM:
            return meat - MISSED_ORDER * (turns > 1)
        order = face_up_order(state, slot)
        return float(meat + order.points + MYSTERY_MEAT * order.mystery)

    abandoned = (meat + unfinished) * is_kept(tally)
    heads_needed = 2 - count(tally, Count.HEADS)
    if count(tally, Count.SPOILT) or turns <= heads_needed - 1:
        return abandoned
    closed = meat + _award_worth(state, area, tally) - CLOSING_COST - HEADLESS * (heads_needed - 1)
    time_to_grow = min(max(turns - heads_needed, 0.0) / 2, 1.0)
    best = closed + time_to_grow * LONE_SPICY_CARD * (count(tally, Count.SPICY) == 1)
    for slot in range(2):
        order = face_up_order(state, slot)
        missing = cards_missing(order, tally, path)
        if missing != NEVER and missing <= turns:
            prize = order.points + MYSTERY_MEAT * order.mystery
            best = max(best, closed + prize * ORDER_ODDS[missing])
    in_time = min(turns - heads_needed + 1, 1.0)
    return float(abandoned + in_time * max(best - abandoned, 0.0))


@kernel
def _best_placement(state: Record, area: Record, face: int, reach: int) -> tuple[float, int]:
    """The value and action of the best placement on the first `reach` joins and the first `reach` spots."""
    turns, open_sosigs = _own_turns(state), _open_sosigs(area)
    best, chosen, joins, spots = -1000.0, -1, 0, 0
    rank = 0
    while rank < area.num_sites and spots < reach:
        site = site_at(state, area, rank)
        # Every other Sosig that has a head will need a turn to close it.
        spare, before = turns - open_sosigs - SAFETY, 0.0
        for number in sosigs_at(state, site):
            if number >= 0:
                sosig = state.sosigs[number]
                spare += is_kept(sosig.tally)
                before += _worth(state, area, sosig.tally, sosig.path, spare + 1)
        if FLAVOUR[face] == Flavour.SAUCY and turns > 0 and joins_saucy(state, site):
            before -= EXTRA_TURN

        action, ways = actions_at(area, rank)
        fits = False
        for way in range(ways):
            rotation = rotation_for(site, face, way)
            if rotation != NO_FIT:
                fits = True
                tally, path, _, _ = joined(state, site, face, rotation)
                value = _worth(state, area, tally, path, spare) - before
                value += MYSTERY_MEAT * min(spinners_made(site, face, rotation), state.mystery_meat.size)
                if value > best and crowded_sides(state, area, site) & OPEN[face, rotation]:
                    value -= CROWDED_END
                if value > best:
                    best, chosen = value, action + way
        joins += fits and site.open != 0
        spots += fits and site.open == 0
        rank = max(rank + 1, area.num_joins if joins == reach else 0)
    return best, chosen


@kernel
def _blind_value(state: Record, area: Record, stack: Record) -> float:
    total = value = 0.0
    for place in range(stack.size):
        if place == 0 or stack.cards[place] != stack.cards[place - 1]:
            value, _ = _best_placement(state, area, stack.cards[place], 3)
        total += value
    return float(total / stack.size)


@inlined
def _best_of_market(state: Record, area: Record, reach: int, dice: Record) -> tuple[float, int]:
    best, chosen, first = -1000.0, 0, below(dice, 3)
    for offset in range(3):
        slot = (first + offset) % 3
        value, _ = _best_placement(state, area, state.market[slot], reach)
        if value > best:
            best, chosen = value, slot
    return best, chosen


@kernel
def estimate(state: Record, points: Array) -> None:
    """The score so far, but with the Sosigs that there is time to close counted as closed."""
    turns = _own_turns(state) + 1 / state.num_players if state.acting else 0.0
    for seat in range(state.num_players):
        area = state.areas[seat]
        settled = 1 / (1 + turns / 8)  # leads in the two races mean less early on
        points[seat] = (
            state.scores[seat] - (1 - settled) * (area.points.meaty + area.points.award) + EXTRA_TURN * turns
        )
        points[seat] += (1 - settled) * (MEATY_CARD * area.meaty + AWARD_STEP * area.award)
        spare, counted = turns, -1
        for rank in range(area.num_joins):
            number, _ = sosigs_at(state, site_at(state, area, rank))
            if number != counted and spare > 0:
                tally, path = state.sosigs[number].tally, state.sosigs[number].path
                abandoned = _worth(state, area, tally, path, 0.0)
                points[seat] += _worth(state, area, tally, path, spare) - abandoned
                spare, counted = spare - 1, number


@kernel
def _sabotage(state: Record, mask: Array) -> int:
    """Hit the leader, where it hurts most: targets are listed in that order."""
    if state.phase == Phase.TARGET:
        return TARGET
    points = scratch(8, np.float32)
    estimate(state, points)
    chosen = -1
    for action in range(VICTIM, TARGET):
        if mask[action] and (
            chosen < 0 or points[victim_seat(state, action)] > points[victim_seat(state, chosen)]
        ):
            chosen = action
    return chosen


@kernel
def choose(state: Record, seat: int, mask: Array, dice: Record) -> int:
    area = state.areas[seat]
    if state.phase == Phase.PLACE:
        return _best_placement(state, area, state.held, MAX_AREA_SITES)[1]
    if state.phase != Phase.TAKE:
        return _sabotage(state, mask)
    best, chosen = _best_of_market(state, area, 6, dice)
    for action in (DRAW_HEAD, DRAW_BODY):
        value = _blind_value(state, area, state.heads if action == DRAW_HEAD else state.bodies)
        if value > best + 0.01:
            best, chosen = value, action
    return chosen


@kernel
def quick(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """As `choose`, but it never draws blind, and looks at the first join and the first spot alone."""
    area = state.areas[seat]
    if state.phase == Phase.PLACE:
        return _best_placement(state, area, state.held, 1)[1]
    if state.phase == Phase.TAKE:
        return _best_of_market(state, area, 1, dice)[1]
    return _sabotage(state, mask)


HEURISTIC = Heuristic(choose=choose, quick=quick, estimate=estimate)
