"""Running tasks on a Ray cluster."""

import socket
from collections.abc import Generator, Iterable
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from snackzoo.agents.workers.local import run_here
from snackzoo.agents.workers.tasks import RETRIES, WorkerError, gave_up, unpack
from snackzoo.support.errors import InputError, MissingExtraError

RAY_TASKS_IN_FLIGHT = 256
CONNECT_SECONDS = 10


def check_cluster(address: str) -> None:
    endpoint = None if address == "auto" else _host_and_port(address)
    _import_ray()
    if endpoint is not None:
        try:  # Ray itself would go on trying for many minutes.
            socket.create_connection(endpoint, timeout=CONNECT_SECONDS).close()
        except (OSError, UnicodeError) as error:
            raise InputError(f"no Ray cluster answers at {address} ({error})") from None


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
        raise MissingExtraError(
            'Ray needs the extra. In a clone of snackzoo, run: pip install ".[ray]"'
        ) from None
    return ray


def run_on_ray(
    packed: bytes, tasks: Iterable[Any], address: str, device: str
) -> Generator[tuple[int, Any], None, None]:
    ray = _import_ray()
    connect = not ray.is_initialized()  # A caller's own connection is used, and left open.
    if connect:
        try:
            ray.init(address=address, logging_level="ERROR", log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise WorkerError(f"could not join the Ray cluster at {address}: {error}") from error
    running: dict[Any, int] = {}
    try:
        # A task sees only the GPUs that it asks for, and waits for ever for one that is not there.
        gpus = int(device in ("cuda", "auto") and ray.cluster_resources().get("GPU", 0) >= 1)
        if device.startswith("cuda") and not gpus:
            raise WorkerError(f"device {device} needs a Ray cluster with GPUs, and no number: Ray picks one")
        remote = ray.remote(num_cpus=1, num_gpus=gpus, max_retries=RETRIES)(_run_in_ray_worker)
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
        raise gave_up(RETRIES + 1) from error
    finally:
        if connect:
            ray.shutdown()
        else:
            for reference in running:
                ray.cancel(reference)


def _run_in_ray_worker(packed: bytes, task: Any) -> Any:
    return next(run_here(unpack(packed), [task]))[1]
