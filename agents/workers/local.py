"""Running tasks on this machine: in this process, or in worker processes."""

import os
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from itertools import islice
from multiprocessing import Pipe
from typing import Any

from snackzoo.agents.workers.tasks import RETRIES, Result, Task, gave_up, unpack

# Workers share the cores, and a matrix product's rounding may depend on how many threads computed it.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}

_packed: bytes  # in a worker: what it was started to run


def run_here(
    function: Callable[[Task], Result], tasks: Iterable[Task]
) -> Generator[tuple[int, Result], None, None]:
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController()
    for index, task in enumerate(tasks):
        with libraries.limit(limits=1):
            result = function(task)
        yield index, result


def run_in_processes(
    packed: bytes, tasks: Iterable[Task], workers: int
) -> Generator[tuple[int, Any], None, None]:
    # Unlike the standard pool, loky needs no `__main__` guard and works in notebooks.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    lifeline, _held_open = Pipe(duplex=False)
    waiting = enumerate(tasks)
    unfinished: dict[int, Task] = {}
    deaths: dict[int, int] = {}
    while True:
        unfinished.update(islice(waiting, 2 * workers - len(unfinished)))
        if not unfinished:
            return
        pool = ProcessPoolExecutor(
            min(workers, len(unfinished)),
            initializer=_start_worker,
            initargs=(packed, lifeline),
            env=ONE_THREAD,
        )
        try:
            running: dict[Future[Any], int] = {
                pool.submit(_run_in_worker, task): index for index, task in unfinished.items()
            }
            while running:
                done = wait(running, return_when=FIRST_COMPLETED).done
                for future in sorted(done, key=lambda future: future.exception() is not None):
                    index = running.pop(future)
                    yield index, future.result()
                    del unfinished[index]
                for index, task in islice(waiting, len(done)):
                    unfinished[index] = task
                    running[pool.submit(_run_in_worker, task)] = index
        except BrokenProcessPool as error:
            deaths = {index: deaths.get(index, 0) + 1 for index in unfinished}
            if max(deaths.values(), default=0) > RETRIES:
                raise gave_up(RETRIES + 1) from error
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(packed: bytes, lifeline: Any) -> None:
    global _packed
    _packed = packed
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()


def _exit_when_closed(lifeline: Any) -> None:
    """Leave no worker behind: every system closes the main process's end of a pipe when it is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _run_in_worker(task: Any) -> Any:
    return unpack(_packed)(task)  # not at the worker's start, where a failure would not reach the caller
