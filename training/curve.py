"""The picture of a run's evaluations."""

import io

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from snackzoo.training.run import Run


def draw_curve(run: Run, opponent: str) -> bytes:
    """A PNG of the win rate over the run, with its 95% interval."""
    figure = Figure(figsize=(6.4, 3.6), dpi=120, layout="constrained")
    axes = figure.subplots()
    points = run.evaluations
    steps = [point.steps for point in points]
    axes.fill_between(
        steps, [p.low for p in points], [p.high for p in points], alpha=0.25, label="95% interval"
    )
    axes.plot(steps, [point.win_rate for point in points], marker="o", markersize=4)
    axes.axhline(1 / run.num_players, color="grey", linestyle="--", linewidth=1, label="a fair share")
    axes.set_title(
        f"{run.game}, {run.num_players} players,\nagainst {opponent}, on {run.evaluation_deals:,} deals",
        parse_math=False,
    )
    axes.set(xlabel="learner decisions", ylabel="games won", ylim=(0, None))
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
