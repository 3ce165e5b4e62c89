"""Chomps and burns. A target is 4 × a card's number, plus the side if it is to be chomped."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.sosig.grid import has_flavour, insert_sorted, site_at, sort_sites
from snackzoo.envs.sosig.pieces import CHOMP, FLAVOUR, MAX_TARGETS, SHAPE, Flavour, Shape
from snackzoo.envs.sosig.scoring import count_sosig, own_points
from snackzoo.envs.sosig.sosigs import SPOILT, Count, count, end_at, is_complete

_TARGET_BITS = 9


@inlined
def _when_burnt(tally: int, card: Record) -> int:
    return int(tally - (1 << 8 * FLAVOUR[card.face]))


@inlined
def burn_loss(state: Record, card: Record) -> int:
    """The points that a card's own Sosig loses at once if it is burnt."""
    tally = state.sosigs[card.sosig].tally
    return own_points(state, tally) - own_points(state, _when_burnt(tally, card))


@kernel
def list_targets(state: Record, victim: int, targets: Array) -> int:
    """Write what the sabotage in hand could hit, and say how many there are.

    Ends come in the order of the victim's joins. Bodies come by the points lost, then meaty ones first, then
    by the length of their Sosig, then oldest first.
    """
    area, size = state.areas[victim], 0
    if state.sabotage == CHOMP:
        for rank in range(area.num_joins):
            site = site_at(state, area, rank)
            for side in range(4):
                card = state.cards[site.neighbour[side]]
                if site.open >> side & 1 and not has_flavour(card, Flavour.PASTRY):
                    targets[size] = end_at(site, side)
                    size += 1
        return size

    for number in range(state.num_cards):
        card = state.cards[number]
        if card.owner != victim or SHAPE[card.face] == Shape.HEAD or card.burnt:
            continue
        tally = state.sosigs[card.sosig].tally
        if not is_complete(tally) and not has_flavour(card, Flavour.PASTRY):
            harm = burn_loss(state, card) << 8 | has_flavour(card, Flavour.MEATY) << 7
            insert_sorted(targets, size, -(harm | count(tally, Count.LENGTH)) << _TARGET_BITS | 4 * number)
            size += 1
    for slot in range(size):
        targets[slot] &= (1 << _TARGET_BITS) - 1
    return size


@inlined
def chomp(state: Record, card: Record, target: int) -> None:
    area, facing = state.areas[card.owner], target & 3 ^ 2
    card.chomped |= 1 << (target & 3)
    state.sosigs[card.sosig].tally += SPOILT
    for rank in range(area.num_joins):
        site = site_at(state, area, rank)
        if site.open >> facing & 1 and end_at(site, facing) == target:
            site.open ^= 1 << facing
            site.closed |= 1 << facing
    sort_sites(state, area)


@inlined
def burn(state: Record, card: Record) -> None:
    area, sosig = state.areas[card.owner], state.sosigs[card.sosig]
    count_sosig(state, area, sosig.tally, -1)
    card.burnt = True
    sosig.tally = _when_burnt(sosig.tally, card)
    count_sosig(state, area, sosig.tally, 1)


@kernel
def strike(state: Record, slot: int) -> None:
    targets = scratch(MAX_TARGETS, np.int32)
    list_targets(state, state.victim, targets)
    card = state.cards[targets[slot] >> 2]
    if state.sabotage == CHOMP:
        chomp(state, card, targets[slot])
    else:
        burn(state, card)
