"""Keeps compiled code between runs.

Numba's own cache misses edits to the other files that a function calls, and fails on a full disk. This one
is keyed on every source file that the function can reach, and at worst compiles again.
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
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import bytecode, compiler, serialize
from numba.core.runtime import rtsys

from snackzoo.envs.support.files import write_atomically

STALE_AFTER_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(rb"^from ([\w.]+) import", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return Path(os.environ.get("SNACKZOO_CACHE") or platformdirs.user_cache_dir("snackzoo"))


@functools.cache
def _source(module_name: str) -> bytes:
    """A module's text. Empty for one with no file, such as a notebook."""
    file = getattr(sys.modules.get(module_name), "__file__", None)
    with suppress(OSError):
        return Path(file).read_bytes() if file else b""
    return b""


def _is_library(module_name: str) -> bool:
    package = module_name.partition(".")[0]
    file = getattr(sys.modules.get(module_name), "__file__", None) or ""
    return package in sys.stdlib_module_names or (package != "snackzoo" and "-packages" in file)


def sources_hash(module_name: str) -> str:
    """A hash of a module and all that it imports, libraries apart."""
    package = module_name.partition(".")[0]
    reached, waiting = {module_name}, [module_name]
    while waiting:
        name = waiting.pop()
        imported = {match.decode() for match in _IMPORT.findall(_source(name))}
        # A package's attributes are whichever of its modules happen to be loaded, so they do not count.
        if not hasattr(sys.modules[name], "__path__"):
            imported |= {v.__name__ for v in vars(sys.modules[name]).values() if isinstance(v, ModuleType)}
        for other in imported - reached:
            if other in sys.modules and (other.partition(".")[0] == package or not _is_library(other)):
                reached.add(other)
                waiting.append(other)
    return hashlib.sha256(b"\0".join(_source(name) for name in sorted(reached))).hexdigest()


@functools.cache
def _say_once(message: str) -> None:
    print(f"snackzoo: {message}", file=sys.stderr, flush=True)


class KernelCache:
    """Stands in for a dispatcher's cache: one file for each version and signature of a function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__
        self._name = re.sub(r"[^\w.]", "", f"{function.__module__}.{function.__qualname__}")
        self._keeps = getattr(function, "__closure__", None) is None

    @property
    def cache_path(self) -> Path:
        return cache_folder()

    def _file(self, signature: Any, codegen: Any) -> Path:
        versions = (sys.version, numba.__version__, np.__version__, bool(numba.config.BOUNDSCHECK))
        key = repr((sources_hash(self._module), str(signature), codegen.magic_tuple(), versions))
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
        if not (self._keeps and _source(self._module)) or compiled.library.has_dynamic_globals:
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
