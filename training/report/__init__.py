"""Configs compared across their seeds, where the run and not the game is the sample."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from snackzoo.agents.arena import evaluate
from snackzoo.agents.arena.intervals import Values
from snackzoo.agents.base import Agent
from snackzoo.agents.registry import make_agent
from snackzoo.agents.workers import check_workers, run_tasks
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.checks import check_seed, flag, whole_number
from snackzoo.support.files import PathLike
from snackzoo.support.progress import progress_bar
from snackzoo.training.plan import baseline
from snackzoo.training.report.runs import find_entrants
from snackzoo.training.report.study import Report

__all__ = ["Report", "report"]


def report(
    folders: PathLike | Iterable[PathLike],
    against: Any = None,
    games: int = 1000,
    seed: int | None = 0,
    *,
    options: Mapping[str, Any] | None = None,
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
) -> Report:
    """Play every run in these runs' or sweeps' folders on the same deals, and compare their configs.

    Each plays `games` games against copies of each agent in `against`. `options` replace the runs' own.
    """
    games, seed = whole_number(games, "games", 1, 10**7), check_seed(seed)
    check_workers(workers, ray)
    listed = [folders] if isinstance(folders, str | os.PathLike) else list(folders)
    entrants = find_entrants([Path(folder).expanduser() for folder in listed], options or {})
    specs = against if isinstance(against, list | tuple) else [] if against is None else [against]
    rivals = [make_agent(spec, seed=0) for spec in specs] or [baseline(entrants[0].run)]
    for entrant in entrants:
        for agent in (make_agent(entrant.folder), *rivals):
            agent.check(entrant.setup)
    wins: dict[Path, Values] = {}
    with progress_bar("Playing", len(entrants), flag(progress, "progress")) as update:
        for setup in dict.fromkeys(entrant.setup for entrant in entrants):
            own = [entrant.folder for entrant in entrants if entrant.setup == setup]
            play = partial(_wins_by_deal, setup, rivals, games, seed)
            with closing(run_tasks(play, map(make_agent, own), workers, ray, setup.game)) as results:
                for index, shares in results:
                    wins[own[index]] = shares
                    update(len(wins), f"{len(wins)} of {len(entrants)} runs")
    by_deal = [wins[entrant.folder] for entrant in entrants]
    return Report(entrants, by_deal, [rival.marked() for rival in rivals], games, seed)


def _wins_by_deal(setup: Setup, rivals: Sequence[Agent], games: int, seed: int, agent: Agent) -> Values:
    tables = ([agent, *[rival] * (setup.num_players - 1)] for rival in rivals)
    results = (evaluate(setup.game.id, table, games, seed, **setup.options) for table in tables)
    shares = [result.shares[result.seating == 0].reshape(result.deals, -1) for result in results]
    return np.asarray(np.mean(shares, axis=(0, 2)))
