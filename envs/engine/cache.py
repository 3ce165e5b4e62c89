"""Keeps compiled code between runs.

Numba's own cache misses changes to what a function calls or reads, and fails on a full disk. This one is
keyed on all the code and constants that it reaches, as they are in memory, and at worst compiles again.
"""

import functools
import hashlib
import itertools
import os
import pickle
import re
import secrets
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np
import platformdirs
from llvmlite import ir
from numba.core import bytecode, compiler, serialize
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numba.core.typing.templates import builtin_registry

from snackzoo.support.digest import Digest
from snackzoo.support.files import write_atomically

STALE_AFTER_SECONDS = 30 * 24 * 3600
_LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}
# Kernels do not reach the code that compiles them.
_COMPILER = [zlib.crc32(Path(__file__).with_name(name).read_bytes()) for name in ("kernel.py", "pipeline.py")]
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("SNACKZOO_CACHE") or platformdirs.user_cache_dir("snackzoo"))


class _CodeDigest(Digest):
    def __init__(self) -> None:
        super().__init__(lambda module: str(module).partition(".")[0] in _LIBRARIES)
        # Only Numba knows the code of an `overload`. It is listed by its function's id or its method's name.
        self._overloads = [
            (getattr(each, "_attr", id(each.key)), each._overload_func)
            for each in (*builtin_registry.functions, *builtin_registry.attributes)
            if hasattr(each, "_overload_func") and not self._is_library(each._overload_func.__module__)
        ]

    def parts(self, thing: Any) -> Iterator[Any]:
        if isinstance(thing, Dispatcher):
            # A kernel is compiled once, so after a change to a constant it may stand for the old or the new.
            forms = vars(thing).setdefault("_forms", set())
            forms.add(self(thing.py_func))
            yield from (forms, thing.targetoptions, thing.locals)
        elif isinstance(thing, numba.types.Type | ir.Type | ir.Value):
            yield str(thing)  # their fields hold serial numbers and caches
        elif type(thing) is dict:  # whose order may shape the code that a primitive emits
            yield list(thing.items())
        else:
            yield from super().parts(thing)
            keys = thing.co_names if isinstance(thing, CodeType) else [id(thing)]
            yield from (code for key, code in self._overloads if key in keys)


@functools.cache
def _say_once(message: str) -> None:
    print(f"snackzoo: {message}", file=sys.stderr, flush=True)


class KernelCache:
    """Stands in for a dispatcher's cache: one file for each version and signature of a function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._module = function, function.__module__
        self._name = re.sub(r"[^\w.]", "", f"{function.__module__}.{function.__qualname__}")

    @property
    def cache_path(self) -> Path:
        return cache_folder()

    def _file(self, signature: Any, codegen: Any) -> Path:
        versions = (sys.version, numba.__version__, np.__version__, bool(numba.config.BOUNDSCHECK))
        key = repr(
            (_CodeDigest()(self._function), _COMPILER, str(signature), codegen.magic_tuple(), versions)
        )
        return self.cache_path / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.bin"

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own cache refreshes the whole context here, which imports SciPy and half the compiler.
        rtsys.initialize(context)
        with suppress(OSError):
            stored = self._file(signature, context.codegen()).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        _say_once(f"compiling {self._module.rpartition('.')[0] or self._module} (first use only)")
        # Numba numbers its symbols from 1 in each process. Two games compiled apart could then give one
        # name to different code, and clash when both are loaded.
        bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(56))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            return
        code = serialize.dumps(compiled._reduce())
        try:
            self.cache_path.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file(signature, compiled.codegen), hashlib.sha256(code).digest() + code)
        except (OSError, ValueError):
            _say_once(f"cannot keep compiled code in {self.cache_path}; set SNACKZOO_CACHE to another folder")
        with suppress(OSError):
            for other in self.cache_path.glob(f"{self._name}-*.bin"):
                if time.time() - other.stat().st_atime > STALE_AFTER_SECONDS:
                    other.unlink()
