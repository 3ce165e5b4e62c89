"""Pictures of runs' evaluations."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from snackzoo.agents.arena.plot import saved
from snackzoo.training.run import Run

_COLOURS, _DASHES = 10, ("-", "--", ":", "-.")


def draw_curve(run: Run, opponent: str) -> bytes:
    """A PNG of the win rate over the run, with its 95% interval."""
    return saved(partial(_one_run, run, opponent), "png")


def draw_curves(configs: Mapping[str, Sequence[Run]]) -> bytes:
    """A PNG with a panel for each game and player count, a bold line for each config, and its seeds faint."""
    return saved(partial(_overlaid, configs), "png")


def _one_run(run: Run, opponent: str) -> Figure:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes, points = figure.subplots(), run.evaluations
    steps, wins = _points(run)
    axes.fill_between(
        steps, [p.low for p in points], [p.high for p in points], alpha=0.25, label="95% interval"
    )
    axes.plot(steps, wins, marker="o", markersize=4)
    _furnish(axes, run, f"against {opponent}, on {run.evaluation_deals:,} deals")
    axes.legend(loc="lower right", frameon=False)
    return figure


def _overlaid(configs: Mapping[str, Sequence[Run]]) -> Figure:
    tasks = {(run.game, run.num_players): run for runs in configs.values() for run in runs}
    figure = Figure(figsize=(8, 4 * len(tasks)), layout="constrained")
    for axes, (task, sample) in zip(
        figure.subplots(len(tasks), squeeze=False).flat, tasks.items(), strict=True
    ):
        lines = []
        for at, runs in enumerate(configs.values()):
            colour, dashes = f"C{at % _COLOURS}", _DASHES[at // _COLOURS % len(_DASHES)]
            curves = [_points(run) for run in runs if (run.game, run.num_players) == task and run.evaluations]
            for curve in curves:
                axes.plot(*curve, color=colour, alpha=0.3, linewidth=0.8)
            # Only as far as every seed got, or the mean would jump where one ends.
            end = min((steps[-1] for steps, _ in curves), default=0)
            grid = sorted({min(step, end) for steps, _ in curves for step in steps})
            mean = sum((np.interp(grid, *curve) / len(curves) for curve in curves), np.zeros(len(grid)))
            lines += axes.plot(grid, mean, dashes, color=colour, linewidth=2)
        _furnish(axes, sample, "in the runs' own evaluations. Bold: the mean of the seeds")
        # Given outright, since a label that starts with an underscore would be left out.
        axes.legend(lines, list(configs), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def _points(run: Run) -> tuple[list[int], list[float]]:
    return [point.steps for point in run.evaluations], [point.win_rate for point in run.evaluations]


def _furnish(axes: Axes, run: Run, subtitle: str) -> None:
    axes.axhline(1 / run.num_players, color="grey", linestyle="--", linewidth=1, label="a fair share")
    axes.set_title(f"{run.game}, {run.num_players} players,\n{subtitle}")
    axes.set(xlabel="learner decisions", ylabel="games won", ylim=(0, None))
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
