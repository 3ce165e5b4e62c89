"""The score as it would be if the game ended now, kept line by line as Sosigs change."""

from snackzoo.envs.engine.kernel import Record, inlined, kernel
from snackzoo.envs.sosig.pieces import Award
from snackzoo.envs.sosig.sosigs import Count, bodies, count, flavoured

UNFINISHED = -2
MOST_MEATY, SECOND_MEATY = 4, 2


@inlined
def is_kept(tally: int) -> bool:
    """Single cards and headless Sosigs are discarded before scoring."""
    return (count(tally, Count.LENGTH) > 1) & (count(tally, Count.HEADS) > 0)


@inlined
def own_lines(state: Record, tally: int) -> tuple[int, int, int]:
    """What a Sosig that is kept scores by itself: for its cards, for spice, and for being unfinished."""
    spicy = count(tally, Count.SPICY)
    cards = count(tally, Count.MEATY) + count(tally, Count.PASTRY) + count(tally, Count.SAUCY) + spicy
    spice = 0 if spicy < 2 else 1 if state.spicy_per_sosig else spicy
    return cards, spice, UNFINISHED * (2 - count(tally, Count.HEADS))


@inlined
def own_points(state: Record, tally: int) -> int:
    cards, spice, unfinished = own_lines(state, tally)
    return (cards + spice + unfinished) * is_kept(tally)


@kernel
def count_sosig(state: Record, area: Record, tally: int, sign: int) -> None:
    """Add a Sosig to its owner's totals, or with a sign of -1 take it out."""
    if is_kept(tally):
        cards, spice, unfinished = own_lines(state, tally)
        area.points.cards += sign * cards
        area.points.spicy += sign * spice
        area.points.unfinished += sign * unfinished
        area.meaty += sign * count(tally, Count.MEATY)


@kernel
def award_with(state: Record, area: Record, tally: int) -> int:
    """An area's measure for the award, if this Sosig were added to its complete ones."""
    kind: int = state.award.kind
    so_far: int = area.award
    if kind <= Award.SPICY:
        return so_far + flavoured(tally, kind)
    if kind == Award.BENDS:
        return so_far + count(tally, Count.BENDS)
    if kind == Award.STRAIGHTS:
        return so_far + bodies(tally) - count(tally, Count.BENDS)
    if kind == Award.LONGEST:
        return max(so_far, count(tally, Count.LENGTH))
    if kind == Award.SOSIGS:
        return so_far + 1
    flavours = 0
    for flavour in range(4):
        flavours += flavoured(tally, flavour) > 0
    return max(so_far, flavours)


@kernel
def update_scores(state: Record) -> None:
    """Settle the two lines that depend on the other players, and add up."""
    most = second = leaders = best = 0
    for seat in range(state.num_players):
        meaty = state.areas[seat].meaty
        if meaty > most:
            most, second, leaders = meaty, most, 1
        elif meaty == most:
            leaders += 1
        else:
            second = max(second, meaty)
        best = max(best, state.areas[seat].award)

    for seat in range(state.num_players):
        area = state.areas[seat]
        points = area.points
        points.meaty = points.award = 0
        if area.meaty > 0 and area.meaty == most:
            points.meaty = MOST_MEATY
        elif area.meaty > 0 and area.meaty == second and leaders == 1:
            points.meaty = SECOND_MEATY
        if area.award < state.award.minimum:
            points.award = -state.award.penalty
        elif area.award == best:
            points.award = state.award.prize
        built = points.cards + points.spicy + points.meaty + points.unfinished
        state.scores[seat] = built + points.orders + points.bonus + points.award
