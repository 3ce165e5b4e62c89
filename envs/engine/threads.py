"""The threads that help a caller through a compiled loop. See `shares` for how they divide the work."""

import ctypes
import functools
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.shares import CALLER, CHUNK, give_up, new_board

MAX_THREADS = 256
SMALLEST_SHARE = 2 * CHUNK

Work = Callable[[NDArray[np.int64], int], None]
"""`work(board, thread)`"""


@dataclass
class _Job:
    work: Work | None
    """None once it is done, so that a helper who comes late keeps no arrays alive."""
    board: NDArray[np.int64]
    error: BaseException | None = None


class _Helper:
    def __init__(self, number: int) -> None:
        self._number, self._cores = number, set[int]()
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name=f"snackzoo-{number}", daemon=True)
        self._thread.start()

    def ask(self, job: _Job, cores: set[int]) -> None:
        if cores != self._cores and self._thread.native_id:
            self._cores = cores
            with suppress(OSError):
                os.sched_setaffinity(self._thread.native_id, cores)
        self._jobs.put(job)

    def _serve(self) -> None:
        while True:
            self._help_with(self._jobs.get())

    def _help_with(self, job: _Job) -> None:
        try:
            if work := job.work:
                work(job.board, self._number)
        except BaseException as error:
            job.error = error
            give_up(job.board)


_helper = functools.cache(_Helper)

# A forked child inherits the helpers but none of their threads. Numba's own pools cannot recover from that.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_helper.cache_clear)


@functools.cache
def _core_finder() -> Callable[[], int]:
    # PyDLL keeps the interpreter's lock during the call.
    return getattr(ctypes.PyDLL(None), "sched_getcpu", lambda: -1)


def _other_cores() -> tuple[int, set[int]]:
    """How many cores the caller may use beside its own, and which, where the system tells.

    Left to itself, Linux often wakes a helper on the caller's core, where the two take turns.
    """
    if not hasattr(os, "sched_getaffinity"):
        return (os.cpu_count() or 1) - 1, set()
    allowed = os.sched_getaffinity(0)
    return len(allowed) - 1, allowed - {_core_finder()()}


def run_together(work: Work, rows: int, threads: int) -> None:
    """Run `work` here and on up to `threads - 1` helpers. It returns here only when all rows are done."""
    helpers = min(threads, rows // SMALLEST_SHARE) - 1
    if helpers <= 0:
        work(new_board(1), CALLER)
        return
    spare, cores = _other_cores()
    helpers = min(helpers, spare)
    job = _Job(work, new_board(1 + helpers))
    try:
        for number in range(1, 1 + helpers):
            _helper(number).ask(job, cores)
    finally:  # Ctrl-C must not leave the helpers at work, with a step half taken.
        work(job.board, CALLER)
        job.work = None
    if job.error:
        raise job.error
