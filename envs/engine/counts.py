"""Whole rows of counts. With a constant length, each of these becomes a few vector instructions."""

from typing import Any

from llvmlite import ir
from numba import types

from snackzoo.envs.engine.kernel import Array, inlined, primitive
from snackzoo.envs.engine.memory import run_at


@inlined
def copy_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] = source[index]


@inlined
def add_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] += source[index]


@inlined
def subtract_counts(target: Array, source: Array, length: int) -> None:
    for index in range(length):
        target[index] -= source[index]


@primitive
def held_bits(typing_context: Any, counts: Any, length: Any) -> Any:
    """`held_bits(counts, N)`: a bit for each of the first N counts that is above zero."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        run = run_at(context, builder, counts, args[0], ir.IntType(64)(0), length.literal_value)
        row = builder.load(run, align=1)
        held = builder.icmp_signed(">", row, ir.Constant(row.type, None))
        return builder.zext(builder.bitcast(held, ir.IntType(length.literal_value)), ir.IntType(64))

    return types.int64(counts, length), emit
