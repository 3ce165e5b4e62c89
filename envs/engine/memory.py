"""Raw memory from compiled code: views of it, copies, and hints to the processor's cache."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from snackzoo.envs.engine.kernel import CACHE_LINE, Array, inlined, primitive, vector_over

FLOATS = types.float32[::1]


def data_of(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """Emit the pointer to an array's first item."""
    return context.make_array(array_type)(context, builder, array).data


def run_at(context: Any, builder: Any, vector_type: Any, vector: Any, start: Any, length: int) -> Any:
    """Emit a pointer to `vector[start:start + length]` as one value, under the usual bounds checks."""
    array = context.make_array(vector_type)(context, builder, vector)
    if context.enable_boundscheck:
        for index in (start, builder.add(start, start.type(length - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    run = ir.VectorType(context.get_data_type(vector_type.dtype), length)
    return builder.bitcast(builder.gep(array.data, [start]), run.as_pointer())


def record_over(record_type: Any, vector: Any) -> Any:
    """The signature and the code of a primitive that views a vector's memory as a record."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(
            data_of(context, builder, vector, args[0]), context.get_value_type(record_type)
        )

    return record_type(vector), emit


@primitive
def floats_at(typing_context: Any, address: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return vector_over(context, builder, FLOATS, builder.inttoptr(args[0], cgutils.voidptr_t), args[1])

    return FLOATS(types.int64, types.int64), emit


@primitive
def flat(typing_context: Any, matrix: Any) -> Any:
    """A contiguous matrix as one vector."""
    vector_type = types.Array(matrix.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(matrix)(context, builder, args[0])
        return vector_over(context, builder, vector_type, array.data, array.nitems)

    return (vector_type(matrix), emit) if matrix.layout == "C" else None


@primitive
def copy_bytes(typing_context: Any, target: Any, source: Any, size: Any) -> Any:
    """Copy into a record, from a record or an address."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to_pointer = builder.bitcast if isinstance(source, types.Record) else builder.inttoptr
        cgutils.raw_memcpy(builder, args[0], to_pointer(args[1], cgutils.voidptr_t), args[2], 1)

    return types.none(target, source, types.int64), emit


@inlined
def clear(vector: Array) -> None:
    for index in range(len(vector)):
        vector[index] = 0


@inlined
def copy(target: Array, source: Array) -> None:
    for index in range(len(target)):
        target[index] = source[index]


@primitive
def prefetch_line(typing_context: Any, vector: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read_into_level_two = [cgutils.int32_t(0), cgutils.int32_t(2), cgutils.int32_t(1)]
        line = builder.gep(data_of(context, builder, vector, args[0]), [args[1]])
        builder.call(function, [builder.bitcast(line, cgutils.voidptr_t), *read_into_level_two])

    return types.none(vector, types.int64), emit


@inlined
def prefetch(vector: Array) -> None:
    """Start to load a vector that will soon be needed."""
    for offset in range(0, len(vector), CACHE_LINE // vector.itemsize):
        prefetch_line(vector, offset)
