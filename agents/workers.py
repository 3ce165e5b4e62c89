"""Run independent tasks in this process, in local worker processes, or on a Ray cluster."""

import os
import socket
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import urlsplit

from snackzoo.envs.support.checks import whole_number
from snackzoo.envs.support.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 512
RETRIES = 3
RAY_TASKS_IN_FLIGHT = 256
CONNECT_SECONDS = 10
# Workers share the cores, and a matrix product's rounding may depend on how many threads computed it.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}

_function: Callable[[Any], Any]  # in a local worker: what it was started to run


class WorkerError(InputError):
    """The work could not be sent to the workers, or they kept dying."""


def run_tasks(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int = 1, ray: str | None = None
) -> Generator[tuple[int, Result], None, None]:
    """Yield `(index, function(task))` once for each task, in the order in which they finish.

    Functions may be closures or `partial`s; their data is sent once. A task whose worker dies is run again,
    so it must be safe to repeat. An exception in a task is raised here. That, or closing the generator,
    stops the tasks that are still running.
    """
    check_workers(workers, ray)
    if ray is not None:
        return _run_on_ray(function, tasks, ray)
    if workers > 1:
        return _run_in_processes(function, tasks, workers)
    return _run_here(function, tasks)


def check_workers(workers: int, ray: str | None) -> None:
    """Refuse a bad choice of workers, or a cluster that does not answer, before any work starts."""
    whole_number(workers, "workers", 1, MAX_WORKERS)
    if ray is None:
        return
    if workers != 1:
        raise InputError("give workers or ray, not both: on Ray, every CPU of the cluster is a worker")
    endpoint = None if ray == "auto" else _host_and_port(ray)
    _import_ray()
    if endpoint is not None:
        try:  # Ray itself would go on trying for many minutes.
            socket.create_connection(endpoint, timeout=CONNECT_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise InputError(
                f"no Ray cluster answers at {ray} ({error}). Start one with `ray start --head`."
            ) from None


def _host_and_port(address: object) -> tuple[str, int]:
    try:
        parts = urlsplit(str(address) if "://" in str(address) else f"ray://{address}")
        if parts.scheme == "ray" and parts.hostname and parts.port:
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise InputError(f"ray must be HOST:PORT, ray://HOST:PORT or auto, not {address!r}")


def _import_ray() -> Any:
    try:
        import ray
    except ImportError:
        raise InputError('Ray needs the extra. In a clone of snackzoo, run: pip install ".[ray]"') from None
    return ray


def _pack(function: Callable[[Task], Result]) -> bytes:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(function))
    except Exception as error:
        raise WorkerError(
            f"the work cannot be sent to other processes ({error}). Make it picklable, or use one worker."
        ) from error


def _unpack(packed: bytes) -> Any:
    import cloudpickle

    try:
        return cloudpickle.loads(packed)
    except Exception as error:
        raise WorkerError(
            f"a worker could not load the work ({error}). Every module that it uses must be importable there."
        ) from error


def _run_here(
    function: Callable[[Task], Result], tasks: Iterable[Task]
) -> Generator[tuple[int, Result], None, None]:
    from threadpoolctl import ThreadpoolController

    libraries = ThreadpoolController()
    for index, task in enumerate(tasks):
        with libraries.limit(limits=1):
            result = function(task)
        yield index, result


def _run_in_processes(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[tuple[int, Result], None, None]:
    # Unlike the standard pool, loky needs no `__main__` guard and works in notebooks.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    packed = _pack(function)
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
            initargs=(packed, os.getpid()),
            env=ONE_THREAD,
        )
        try:
            running: dict[Future[Result], int] = {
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
                raise _gave_up() from error
        finally:
            pool.shutdown(kill_workers=True)


def _start_worker(packed: bytes, parent: int) -> None:
    def load_and_run(task: Any) -> Any:  # Loading in the first task lets a failure reach the caller.
        global _function
        _function = _unpack(packed)
        return _function(task)

    global _function
    _function = load_and_run
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """Leave no worker behind when the main process is killed outright."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _run_in_worker(task: Any) -> Any:
    return _function(task)


def _run_on_ray(
    function: Callable[[Task], Result], tasks: Iterable[Task], address: str
) -> Generator[tuple[int, Result], None, None]:
    ray = _import_ray()
    packed = _pack(function)
    connect = not ray.is_initialized()  # A caller's own connection is used, and left open.
    if connect:
        try:
            ray.init(address=address, logging_level="ERROR", log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise WorkerError(f"could not join the Ray cluster at {address}: {error}") from error
    running: dict[Any, int] = {}
    try:
        remote = ray.remote(num_cpus=1, max_retries=RETRIES)(_run_in_ray_worker)
        shared = ray.put(packed)
        waiting = enumerate(tasks)
        while True:
            for index, task in islice(waiting, RAY_TASKS_IN_FLIGHT - len(running)):
                running[remote.remote(shared, task)] = index
            if not running:
                return
            (finished,), _ = ray.wait(list(running))
            yield running.pop(finished), ray.get(finished)
    except ray.exceptions.RayTaskError as error:
        raise error.cause from error
    except ray.exceptions.RayError as error:
        raise _gave_up() from error
    finally:
        if connect:
            ray.shutdown()
        else:
            for reference in running:
                ray.cancel(reference)


def _run_in_ray_worker(packed: bytes, task: Any) -> Any:
    return next(_run_here(_unpack(packed), [task]))[1]


def _gave_up() -> WorkerError:
    return WorkerError(
        f"workers died {RETRIES + 1} times on the same task. It may crash its process or run out of memory."
    )
