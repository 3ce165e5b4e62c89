"""Which Sosigs meet an order, and the claiming of orders."""

from snackzoo.envs.engine.kernel import Record, inlined, kernel
from snackzoo.envs.sosig.sosigs import BACKWARDS, Count, bodies, count, is_complete, mirrored
from snackzoo.envs.sosig.stacks import draw, remove
from snackzoo.envs.sosig.state import NO_ORDER

NEVER = 99
NO_CLAIM = -1


@inlined
def _begins(order: Record, path: int, length: int) -> bool:
    """Whether a path of so many bodies is how the shape begins, from either head, as it is or mirrored."""
    bits = (1 << 2 * length) - 1
    forwards, backwards, mirror = order.path & bits, order.backwards & bits, mirrored(path)
    return bool((path == forwards) | (path == backwards) | (mirror == forwards) | (mirror == backwards))


@inlined
def cards_missing(order: Record, tally: int, path: int) -> int:
    """How many more cards a Sosig needs to meet an order, or NEVER.

    A headless Sosig is on its way to a shape only if a head on one of its ends would begin that shape.
    """
    length, wanted = bodies(tally), order.length - 2
    if length > wanted or count(tally, Count.SPOILT) or (is_complete(tally) and length < wanted):
        return NEVER
    if order.path and not _begins(order, path, length):
        if count(tally, Count.HEADS) or not _begins(order, BACKWARDS[path], length):
            return NEVER
    return int(order.length - count(tally, Count.LENGTH))


@inlined
def face_up_order(state: Record, slot: int) -> Record:
    return state.order_kinds[state.orders[slot]]


@kernel
def order_to_claim(state: Record, tally: int, path: int) -> int:
    """Which face-up order a Sosig takes: the one worth more, then a shape before a length, then the first."""
    chosen, best = NO_CLAIM, -1
    for slot in range(2):
        order = face_up_order(state, slot)
        appeal = 2 * order.points + (order.path != 0)
        if appeal > best and cards_missing(order, tally, path) == 0:
            chosen, best = slot, appeal
    return chosen


@inlined
def turn_up_order(state: Record, slot: int) -> None:
    state.orders[slot] = draw(state.order_stack) if state.order_stack.size else NO_ORDER


@kernel
def claim_orders(state: Record, area: Record) -> None:
    place = 0
    while place < area.num_waiting:
        sosig = state.sosigs[area.waiting[place]]
        slot = order_to_claim(state, sosig.tally, sosig.path)
        if slot == NO_CLAIM and not state.claim_on_completion:
            place += 1
            continue
        area.num_waiting = remove(area.waiting, area.num_waiting, place)
        if slot != NO_CLAIM:
            order = face_up_order(state, slot)
            sosig.order = state.orders[slot]
            area.points.orders += order.points
            state.draws_owed += order.mystery
            turn_up_order(state, slot)
            place = 0  # an older Sosig may meet the new order
