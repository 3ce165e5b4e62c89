"""How kernels are compiled: Numba's own pipeline, less the work that rules do not need."""

from types import SimpleNamespace
from typing import Any

from llvmlite import binding
from numba import types
from numba.core import codegen, compiler, compiler_machinery, ir, typed_passes


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(each) for each in index])
    return types.uint64 if isinstance(index, types.Integer) else index


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _IndexFromTheStart(compiler_machinery.FunctionPass):  # type: ignore[misc]
    """Drop the test for a negative index, unless the index is a constant. Bounds checks then refuse one."""

    _name = "snackzoo_index_from_the_start"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for operation, signature in list(state.calltypes.items()):
            indexes = isinstance(operation, ir.SetItem) or getattr(operation, "op", "") == "getitem"
            if indexes and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[operation]
                state.calltypes[operation] = signature.replace(args=(array, _unsigned(index), *value))
        return False


class _WholeLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Linked kernels become private, which lets LLVM merge them into their callers."""
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr and function.name.startswith("_ZN"):
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager(slp_vectorize=True)
        passes.run(self._final_module, builder)


class _LinkedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Numba would optimise each kernel and make machine code for it, and do both again in every caller."""

    @property
    def codegen(self) -> Any:
        """Numba asks for this to store an address in the machine code, of which there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class Whole(compiler.Compiler):  # type: ignore[misc]
    """For a function that becomes machine code."""

    library = _WholeLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        # Only the engine calls a game by its address, and it never passes the same memory twice.
        self.state.flags.noalias = self.state.flags.no_cpython_wrapper and self.library is _WholeLibrary
        return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        # A user's kernels keep Python's meaning of a negative index.
        if self.state.func_id.modname.startswith("snackzoo."):
            passes.add_pass_after(_IndexFromTheStart, typed_passes.InlineOverloads)
            passes.finalize()
        return [passes]


class LinkOnly(Whole):
    """For a function that is only ever linked into others."""

    library = _LinkedLibrary
