"""Whole rows of counts in one machine instruction. Numba would unroll such short loops a byte at a time."""

from typing import Any

from llvmlite import ir
from numba import types

from snackzoo.envs.engine.kernel import primitive
from snackzoo.envs.engine.memory import run_at

_START = ir.IntType(64)(0)


def _row_operation(operation: str | None) -> Any:
    def typer(typing_context: Any, target: Any, source: Any, length: Any) -> Any:
        if not isinstance(length, types.IntegerLiteral):
            return None

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            pointer = run_at(context, builder, target, args[0], _START, length.literal_value)
            counts = builder.load(
                run_at(context, builder, source, args[1], _START, length.literal_value), align=1
            )
            counts = builder.sext(counts, pointer.type.pointee)
            if operation:
                counts = getattr(builder, operation)(builder.load(pointer, align=1), counts)
            builder.store(counts, pointer, align=1)

        return types.none(target, source, length), emit

    return primitive(typer)


copy_counts = _row_operation(None)
"""`copy_counts(target, source, N)`: `target[:N] = source[:N]`, for a constant N and a target no narrower."""
add_counts = _row_operation("add")
subtract_counts = _row_operation("sub")


@primitive
def held_bits(typing_context: Any, counts: Any, length: Any) -> Any:
    """`held_bits(counts, N)`: a bit for each of the first N counts that is above zero."""
    if not isinstance(length, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row = builder.load(run_at(context, builder, counts, args[0], _START, length.literal_value), align=1)
        held = builder.icmp_signed(">", row, ir.Constant(row.type, None))
        return builder.zext(builder.bitcast(held, ir.IntType(length.literal_value)), ir.IntType(64))

    return types.int64(counts, length), emit
