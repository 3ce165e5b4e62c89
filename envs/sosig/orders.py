"""Which Sosigs meet an order, and the claiming of orders."""

from snackzoo.envs.engine.kernel import Record, inlined, kernel
from snackzoo.envs.sosig.pieces import MAX_SHAPE
from snackzoo.envs.sosig.sosigs import BACKWARDS, LEFT_FIRST, Count, bodies, count
from snackzoo.envs.sosig.stacks import draw, remove
from snackzoo.envs.sosig.state import NO_ORDER

NEVER = 99
NO_CLAIM = -1


@inlined
def cards_missing(order: Record, tally: int, path: int) -> int:
    """How many more cards a Sosig needs to meet an order, or NEVER.

    A headless Sosig is on its way to a shape only if a head on one of its ends would begin that shape.
    """
    # & and | in place of `and` and `or`: no branch here could be predicted.
    length, wanted, heads = bodies(tally), order.length - 2, count(tally, Count.HEADS)
    can_grow = (heads < 2) & (count(tally, Count.SPOILT) == 0)
    fits = (length == wanted) & (heads == 2) | (length <= wanted) & can_grow
    one_way = LEFT_FIRST[path]
    other_way = LEFT_FIRST[BACKWARDS[path]] if heads == 0 else one_way
    so_far = (1 << 2 * min(length, MAX_SHAPE)) - 1
    first, second = order.from_heads[0] & so_far, order.from_heads[1] & so_far
    on_course = (one_way == first) | (one_way == second) | (other_way == first) | (other_way == second)
    return order.length - count(tally, Count.LENGTH) if fits & ((order.path == 0) | on_course) else NEVER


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
