"""What `report` returns."""

import itertools
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from snackzoo.agents.arena.intervals import Interval, Values
from snackzoo.agents.arena.record_folder import writable_folder
from snackzoo.agents.arena.spreadsheet import as_csv, number_cells, text_cell
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.files import PathLike, check_new, write_atomically
from snackzoo.training.report import statistics
from snackzoo.training.report.runs import Entrant
from snackzoo.training.report.tables import Sheet, as_latex, as_markdown, as_text

FILES = ("report.csv", "runs.csv", "report.md", "report.tex", "curves.png")


class Report:
    """Each figure is a list with a value for each of `names`, best mean first. Intervals are 95%."""

    def __init__(
        self, entrants: Sequence[Entrant], wins: Sequence[Values], against: list[str], games: int, seed: int
    ) -> None:
        """`wins` has each entrant's share of the win on each deal."""
        self.against, self.games, self.seed = against, games, seed
        self._runs = list(zip(entrants, wins, strict=True))
        self._tasks = list(dict.fromkeys(entrant.setup for entrant in entrants))
        by_deal = {
            name: [
                np.array([won for own, won in self._runs if (own.config, own.setup) == (name, task)])
                for task in self._tasks
            ]
            for name in dict.fromkeys(entrant.config for entrant in entrants)
        }
        by_name = {name: [task.mean(axis=1) for task in own] for name, own in by_deal.items()}
        self.names = sorted(by_name, key=lambda name: -float(statistics.mean(by_name[name])))
        scores = [by_name[name] for name in self.names]
        lucks = [statistics.shared_luck(by_deal[name]) for name in self.names]
        self.win_rates = [np.concatenate(own).tolist() for own in scores]
        """Those of a config's runs."""
        self.mean = [float(statistics.mean(own)) for own in scores]
        self.mean_interval = list(map(partial(statistics.bootstrap, statistics.mean), scores, lucks))
        self.iqm = [float(statistics.interquartile_mean(own)) for own in scores]
        self.iqm_interval = list(
            map(partial(statistics.bootstrap, statistics.interquartile_mean), scores, lucks)
        )
        pairs = [[statistics.improvement(own, other) for other in scores] for own in scores]
        self.beats = [[chance for chance, _ in row] for row in pairs]
        """`[a][b]`: the chance that a run of a wins more than a run of b."""
        self.beats_interval = [[interval for _, interval in row] for row in pairs]

    def curves(self) -> bytes:
        """A PNG of every config's evaluations during training."""
        from snackzoo.training.curve import draw_curves

        runs = [[own.run for own, _ in self._runs if own.config == name] for name in self.names]
        return draw_curves(dict(zip(self.names, runs, strict=True)))

    def save(self, out: PathLike, overwrite: bool = False) -> None:
        """Write the tables as CSV, Markdown and LaTeX, and the learning curves, into a folder."""
        paths, sheets = files_in(out, overwrite), self._sheets()
        contents: list[str | bytes] = [self._csv(), self._runs_csv(), as_markdown(sheets), as_latex(sheets)]
        contents.append(self.curves())
        for path, content in zip(paths, contents, strict=True):
            write_atomically(path, content)

    def __str__(self) -> str:
        return as_text(self._sheets())

    __repr__ = __str__

    def _repr_markdown_(self) -> str:
        return as_markdown(self._sheets())

    def _sheets(self) -> list[Sheet]:
        tasks = "; ".join(map(_described, self._tasks))
        caption = (
            f"{tasks}: wins against {' and '.join(self.against)}, in {self.games:,} games a run on the deals "
            f"of seed {self.seed}. Ranges are 95% intervals over training seeds and deals"
            + (". One seed is too few for them." if any(np.isnan(self.mean_interval).flat) else ".")
        )
        configs = range(len(self.names))
        rows = [
            [
                self.names[at],
                str(len(self.win_rates[at])),
                _shown(self.mean[at], self.mean_interval[at]),
                _shown(self.iqm[at], self.iqm_interval[at]),
            ]
            for at in configs
        ]
        duels = [
            [self.names[a], self.names[b], _shown(self.beats[a][b], self.beats_interval[a][b])]
            for a, b in itertools.combinations(configs, 2)
        ]
        sheets = [Sheet(caption, ["config", "runs", "mean", "interquartile mean"], rows, 1)]
        caption = "The chance that a run of the first config wins more than a run of the second."
        return sheets + [Sheet(caption, ["first", "second", "chance"], duels, 2)] * bool(duels)

    def _csv(self) -> str:
        figures = ["mean", "iqm", *(f"beats {name}" for name in self.names)]
        rows: list[list[object]] = [
            ["config", "runs", *(f + end for f in figures for end in ("", "_low", "_high"))]
        ]
        for at, name in enumerate(self.names):
            values = [self.mean[at], self.iqm[at], *self.beats[at]]
            intervals = [self.mean_interval[at], self.iqm_interval[at], *self.beats_interval[at]]
            numbers = np.column_stack([values, intervals]).ravel().tolist()
            rows.append([text_cell(name), len(self.win_rates[at]), *number_cells(numbers)])
        return as_csv(rows)

    def _runs_csv(self) -> str:
        rows: list[list[object]] = [["config", "run", "played", "seed", "steps", "win_rate"]]
        for (config, folder, run, setup), won in self._runs:
            names = map(text_cell, (config, f"{folder.parent.name}/{folder.name}", _described(setup)))
            rows.append([*names, run.seed, run.steps, *number_cells([won.mean()])])
        return as_csv(rows)


def files_in(out: PathLike, overwrite: bool) -> list[Path]:
    """Where a report goes. Refuses before any file is written."""
    paths = [writable_folder(out, "out") / name for name in FILES]
    for path in () if overwrite else paths:
        check_new(path)
    return paths


def _described(task: Setup) -> str:
    changed = [f"{key}={value}" for key, value in task.options.items() if value != task.game.defaults[key]]
    return ", ".join([task.game.title, f"{task.num_players} players", *changed])


def _shown(value: float, interval: Interval) -> str:
    low, high = interval
    return f"{value:.1%}" + ("" if np.isnan(low) else f" ({100 * low:.1f} to {100 * high:.1f})")
