"""A turn of Sosig: take, place, claim, resolve Mystery Meat, and perhaps go again."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.rng import below
from snackzoo.envs.sosig.actions import (
    DRAW_BODY,
    DRAW_HEAD,
    FIRST_WAYS,
    JOIN_SLOTS,
    JOIN_WAYS,
    SPOT_WAYS,
    TAKE_HEAD,
    TARGET,
    VICTIM,
    actions_at,
    rank_and_way,
    victim_seat,
)
from snackzoo.envs.sosig.grid import add_site, joins_saucy, lay_card, rotation_for, site_at, spinners_made
from snackzoo.envs.sosig.orders import claim_orders, turn_up_order
from snackzoo.envs.sosig.pieces import FITS, FLAVOUR, MAX_TARGETS, NO_CARD, OUTLINE, Flavour
from snackzoo.envs.sosig.sabotage import list_targets, strike
from snackzoo.envs.sosig.scoring import update_scores
from snackzoo.envs.sosig.stacks import draw, draw_tile, shuffle, turns_left
from snackzoo.envs.sosig.state import Phase


@kernel
def deal(state: Record) -> None:
    shuffle(state)
    for slot in range(3):
        state.market[slot] = draw_tile(state, slot == TAKE_HEAD)
    for slot in range(2):
        turn_up_order(state, slot)
    state.award = state.awards[below(state, state.num_awards)]
    for seat in range(state.num_players):
        add_site(state, state.areas[seat], seat, 0, 0)
    state.num_sites = state.num_players
    state.held = NO_CARD
    state.acting = 1


@inlined
def _allow_sites(
    state: Record, area: Record, fits: Array, start: int, stop: int, ways: int, mask: Array
) -> None:
    first, _ = actions_at(area, start)
    for index in range(stop - start):
        site = site_at(state, area, start + index)
        for way in range(FIRST_WAYS):
            mask[first + ways * index + way] = fits[site.open, site.closed, way]


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    if state.phase == Phase.TAKE:
        for action in range(TAKE_HEAD, DRAW_BODY + 1):
            mask[action] = 1
    elif state.phase == Phase.PLACE:
        area, fits = state.areas[seat], FITS[OUTLINE[state.held]]
        best_joins = min(area.num_joins, JOIN_SLOTS)
        # In the order of their actions, since the ways that a site lacks spill over onto the next.
        _allow_sites(state, area, fits, 0, best_joins, JOIN_WAYS, mask)
        _allow_sites(state, area, fits, area.num_joins, area.num_sites, SPOT_WAYS, mask)
        _allow_sites(state, area, fits, best_joins, area.num_joins, SPOT_WAYS, mask)
    elif state.phase == Phase.VICTIM:
        for action in range(VICTIM, VICTIM + state.num_players - 1):
            mask[action] = state.victims >> victim_seat(state, action) & 1
    else:
        for slot in range(list_targets(state, state.victim, scratch(MAX_TARGETS, np.int32))):
            mask[TARGET + slot] = 1


@inlined
def _take(state: Record, action: int) -> None:
    state.held = draw_tile(state, action in (TAKE_HEAD, DRAW_HEAD))
    if action < DRAW_HEAD:
        state.held, state.market[action] = state.market[action], state.held
    state.phase = Phase.PLACE.value


@kernel
def _place(state: Record, seat: int, action: int) -> None:
    area, face = state.areas[seat], state.held
    rank, way = rank_and_way(area, action)
    site = site_at(state, area, rank)
    rotation = rotation_for(site, face, way)
    state.draws_owed = spinners_made(site, face, rotation)
    state.extra_turn = FLAVOUR[face] == Flavour.SAUCY and joins_saucy(state, site)
    state.held = NO_CARD
    lay_card(state, seat, rank, face, rotation)
    claim_orders(state, area)


@kernel
def _draw_mystery_meat(state: Record) -> None:
    """Draw what is owed, but stop at a chomp or a burn that has a target."""
    targets = scratch(MAX_TARGETS, np.int32)
    while state.draws_owed and state.mystery_meat.size:
        state.draws_owed -= 1
        card = draw(state.mystery_meat)
        if card > 0:
            state.areas[state.seat].points.bonus += card
            continue
        state.sabotage = card
        for victim in range(state.num_players):
            if victim != state.seat and list_targets(state, victim, targets):
                state.victims |= 1 << victim
        if state.victims:
            return
        state.sabotage = 0
    state.draws_owed = 0


@inlined
def _end_turn(state: Record) -> None:
    if turns_left(state) == 0:
        state.phase, state.acting = Phase.OVER.value, 0
    else:
        if not state.extra_turn:
            state.seat += 1
            if state.seat == state.num_players:
                state.seat = 0
                state.round += 1
        state.phase, state.acting = Phase.TAKE.value, 1 << state.seat
    state.extra_turn = False


@kernel
def step(state: Record, seat: int, action: int) -> None:
    if state.phase == Phase.TAKE:
        _take(state, action)
        return
    if state.phase == Phase.VICTIM:
        state.victim, state.phase = victim_seat(state, action), Phase.TARGET.value
        return
    if state.phase == Phase.PLACE:
        _place(state, seat, action)
    else:
        strike(state, action - TARGET)
        state.sabotage = state.victims = state.victim = 0

    if state.draws_owed:
        _draw_mystery_meat(state)
    update_scores(state)
    if state.sabotage:
        state.phase = Phase.VICTIM.value
    else:
        _end_turn(state)
