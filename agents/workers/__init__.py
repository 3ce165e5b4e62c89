"""Run independent tasks in this process, in local worker processes, or on a Ray cluster."""

from collections.abc import Callable, Generator, Iterable

from snackzoo.agents.workers.cluster import check_cluster, run_on_ray
from snackzoo.agents.workers.local import run_here, run_in_processes
from snackzoo.agents.workers.tasks import Result, Task, pack
from snackzoo.envs.engine.game import Game
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError

MAX_WORKERS = 512


def run_tasks(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int = 1,
    ray: str | None = None,
    game: Game | None = None,
    device: str = "cpu",
) -> Generator[tuple[int, Result], None, None]:
    """Yield `(index, function(task))` once for each task, in the order in which they finish.

    Functions may be closures or `partial`s; their data is sent once. A task whose worker dies is run again,
    so it must be safe to repeat. An exception in a task is raised here. That, or closing the generator,
    stops the tasks that are still running.
    """
    check_workers(workers, ray)
    if ray is not None:
        return run_on_ray(pack(function, game), tasks, ray, device)
    if workers > 1:
        return run_in_processes(pack(function, game), tasks, workers)
    return run_here(function, tasks)


def check_workers(workers: int, ray: str | None) -> None:
    """Refuse a bad choice of workers, or a cluster that does not answer, before any work starts."""
    whole_number(workers, "workers", 1, MAX_WORKERS)
    if ray is None:
        return
    if workers != 1:
        raise InputError("give workers or ray, not both: on Ray, every CPU of the cluster is a worker")
    check_cluster(ray)
