"""The part of an observation that looks ahead: what each choice would lead to."""

from enum import IntEnum

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.sosig import grid
from snackzoo.envs.sosig.actions import JOIN_SLOTS, JOIN_WAYS, SPOT_WAYS, SPOTS_SHOWN, TARGETS_SHOWN
from snackzoo.envs.sosig.orders import cards_missing, face_up_order, order_to_claim
from snackzoo.envs.sosig.pieces import BURN, FLAVOUR, MAX_TARGETS, NO_CARD, NO_FIT, OPEN, Flavour
from snackzoo.envs.sosig.sabotage import burn_loss, list_targets
from snackzoo.envs.sosig.scoring import award_with, is_kept, own_points
from snackzoo.envs.sosig.sosigs import Count, count, flavoured, is_complete, joined, sosigs_at

TAKE_JOINS = 4
CLAIMS = 5  # the nearness to an order of a Sosig that meets it
# Rows that mix counts with yes-or-no values are divided by YES.
YES = 4


class Summary(IntEnum):
    """The columns that describe a Sosig."""

    MEATY = 0
    PASTRY = 1
    SAUCY = 2
    SPICY = 3
    LENGTH = 4
    HEADED = 5
    ALIVE = 6
    NEAR_ORDER = 7
    AWARD_GAIN = 8


class Outcome(IntEnum):
    """The columns that describe a placement."""

    LEGAL = 0
    POINTS = 1
    COMPLETES = 2
    ORDER_POINTS = 3
    MYSTERY_MEAT = 4
    EXTRA_TURN = 5
    NEAR_ORDER = 6
    AWARD_GAIN = 7
    MEATY_GAIN = 8
    HEADED = 9
    CROWDED = 10


@inlined
def _raise_to(row: Array, column: Outcome, value: int) -> None:
    row[column.value] = max(row[column.value], value)


@inlined
def _nearness(state: Record, tally: int, path: int) -> int:
    """CLAIMS less the cards that a Sosig lacks for the nearer face-up order, or 0."""
    first = cards_missing(face_up_order(state, 0), tally, path)
    second = cards_missing(face_up_order(state, 1), tally, path)
    return max(CLAIMS - min(first, second), 0)


@inlined
def _write_summary(state: Record, area: Record, tally: int, path: int, row: Array) -> None:
    alive = count(tally, Count.SPOILT) == 0
    nearness, award_gain = _nearness(state, tally, path), award_with(state, area, tally) - area.award
    for flavour in range(4):
        row[flavour] = flavoured(tally, flavour)
    row[Summary.LENGTH.value] = count(tally, Count.LENGTH)
    row[Summary.HEADED.value] = YES * count(tally, Count.HEADS)
    row[Summary.ALIVE.value] = YES * alive
    row[Summary.NEAR_ORDER.value] = nearness
    row[Summary.AWARD_GAIN.value] = award_gain * alive


@kernel
def write_end(state: Record, area: Record, site: Record, row: Array) -> None:
    first, second = sosigs_at(state, site)
    _write_summary(state, area, grid.tally_at(state, site), state.sosigs[first].path, row)
    if second >= 0:
        row[Summary.NEAR_ORDER.value] = 0  # it depends on the card that links the two


@kernel
def _write_outcomes(state: Record, area: Record, rank: int, out: Record) -> None:
    """What one join would bring: with the card in hand, or else with each card of the market."""
    site, taking = grid.site_at(state, area, rank), state.held == NO_CARD
    points = meaty = 0
    for number in sosigs_at(state, site):
        if number >= 0:
            part = state.sosigs[number].tally
            points += own_points(state, part)
            meaty += count(part, Count.MEATY) * is_kept(part)
    saucy, crowded = grid.joins_saucy(state, site), grid.crowded_sides(state, area, site)

    for choice in range(JOIN_WAYS * (3 if taking else 1)):
        slot, way = choice // JOIN_WAYS, choice % JOIN_WAYS
        face = state.market[slot] if taking else state.held
        rotation = grid.rotation_for(site, face, way)
        if rotation == NO_FIT:
            continue
        row = out.takes[slot] if taking else out.joins[rank, way]
        tally, path, _, _ = joined(state, site, face, rotation)
        nearness, draws = _nearness(state, tally, path), grid.spinners_made(site, face, rotation)
        if nearness == CLAIMS:
            order = face_up_order(state, order_to_claim(state, tally, path))
            _raise_to(row, Outcome.ORDER_POINTS, order.points)
            draws += order.mystery
        alive = count(tally, Count.SPOILT) == 0
        _raise_to(row, Outcome.LEGAL, YES)
        _raise_to(row, Outcome.POINTS, own_points(state, tally) - points)
        _raise_to(row, Outcome.COMPLETES, YES * is_complete(tally))
        _raise_to(row, Outcome.MYSTERY_MEAT, YES * draws)
        _raise_to(row, Outcome.EXTRA_TURN, YES * (saucy & (FLAVOUR[face] == Flavour.SAUCY)))
        _raise_to(row, Outcome.NEAR_ORDER, nearness)
        _raise_to(row, Outcome.AWARD_GAIN, (award_with(state, area, tally) - area.award) * alive)
        _raise_to(row, Outcome.MEATY_GAIN, count(tally, Count.MEATY) * is_kept(tally) - meaty)
        _raise_to(row, Outcome.HEADED, YES * is_kept(tally))
        _raise_to(row, Outcome.CROWDED, YES * (crowded & OPEN[face, rotation] != 0))


@inlined
def write_takes(state: Record, area: Record, out: Record) -> None:
    for rank in range(min(area.num_joins, TAKE_JOINS)):
        _write_outcomes(state, area, rank, out)
    if area.num_sites == area.num_joins or not grid.site_at(state, area, area.num_joins).spinner:
        return
    site = grid.site_at(state, area, area.num_joins)
    for slot in range(3):
        for way in range(SPOT_WAYS):
            rotation = grid.rotation_for(site, state.market[slot], way)
            draws = grid.spinners_made(site, state.market[slot], rotation & 3) * (rotation != NO_FIT)
            _raise_to(out.takes[slot], Outcome.MYSTERY_MEAT, YES * draws)


@inlined
def write_placements(state: Record, area: Record, out: Record) -> None:
    for rank in range(min(area.num_joins, JOIN_SLOTS)):
        _write_outcomes(state, area, rank, out)
    for slot in range(min(area.num_sites - area.num_joins, SPOTS_SHOWN) if area.num_cards else 0):
        site = grid.site_at(state, area, area.num_joins + slot)
        crowded = grid.crowded_sides(state, area, site)
        for way in range(SPOT_WAYS):
            rotation, row = grid.rotation_for(site, state.held, way), out.spots[slot, way]
            row[0] = fits = rotation != NO_FIT
            rotation &= 3  # NO_FIT is no index
            row[1] = fits * grid.spinners_made(site, state.held, rotation)
            row[2] = fits & (crowded & OPEN[state.held, rotation] != 0)


@inlined
def write_target(state: Record, target: int, row: Array) -> None:
    card = state.cards[target >> 2]
    sosig = state.sosigs[card.sosig]
    _write_summary(state, state.areas[card.owner], sosig.tally, sosig.path, row)


@kernel
def write_targets(state: Record, out: Record) -> None:
    targets = scratch(MAX_TARGETS, np.int32)
    for slot in range(min(list_targets(state, state.victim, targets), TARGETS_SHOWN)):
        write_target(state, targets[slot], out.targets[slot])
        if state.sabotage == BURN:
            card = state.cards[targets[slot] >> 2]
            out.target_harm[slot, 0] = burn_loss(state, card)
            out.target_harm[slot, 1] = 2 * grid.has_flavour(card, Flavour.MEATY)
