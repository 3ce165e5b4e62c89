"""Several seeds and configs as one job, in local processes or on Ray."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from snackzoo.agents.workers import check_workers, run_tasks
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike
from snackzoo.envs.support.progress import progress_bar
from snackzoo.training.folder import RunFolder
from snackzoo.training.run import Run
from snackzoo.training.trainer import pick_device, plan_run, train

MAX_RUNS = 10_000


def sweep(
    game: str,
    out: PathLike,
    seeds: Sequence[int] = (0,),
    configs: Sequence[PathLike] = (),
    *,
    num_players: int = 4,
    steps: int | None = None,
    minutes: float | None = None,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    resume: bool = False,
    device: str = "auto",
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
) -> dict[str, Run]:
    """Train each config with each seed, into `out/<config>-seed<seed>`. Returns the runs by those names."""
    setup = make_setup(game, num_players, options or {})
    check_workers(workers, ray)
    if ray is None:
        pick_device(device)
    if not 1 <= len(seeds) * max(len(configs), 1) <= MAX_RUNS:
        raise InputError(f"a sweep has 1 to {MAX_RUNS:,} runs: seeds × configs")
    plans: dict[Path, Run] = {}
    files: Sequence[PathLike | None] = configs or [None]
    for config in files:
        for seed in seeds:
            folder = RunFolder(Path(out) / f"{Path(config).stem if config else 'preset'}-seed{seed}")
            if folder.path.resolve() in plans:
                raise InputError(f"two runs would share {folder.path}: seeds and config names must differ")
            if not (resume and folder.checkpoint.exists()):
                folder.check_free()
            plans[folder.path.resolve()] = plan_run(setup, steps, minutes, seed, config, settings)

    finished: dict[int, Run] = {}
    tasks = [(path, plan, device) for path, plan in plans.items()]
    with (
        closing(run_tasks(_carry_out, tasks, workers, ray)) as results,
        progress_bar("Sweep", len(tasks), progress) as update,
    ):
        for index, run in results:
            finished[index] = run
            update(len(finished), f"{len(finished)} of {len(tasks)} runs")
    return {path.name: finished[index] for index, path in enumerate(plans)}


def _carry_out(task: tuple[Path, Run, str]) -> Run:
    path, plan, device = task
    return train(
        plan.game,
        path,
        num_players=plan.num_players,
        steps=plan.budget.steps,
        minutes=plan.budget.minutes,
        seed=plan.seed,
        settings=plan.settings.model_dump(),
        options=plan.options,
        resume=RunFolder(path).checkpoint.exists(),  # a task is run again if its worker dies
        device=device,
    )
