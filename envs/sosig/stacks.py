"""The face-down stacks: all that is hidden in Sosig."""

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.rng import below, next_bits
from snackzoo.envs.sosig.pieces import FLAVOUR, SHAPE


@inlined
def remove(items: Array, size: int, place: int) -> int:
    """Close the gap in a list, and give its new size."""
    for later in range(place + 1, size):
        items[later - 1] = items[later]
    items[size - 1] = 0
    return size - 1


@kernel
def draw(stack: Record) -> int:
    place = below(stack, stack.size)
    card = stack.cards[place]
    stack.size = remove(stack.cards, stack.size, place)
    return int(card)


@inlined
def draw_tile(state: Record, head: bool) -> int:
    face = draw(state.heads) if head else draw(state.bodies)
    state.unseen[SHAPE[face], FLAVOUR[face]] -= 1
    return face


@inlined
def turns_left(state: Record) -> int:
    """The fewest turns in which the players could end the game, after any that is under way."""
    return int(min(state.heads.size, state.bodies.size))


@kernel
def shuffle(state: Record) -> None:
    state.heads.rng = next_bits(state)
    state.bodies.rng = next_bits(state)
    state.order_stack.rng = next_bits(state)
    state.mystery_meat.rng = next_bits(state)


@kernel
def redraw(state: Record, seat: int) -> None:
    """Every seat knows the same: which cards are left in each stack, but not their order."""
    shuffle(state)
