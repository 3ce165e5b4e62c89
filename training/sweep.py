"""Several seeds and configs as one job, in local processes or on Ray."""

import itertools
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import torch

from snackzoo.agents.identity import check_same
from snackzoo.agents.workers import check_workers, run_tasks
from snackzoo.envs.registry import make_setup, pinned
from snackzoo.support.checks import check_seed
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.models import validate
from snackzoo.support.progress import progress_bar
from snackzoo.training.folder import RunFolder
from snackzoo.training.plan import plan_run
from snackzoo.training.run import Budget, Run
from snackzoo.training.settings import load_settings
from snackzoo.training.trainer import pick_device, train
from snackzoo.training.user_network import Maker, find_network, name_of

MAX_RUNS = 10_000


def sweep(
    game: str,
    out: PathLike,
    seeds: Sequence[int] = (0,),
    configs: Sequence[PathLike] = (),
    *,
    num_players: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    network: Maker | str | None = None,
    history: int | None = None,
    resume: bool = False,
    device: str = "auto",
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
) -> dict[str, Run]:
    """Train each config with each seed, into `out/<config>-seed<seed>`. Returns the runs by those names."""
    found = Path(out).expanduser().glob("*/checkpoint.safetensors") if resume else ()
    begun_runs = {file.parent.name: RunFolder(file.parent).read()[0] for file in found}
    for stored in begun_runs.values():
        game = pinned(game, stored.game, stored.game_version)
    setup = make_setup(game, num_players, options or {})
    maker = find_network(network)
    if history is None and setup.history:  # given among the options
        history = setup.history
    check_workers(workers, ray)
    if ray is None:
        pick_device(device)
    if not 1 <= len(seeds) * max(len(configs), 1) <= MAX_RUNS:
        raise InputError(f"a sweep has 1 to {MAX_RUNS:,} runs: seeds × configs")
    validate(Budget, {"steps": steps, "minutes": minutes}, "budget")
    # A config's other seeds keep to the settings that it began with, whatever the preset is now.
    begun_with: dict[str, dict[str, Any]] = {}
    for other, stored in begun_runs.items():
        history = stored.history if history is None else history
        asked = setup.describe() | {"history": history, "network": name_of(maker)}
        check_same(f"cannot resume {out}: {other} has", dict(stored), asked)
        begun_with[other.rpartition("-seed")[0]] = stored.settings.model_dump()
    shared = {
        "game": setup.game.id,
        "num_players": setup.num_players,
        "options": setup.options,
        "history": history,
        "steps": steps,
        "minutes": minutes,
    }
    plans: dict[Path, dict[str, Any]] = {}
    files: Sequence[PathLike | None] = configs or [None]
    for config, seed in itertools.product(files, seeds):
        name = Path(config).stem if config else "preset"
        folder = RunFolder(Path(out) / f"{name}-seed{seed}")
        path = folder.path.resolve()
        if path in plans:
            raise InputError(f"two runs would share {folder.path}: seeds and config names must differ")
        own = load_settings(setup.game.id, config, settings, **begun_with.get(name, {})).model_dump()
        plans[path] = {**shared, "out": path, "seed": seed, "settings": own}
        begun = resume and folder.checkpoint.exists()
        if begun or seed == seeds[0]:  # making a network takes a moment, and other seeds make the same one
            plan_run(resume=begun, device=torch.device("cpu"), network=maker, **plans[path])
        else:
            check_seed(seed)
            folder.check_free()

    finished: dict[int, Run] = {}
    with (
        closing(
            run_tasks(partial(_carry_out, device, maker), plans.values(), workers, ray, setup.game, device)
        ) as results,
        progress_bar("Sweep", len(plans), progress) as update,
    ):
        for index, run in results:
            finished[index] = run
            update(len(finished), f"{len(finished)} of {len(plans)} runs")
    return {path.name: finished[index] for index, path in enumerate(plans)}


def _carry_out(device: str, network: Maker | None, plan: dict[str, Any]) -> Run:
    begun = RunFolder(plan["out"]).checkpoint.exists()  # a task is run again if its worker dies
    return train(**plan, network=network, resume=begun, device=device)
