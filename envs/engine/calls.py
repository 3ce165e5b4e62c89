"""How generic compiled code calls a game without knowing its types: through a table of addresses.

`rules` is that table, an int64 vector. `state` is any game's state, typed as its header alone.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Array, Record, inlined, popcount, primitive, raw_scratch, standalone
from snackzoo.envs.engine.memory import clear, copy_bytes, floats_at, prefetch, record_over
from snackzoo.envs.engine.rng import DICE, below, mix
from snackzoo.envs.engine.state import HEADER

MAX_ACTIONS = 1024
MAX_OBSERVATION = 4096
MAX_STATE = 65_536  # bytes, in a game with events

_CACHED_BYTES = 1 << 20  # of tables, below which prefetching costs more than it saves
_RUN = 16  # actions that are looked at together

INT, SEED = types.int64, types.uint64
MASK = types.int8[::1]
DOUBLES = types.float64[::1]
STORY = types.int16[::1]
RULES = types.int64[::1]
STATES = types.uint8[:, ::1]
DICE_TYPE = numba.from_dtype(DICE)
_HEADER_TYPE = numba.from_dtype(HEADER)


class Slot(IntEnum):
    DEAL = 0
    LEGAL = 1
    STEP = 2
    OBSERVE = 3
    REDRAW = 4
    BLANK_STATE = 5
    MULTIPLIERS = 6
    STATE_SIZE = 7
    BUSY_BYTES = 8
    NUM_ACTIONS = 9
    OBSERVATION_SIZE = 10  # without the history
    NARRATE = 11


def address_of(function: Callable[..., Any], *arguments: Any, returns: Any = types.none) -> int:
    """Compile a kernel for `invoke`. Arguments are dtypes of records, or Numba types such as INT and MASK."""
    dispatcher = standalone(function)
    argument_types = tuple(numba.from_dtype(a) if isinstance(a, np.dtype) else a for a in arguments)
    if argument_types not in dispatcher.overloads:
        dispatcher.compile(returns(*argument_types))
    compiled = dispatcher.overloads[argument_types]
    if compiled.signature.return_type != returns:
        raise TypeError(f"{function.__name__} must return {returns}, not {compiled.signature.return_type}")
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@primitive
def invoke(typing_context: Any, address: Any, *arguments: Any) -> Any:
    """Call the kernel at an address, and give its int64 result, if it has one. Errors pass through.

    Integers go as int64 and records as pointers. Nothing checks them against the kernel's signature.
    """
    passed = [types.int64 if isinstance(a, types.Integer | types.IntEnumMember) else a for a in arguments]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = zip(cgutils.unpack_tuple(builder, args[1]), arguments, passed, strict=True)
        values = [context.cast(builder, value, old, new) for value, old, new in given]
        convention = context.call_conv
        callee = builder.inttoptr(args[0], ir.PointerType(convention.get_function_type(types.int64, passed)))
        status, result = convention.call_function(builder, callee, types.int64, passed, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, types.StarArgTuple(arguments)), emit


@primitive
def as_state(typing_context: Any, vector: Any) -> Any:
    """The state that lies in a vector's memory."""
    return record_over(_HEADER_TYPE, vector)


@primitive
def as_dice(typing_context: Any, vector: Any) -> Any:
    """Dice in a uint64 vector's memory: `as_dice(scratch(1, np.uint64))`."""
    return record_over(DICE_TYPE, vector)


@inlined
def state_at(states: Array, row: int) -> Record:
    return as_state(states[row])


@inlined
def expect(rules: Array, states: Array, row: int) -> None:
    """Start to load a table that will soon be needed: a large batch does not fit in the cache."""
    if states.size > _CACHED_BYTES:
        prefetch(states[row][: rules[Slot.BUSY_BYTES.value]])


@inlined
def listed_state(rules: Array, states: Array, rows: Array, index: int) -> Record:
    """The table of `rows[index]`, in a loop that goes on to the next."""
    expect(rules, states, rows[min(index + 1, len(rows) - 1)])
    return state_at(states, rows[index])


@inlined
def copy_state(rules: Array, target: Record, source: Record) -> None:
    copy_bytes(target, source, rules[Slot.STATE_SIZE.value])


@inlined
def deal(rules: Array, state: Record, seed: Any) -> None:
    copy_bytes(state, rules[Slot.BLANK_STATE.value], rules[Slot.STATE_SIZE.value])
    state.rng = mix(seed, 0)
    invoke(rules[Slot.DEAL.value], state)


@inlined
def mark_legal(rules: Array, state: Record, seat: int, mask: Array) -> None:
    """Set a seat's actions in a zeroed mask of the game's length. A waiting seat may only pass."""
    if seat >= 0 and state.acting >> seat & 1:
        invoke(rules[Slot.LEGAL.value], state, seat, mask)
    else:
        mask[len(mask) - 1] = 1


@inlined
def legal(rules: Array, state: Record, seat: int, mask: Array) -> None:
    clear(mask)
    mark_legal(rules, state, seat, mask)


@inlined
def allows(rules: Array, state: Record, seat: int, action: int) -> bool:
    """Whether this is a move that `step` may play, which a pass is not."""
    mask = raw_scratch(MAX_ACTIONS, np.int8)[: rules[Slot.NUM_ACTIONS.value]]
    legal(rules, state, seat, mask)
    return 0 <= action < len(mask) - 1 and mask[action] != 0


@inlined
def step(rules: Array, state: Record, seat: int, action: int) -> None:
    invoke(rules[Slot.STEP.value], state, seat, action)


@inlined
def count_observed(rules: Array, state: Record, seat: int, counts: Array) -> None:
    """Write a seat's unscaled observation at the start of a zeroed int16 vector."""
    invoke(rules[Slot.OBSERVE.value], state, seat, as_state(counts))


@inlined
def observe(rules: Array, state: Record, seat: int, counts: Array) -> None:
    """As `count_observed`, in a vector of MAX_OBSERVATION that may hold anything."""
    clear(counts[: rules[Slot.OBSERVATION_SIZE.value]])
    count_observed(rules, state, seat, counts)


@inlined
def observe_scaled(rules: Array, state: Record, seat: int, counts: Array, observation: Array) -> None:
    observe(rules, state, seat, counts)
    multipliers = floats_at(rules[Slot.MULTIPLIERS.value], rules[Slot.OBSERVATION_SIZE.value])
    for index in range(len(multipliers)):
        observation[index] = np.float32(counts[index]) * multipliers[index]


@inlined
def redraw(rules: Array, state: Record, seat: int, seed: Any) -> None:
    state.rng = mix(seed, 1)
    invoke(rules[Slot.REDRAW.value], state, seat)


@inlined
def count_legal(mask: Array) -> int:
    choices = np.int16(0)
    for action in range(len(mask)):
        choices = np.int16(choices + mask[action])
    return int(choices)


@inlined
def nth_action(mask: Array, skip: int) -> int:
    """The legal action that has `skip` others before it."""
    start = 0
    while start + _RUN <= len(mask):
        legal = held_bits(mask[start:], _RUN)
        if popcount(legal) > skip:
            break
        skip, start = skip - popcount(legal), start + _RUN
    action = start
    for index in range(start, min(start + _RUN, len(mask))):
        skip -= mask[index]
        action += skip >= 0
    return min(action, len(mask) - 1)


@inlined
def random_action(mask: Array, holder: Record) -> int:
    """Any action of a mask, each as likely."""
    return nth_action(mask, below(holder, count_legal(mask)))
