"""Sixteen values in one operation: how a batch turns what a game writes into its output arrays."""

from typing import Any

from llvmlite import ir
from numba import types

from snackzoo.envs.engine.kernel import CACHE_LINE, primitive
from snackzoo.envs.engine.memory import run_at

LANES = 16  # as many floats as fill a cache line


def _take_lanes(builder: Any, pointer: Any) -> Any:
    """Load, and leave zeros behind."""
    values = builder.load(pointer, align=1)
    builder.store(ir.Constant(values.type, None), pointer, align=1)
    return values


@primitive
def scale_lanes(
    typing_context: Any, counts: Any, floats: Any, index: Any, multipliers: Any, column: Any, bypass: Any
) -> Any:
    """Move `counts[index:]`, times `multipliers[column:]`, into `floats[index:]`, which starts a cache line.

    With `bypass` the floats go straight to memory, which spares reading the line that they replace.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        whole = _take_lanes(builder, run_at(context, builder, counts, args[0], args[2], LANES))
        factors = builder.load(run_at(context, builder, multipliers, args[3], args[4], LANES), align=1)
        scaled = builder.fmul(builder.sitofp(whole, factors.type), factors)
        target = run_at(context, builder, floats, args[1], args[2], LANES)
        with builder.if_else(args[5]) as (bypassing, cached):
            with bypassing:
                store = builder.store(scaled, target, align=CACHE_LINE)
                store.set_metadata("nontemporal", builder.module.add_metadata([ir.IntType(32)(1)]))
            with cached:
                builder.store(scaled, target, align=1)

    return types.none(counts, floats, types.int64, multipliers, types.int64, types.boolean), emit


@primitive
def pack_lanes(typing_context: Any, flags: Any, index: Any) -> Any:
    """A bit for each of `flags[index:]` that is set. They are zero afterwards."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = _take_lanes(builder, run_at(context, builder, flags, args[0], args[1], LANES))
        are_set = builder.icmp_unsigned("!=", values, ir.Constant(values.type, None))
        return builder.bitcast(are_set, ir.IntType(LANES))

    return types.uint16(flags, types.int64), emit
