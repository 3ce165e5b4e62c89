"""A play area's grid, kept as its cards and the sorted list of empty cells around them: its sites."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit, popcount, scratch
from snackzoo.envs.sosig import pieces
from snackzoo.envs.sosig.pieces import MAX_AREA_SITES, Flavour
from snackzoo.envs.sosig.scoring import award_with, count_sosig
from snackzoo.envs.sosig.sosigs import Count, count, is_complete, joined, sosigs_at


@inlined
def site_at(state: Record, area: Record, rank: int) -> Record:
    return state.sites[area.sites[rank]]


@inlined
def rotation_for(site: Record, face: int, way: int) -> int:
    """How a card is turned when it is laid on a site in one of its ways, or NO_FIT."""
    return int(pieces.ROTATION[pieces.OUTLINE[face], site.open, site.closed, way])


@inlined
def spinners_made(site: Record, face: int, rotation: int) -> int:
    return int(popcount(site.spinner & pieces.SPINNER[face, rotation]))


@inlined
def has_flavour(card: Record, flavour: Flavour) -> bool:
    return bool((pieces.FLAVOUR[card.face] == flavour.value) & (card.burnt == 0))


@inlined
def joins_saucy(state: Record, site: Record) -> bool:
    sides = site.open
    saucy = False
    while sides:
        saucy |= has_flavour(state.cards[site.neighbour[lowest_bit(sides)]], Flavour.SAUCY)
        sides &= sides - 1
    return saucy


@inlined
def tally_at(state: Record, site: Record) -> int:
    """The sum of the Sosigs that a card on this site would join."""
    first, second = sosigs_at(state, site)
    tally: int = state.sosigs[first].tally if first >= 0 else 0
    if second >= 0:
        tally += state.sosigs[second].tally
    return tally


@inlined
def _side_towards(cell: Record, other: Record) -> int:
    """The bit of the side that a cell shares with another, or 0."""
    east, north = other.x - cell.x, other.y - cell.y
    along_x, along_y = north == 0, east == 0
    north_east = (along_y & (north == 1)) + 2 * (along_x & (east == 1))
    return int(north_east + 4 * (along_y & (north == -1)) + 8 * (along_x & (east == -1)))


@kernel
def crowded_sides(state: Record, area: Record, site: Record) -> int:
    """The sides of a site that lead to a cell which an end faces. No head fits where two ends meet."""
    sides = 0
    for rank in range(area.num_joins):
        sides |= _side_towards(site, site_at(state, area, rank))
    return sides


@inlined
def insert_sorted(keys: Array, size: int, key: int) -> None:
    while size > 0 and keys[size - 1] > key:
        keys[size] = keys[size - 1]
        size -= 1
    keys[size] = key


@inlined
def _precedence(state: Record, site: Record) -> int:
    """Lower comes first. Each consideration has bits of its own, above those that matter less."""
    if not site.open:
        return int(1 << 17 | (4 - popcount(site.spinner)) << 3 | popcount(site.closed))
    tally = tally_at(state, site)
    hopeless = (count(tally, Count.SPOILT) > 0) | (popcount(site.open) > 2)
    headless = count(tally, Count.HEADS) == 0
    oldest, _ = sosigs_at(state, site)
    return int(hopeless << 16 | headless << 15 | (127 - count(tally, Count.LENGTH)) << 8 | oldest)


@kernel
def sort_sites(state: Record, area: Record) -> None:
    """Joins first: those that can be completed, have a head, are longest, are oldest.

    Then the rest: those that most spinner halves face, then those with fewest neighbours.
    """
    keys = scratch(MAX_AREA_SITES, np.int32)
    joins = 0
    for rank in range(area.num_sites):
        site = site_at(state, area, rank)
        insert_sorted(keys, rank, _precedence(state, site) << 8 | area.sites[rank])
        joins += site.open != 0
    for rank in range(area.num_sites):
        area.sites[rank] = keys[rank] & 255
    area.num_joins = joins


@inlined
def add_site(state: Record, area: Record, index: int, x: int, y: int) -> Record:
    area.sites[area.num_sites] = index
    area.num_sites += 1
    site = state.sites[index]
    site.x, site.y = x, y
    site.open = site.closed = site.spinner = 0
    return site


@inlined
def _show_card(state: Record, number: int, side: int, site: Record) -> None:
    """Tell the site on one side of a card what it now borders."""
    card, facing = state.cards[number], side ^ 2
    is_open = pieces.OPEN[card.face, card.rotation] >> side & 1
    site.open |= is_open << facing
    site.closed |= (1 - is_open) << facing
    site.spinner |= (pieces.SPINNER[card.face, card.rotation] >> side & 1) << facing
    site.neighbour[facing] = number


@kernel
def _fill_site(state: Record, area: Record, rank: int, number: int) -> None:
    """Take a site off the list, now that a card lies on it, and list the empty cells around it."""
    card, vacant = state.cards[number], area.sites[rank]
    known = np.int64(state.sites[vacant].open | state.sites[vacant].closed)
    kept = 0
    for old in range(area.num_sites):
        site = site_at(state, area, old)
        shared = _side_towards(card, site)
        if shared:
            _show_card(state, number, lowest_bit(shared), site)
            known |= shared
        area.sites[kept] = area.sites[old]
        kept += old != rank
    area.sites[kept], area.num_sites = 0, kept

    for side in range(4):
        if not known >> side & 1:
            if vacant < 0:
                vacant = state.num_sites
                state.num_sites += 1
            site = add_site(state, area, vacant, card.x + pieces.STEP_X[side], card.y + pieces.STEP_Y[side])
            _show_card(state, number, side, site)
            vacant = -1


@kernel
def _join_sosigs(state: Record, area: Record, site: Record, face: int, rotation: int) -> int:
    """Make one Sosig of the next card and all that it joins, and give its number."""
    tally, path, start, finish = joined(state, site, face, rotation)
    number, other = sosigs_at(state, site)
    if other >= 0:
        number, other = min(number, other), max(number, other)
        count_sosig(state, area, state.sosigs[other].tally, -1)
        for index in range(other, state.num_cards):
            if state.cards[index].sosig == other:
                state.cards[index].sosig = number
        state.sosigs[other].tally = 0
    elif number < 0:
        number = state.num_cards

    sosig = state.sosigs[number]
    count_sosig(state, area, sosig.tally, -1)
    count_sosig(state, area, tally, 1)
    sosig.tally, sosig.path, sosig.start, sosig.finish = tally, path, start, finish
    if is_complete(tally):
        area.award = award_with(state, area, tally)
        area.waiting[area.num_waiting] = number
        area.num_waiting += 1
    return number


@inlined
def lay_card(state: Record, seat: int, rank: int, face: int, rotation: int) -> None:
    area, card = state.areas[seat], state.cards[state.num_cards]
    site = site_at(state, area, rank)
    card.x, card.y, card.owner, card.face, card.rotation = site.x, site.y, seat, face, rotation
    card.sosig = _join_sosigs(state, area, site, face, rotation)
    _fill_site(state, area, rank, state.num_cards)
    state.num_cards += 1
    area.num_cards += 1
    sort_sites(state, area)
