"""Starting and resuming a run. Everything is checked before a file is touched."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import torch
from threadpoolctl import threadpool_limits

from snackzoo.agents.base import Agent
from snackzoo.agents.policy import MAX_PARAMETERS, Policy
from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.agents.registry import make_agent
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.threads import MAX_THREADS
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.checks import check_seed, shown, whole_number
from snackzoo.envs.support.documents import validate
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike
from snackzoo.envs.support.progress import progress_bar
from snackzoo.training.folder import RunFolder
from snackzoo.training.loop import Loop
from snackzoo.training.run import Budget, Run
from snackzoo.training.settings import Settings, load_settings

MAX_ROLLOUT_BYTES = 4 * 2**30


def train(
    game: str,
    out: PathLike,
    *,
    num_players: int | None = None,
    steps: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    config: PathLike | None = None,
    settings: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    start_from: PathLike | Policy | None = None,
    opponent: Any = None,
    resume: bool = False,
    device: str = "auto",
    threads: int = 1,
    progress: bool = False,
) -> Run:
    """Train by self-play, or against one frozen `opponent`, into the folder `out`.

    A new run has 4 players and seed 0 unless told otherwise. A resumed run keeps what it started with;
    `steps` or `minutes` then gives it a new total.
    """
    folder = RunFolder(out)
    hardware, threads = pick_device(device), whole_number(threads, "threads", 1, MAX_THREADS)
    rival = None if opponent is None else make_agent(opponent, seed=0)
    stored = folder.read_run() if resume else None
    if stored is None:
        folder.check_free()
        setup = make_setup(game, 4 if num_players is None else num_players, options or {})
        start = None if start_from is None else _starting_policy(start_from, setup)
        run = plan_run(setup, steps, minutes, seed, config, settings, start, rival)
    else:
        run = _resumed(stored, game, num_players, seed, config, settings, options, rival)
        if steps is not None or minutes is not None:
            run.budget = validate(Budget, {"steps": steps, "minutes": minutes}, "budget")

    with _using_threads(threads):
        loop = Loop(run, folder, hardware, rival)
        if stored is None:
            loop.begin(start)
        with folder.locked(), progress_bar(f"Training {run.game}", 1, progress) as update:
            if stored is not None:
                loop.pool = folder.restore(loop.model.policy)
            loop.go(update)
    return run


def plan_run(
    setup: Setup,
    steps: int | None,
    minutes: float | None,
    seed: int | None,
    config: PathLike | None = None,
    changes: Mapping[str, Any] | None = None,
    start: Policy | None = None,
    opponent: Agent | None = None,
) -> Run:
    inherited: dict[str, Any] = {}
    if start is not None:
        inherited = {"layers": tuple(len(layer.bias) for layer in start.hidden), "imitation": 0}
        # Weights that were not tied before have no orbits to share their gradients over.
        records = [record.get("settings") for record in start.description.training]
        if any(isinstance(record, dict) and record.get("symmetric") is False for record in records):
            inherited["symmetric"] = False
    settings = load_settings(setup.game.name, config, changes, **inherited)
    if settings.layers != inherited.get("layers", settings.layers):
        raise InputError(f"the policy to start from has layers {inherited['layers']}, not {settings.layers}")
    _check_size(setup, settings)
    return Run(
        game=setup.game.name,
        game_version=setup.game.version,
        num_players=setup.num_players,
        options=setup.options,
        seed=check_seed(0 if seed is None else seed),
        settings=settings,
        budget=validate(Budget, {"steps": steps, "minutes": minutes}, "budget"),
        opponent=opponent.name if opponent else None,
        earlier_runs=start.description.training if start else [],
    )


def _check_size(setup: Setup, settings: Settings) -> None:
    widths = (setup.observation_size, *settings.layers, setup.num_actions)
    parameters = sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths))
    if parameters > MAX_PARAMETERS:
        raise InputError(f"those layers make {parameters:,} weights; the limit is {MAX_PARAMETERS:,}")
    size = settings.tables * settings.rollout_steps * (4 * setup.observation_size + setup.num_actions)
    if size > MAX_ROLLOUT_BYTES:
        raise InputError(
            f"that rollout needs {size / 2**30:.1f} GB, and the limit is {MAX_ROLLOUT_BYTES >> 30} GB: "
            "lower tables or rollout_steps"
        )


def _starting_policy(source: PathLike | Policy, setup: Setup) -> Policy:
    if not isinstance(source, Policy):
        source = pretrained_policy(setup) if source == "pretrained" else Policy.load(source)
    source.check_game(setup, "the policy to start from")
    return source


def _resumed(
    run: Run,
    game: str,
    num_players: int | None,
    seed: int | None,
    config: PathLike | None,
    changes: Mapping[str, Any] | None,
    options: Mapping[str, Any] | None,
    opponent: Agent | None,
) -> Run:
    """The stored run, if all that was asked for again agrees with it."""
    setup = make_setup(game, run.num_players if num_players is None else num_players, options or {})
    asked = {
        "game": setup.game.name,
        "game_version": setup.game.version,
        "num_players": setup.num_players,
        "options": setup.options if options else run.options,
        "seed": run.seed if seed is None else seed,
        "opponent": opponent.name if opponent else None,
    }
    kept = run.settings.model_dump()
    asked |= load_settings(run.game, config, changes, **kept).model_dump()
    stored = run.model_dump() | kept
    for name, value in asked.items():
        if value != stored[name]:
            raise InputError(
                f"cannot resume: the run has {name} {shown(stored[name])}, not {shown(value)}. "
                "To change it, begin a new run with --start-from"
            )
    _check_size(run.setup, run.settings)
    return run


def pick_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError, TypeError):
        raise InputError(
            f"device {shown(name)} is not available here. Allowed: auto, cpu, or a GPU that torch finds, "
            "such as cuda, cuda:1 or mps"
        ) from None
    return torch.device(name)


@contextmanager
def _using_threads(threads: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with threadpool_limits(threads):
            yield
    finally:
        torch.set_num_threads(before)
