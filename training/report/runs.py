"""Finding runs, and which of them are the same config under another seed."""

import itertools
import json
import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import make_setup
from snackzoo.support.documents import read_json
from snackzoo.support.errors import InputError
from snackzoo.support.models import validate
from snackzoo.training.run import Run

RUN_FILE = "run.json"
_IN_A_SWEEP = re.compile(r"(.+)-seed\d+")
_PLAN = {"options", "history", "network", "settings", "budget", "opponent"}
_BOOKKEEPING = ("checkpoint_seconds", "evaluations", "evaluation_games")


class Entrant(NamedTuple):
    config: str
    folder: Path
    run: Run
    setup: Setup
    """What it is judged at."""


def find_entrants(folders: Sequence[Path], options: Mapping[str, Any]) -> list[Entrant]:
    runs = {folder: validate(Run, read_json(folder / RUN_FILE), str(folder)) for folder in _runs_in(folders)}
    tasks: dict[Setup, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for folder, run in runs.items():
        setup = make_setup(run.versioned_game, run.num_players, {**run.options, **options})
        tasks[setup][_config_key(folder, run)].append(folder)
    for one, other in itertools.combinations(tasks, 2):
        if (one.game.id, one.num_players) == (other.game.id, other.num_players):
            raise InputError(
                f"some runs learned under {one.options}, and some under {other.options}. "
                "Say with -o which options they are all to play under"
            )
    entrants = []
    for setup, configs in tasks.items():
        for name, members in zip(_names(list(configs.values()), runs), configs.values(), strict=True):
            _check_seeds_differ(members, runs)
            entrants += [Entrant(name, folder, runs[folder], setup) for folder in members]
    for setup in tasks:
        present = {entrant.config for entrant in entrants if entrant.setup == setup}
        if missing := sorted({entrant.config for entrant in entrants} - present):
            raise InputError(f"{', '.join(missing)} has no run of {setup}, so the configs cannot be compared")
    return entrants


def _runs_in(folders: Sequence[Path]) -> list[Path]:
    if not folders:
        raise InputError("name at least one folder of a run or a sweep")
    found: list[Path] = []
    for folder in folders:
        files = list(folder.glob(RUN_FILE)) or sorted(folder.glob(f"*/{RUN_FILE}"))
        if not files:
            raise InputError(f"{folder} is no folder of a run or a sweep: there is no {RUN_FILE} in it")
        found += [file.parent.resolve() for file in files]
    return list(dict.fromkeys(found))


def _sweep_name(folder: Path) -> str:
    return named[1] if (named := _IN_A_SWEEP.fullmatch(folder.name)) else ""


def _config_key(folder: Path, run: Run) -> str:
    """All that was chosen for a run and those that it started from, but the seed."""
    # Of an earlier run only the steps are stored, which vary a little under a budget in minutes.
    before = [_plan(own) | {"length": round(math.log(own.get("steps") or 1, 4))} for own in run.earlier_runs]
    plan = _plan(run.model_dump(mode="json"))
    return json.dumps([_sweep_name(folder), run.progress < 1, plan, before], sort_keys=True)


def _plan(run: dict[str, Any]) -> dict[str, Any]:
    settings = {key: value for key, value in run.get("settings", {}).items() if key not in _BOOKKEEPING}
    return {key: run.get(key) for key in _PLAN} | {"settings": settings}


def _names(configs: list[list[Path]], runs: Mapping[Path, Run]) -> list[str]:
    """A sweep's name for each config, or what its folders' names share. More is added until they differ."""
    names = []
    for first, *others in configs:
        shared = os.path.commonprefix([folder.name for folder in (first, *others)])  # noqa: RUF071
        shared = re.sub(r"[\W_]*((?<![^\W_])(seed|s)_?)?\d*$", "", shared) if others else shared
        name = _sweep_name(first) or shared or first.parent.name
        names.append(name + " (unfinished)" * (runs[first].progress < 1))
    for depth in (0, 1):
        counts = Counter(names)
        names = [
            name
            if counts[name] == 1
            else f"{name} ({own[0].name})"
            if depth
            else f"{own[0].parent.name}/{name}"
            for name, own in zip(names, configs, strict=True)
        ]
    plain = ["".join(letter if letter.isprintable() else " " for letter in name) for name in names]
    return [name if plain.count(name) == 1 else f"{name} #{at}" for at, name in enumerate(plain, 1)]


def _check_seeds_differ(members: Sequence[Path], runs: Mapping[Path, Run]) -> None:
    seen: dict[int, Path] = {}
    for folder in members:
        if (twin := seen.setdefault(runs[folder].seed, folder)) != folder:
            raise InputError(
                f"{twin} and {folder} have the same settings and the same seed, so they are not two samples. "
                "Leave one out"
            )
