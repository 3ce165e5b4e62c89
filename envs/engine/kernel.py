"""The decorators that compile rules, and the few primitives that compiled code needs."""

import functools
import gc
import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

from numba import typeof, types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numba.np import arrayobj

from snackzoo.envs.engine.cache import KernelCache
from snackzoo.envs.engine.pipeline import LinkOnly, Whole

# Numba types these when it compiles; the names are for the reader.
Record: TypeAlias = Any
Array: TypeAlias = Any

CACHE_LINE = 64

Function = TypeVar("Function", bound=Callable[..., Any])

# With no reference counts, a view of a record's field costs nothing. The price is that nothing may allocate.
_OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _widened(argument: Any) -> Any:
    plain = types.unliteral(argument)
    return types.int64 if isinstance(plain, types.Integer) and plain.bitwidth < 64 else plain


class _Entry(CPUDispatcher):  # type: ignore[misc]
    def compile(self, signature: Any) -> Any:
        """The compiler makes so many objects that Python's collector would take a tenth of its time."""
        with global_compiler_lock:
            thresholds = gc.get_threshold()
            gc.set_threshold(100_000)
            try:
                return super().compile(signature)
            finally:
                gc.set_threshold(*thresholds)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile one copy for all integers, where Numba would make one for each width and constant."""
        signature, arguments = self._compiler.fold_argument_types(args, kws)
        widened = tuple(_widened(argument) for argument in arguments)
        template, *_ = super().get_call_template(widened, {})
        # Offer this signature alone, or Numba may settle for the copy made for a similar record.
        template.cases = [case for case in template.cases if case.args == widened] or template.cases
        return template, signature, arguments, {}

    def __reduce__(self) -> Any:
        """By name where another process can import it. Numba's own pickle loses the pipeline and cache."""
        module = sys.modules.get(self.__module__)
        if self.__module__ != "__main__" and getattr(module, self.__name__, None) is self:
            return self.__name__
        return functools.partial(_linked if isinstance(self, _Kernel) else _cached, **self.targetoptions), (
            self.py_func,
        )


class _Kernel(_Entry):
    def __call__(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError(f"{self.py_func.__name__} is a @kernel: only compiled code can call it. Use @entry.")


def _linked(function: Function, **options: bool) -> Function:
    settings = {**_OPTIONS, "no_cpython_wrapper": True, **options}
    return cast(Function, _Kernel(function, targetoptions=settings, pipeline_class=LinkOnly))


def _cached(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = _Entry(function, targetoptions={**_OPTIONS, **options}, pipeline_class=Whole)
    dispatcher._cache = KernelCache(function)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return _linked(function)


def inlined(function: Function) -> Function:
    """A kernel that is always copied into its callers."""
    return _linked(function, forceinline=True)


def entry(function: Function) -> Function:
    """Compile a function that Python calls too, and keep it in the cache."""
    return cast(Function, _cached(function))


def brief_entry(function: Function) -> Function:
    """An entry that is over too soon for releasing the interpreter's lock to pay."""
    return cast(Function, _cached(function, nogil=False))


def unchecked(function: Any, *argument_types: Any) -> Callable[..., Any]:
    """An entry's code for these Numba types. Its arguments must have them: it does not look."""
    return cast(Callable[..., Any], function.compile(argument_types))


def as_first_called(function: Any) -> Callable[..., Any]:
    """An entry, `unchecked` for the types of its first call. Looking them up costs more than a few tables."""
    code: list[Callable[..., Any]] = []

    def call(*arguments: Any) -> Any:
        if not code:
            code.append(unchecked(function, *map(typeof, arguments)))
        return code[0](*arguments)

    return call


@functools.cache
def standalone(function: Any) -> Any:
    """A kernel as machine code of its own, which has an address and is kept in the cache."""
    return _cached(function.py_func, no_cpython_wrapper=True)


def primitive(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation by the LLVM code that it emits."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(typer))


def vector_over(context: Any, builder: Any, vector_type: Any, pointer: Any, length: Any) -> Any:
    """Emit a vector that views memory which it does not own."""
    vector = arrayobj.make_array(vector_type)(context, builder)
    size = context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(vector_type.dtype)))
    data = builder.bitcast(pointer, vector.data.type)
    arrayobj.populate_array(vector, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None)
    return vector._getvalue()


def _on_the_stack(length: Any, dtype: Any, zeroed: bool) -> Any:
    if not isinstance(length, types.IntegerLiteral):
        return None
    vector_type = types.Array(dtype.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        item = context.get_data_type(vector_type.dtype)
        memory = cgutils.alloca_once(builder, item, size=length.literal_value)
        memory.align = 16 if zeroed else CACHE_LINE
        if zeroed:
            size = context.get_constant(types.intp, length.literal_value * context.get_abi_sizeof(item))
            cgutils.memset(builder, memory, size, 0)
        count = context.get_constant(types.intp, length.literal_value)
        return vector_over(context, builder, vector_type, memory, count)

    return vector_type(length, dtype), emit


@primitive
def scratch(typing_context: Any, length: Any, dtype: Any) -> Any:
    """`scratch(8, np.int16)`: a zeroed vector of constant length, which lasts until its maker returns."""
    return _on_the_stack(length, dtype, zeroed=True)


@primitive
def raw_scratch(typing_context: Any, length: Any, dtype: Any) -> Any:
    """As `scratch`, but not zeroed: for a long vector of which only a part may be used."""
    return _on_the_stack(length, dtype, zeroed=False)


@primitive
def popcount(typing_context: Any, bits: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@inlined
def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return int(trailing_zeros(bits))
