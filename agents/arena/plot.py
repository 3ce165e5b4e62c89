"""Results as a picture: win rates, ratings, the head-to-head table, and the seats."""

import io
import math
import os
import warnings
from collections.abc import Callable, Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from snackzoo.agents.arena.figures import Figures
from snackzoo.agents.arena.intervals import Interval
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike

FORMATS = ("png", "svg", "pdf")
LABEL_LENGTH = 32
MOST_LABELLED_CELLS = 16
INK, GRID = "#1f5f8b", "#dddddd"


def image_format(path: PathLike) -> str:
    ending = os.path.splitext(path)[1].lower().lstrip(".")
    if ending not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in one of .{', .'.join(FORMATS)}")
    return ending


def draw(result: Figures, file_format: str) -> bytes:
    return saved(lambda: _figure(result), file_format)


def saved(figure: Callable[[], Figure], file_format: str) -> bytes:
    image = io.BytesIO()
    # A name with dollar signs is text, not mathematics.
    with matplotlib.rc_context({"text.parse_math": False, "text.usetex": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure().savefig(image, format=file_format, dpi=130)
    return image.getvalue()


def _figure(result: Figures) -> Figure:
    order = result.ranking()
    count = len(order)
    grid_width = 1.6 + 0.4 * min(count, MOST_LABELLED_CELLS)
    height = 1.7 + 0.36 * max(count, result.num_players)
    figure = Figure(figsize=(11.3 + grid_width, height), layout="constrained")
    figure.suptitle(result.describe())
    wins, ratings, grid, seats = figure.subplots(1, 4, width_ratios=[3.2, 3.2, grid_width, 2.4])
    for axes in (ratings, grid):
        axes.sharey(wins)
        axes.tick_params(labelleft=False)

    _dots(wins, result.win_rate, result.win_interval, order, even=result.even_share)
    wins.set(title="Win rate", xlabel="95% intervals; dashed: an even share", xlim=(-0.02, None))
    wins.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _dots(ratings, result.rating, result.rating_interval, order, even=0)
    ratings.set(title="Rating", xlabel="Elo scale, 95% intervals")
    _grid(grid, np.array(result.head_to_head)[np.ix_(order, order)])
    labels = [f"{_shorten(result.names[agent])}   {rank}" for rank, agent in enumerate(order, 1)]
    wins.set_yticks(range(count), labels)
    _seats(seats, result)
    return figure


def _seats(axes: Axes, result: Figures) -> None:
    seats = range(result.num_players)
    _dots(axes, result.by_seat.win_rate, result.by_seat.win_interval, seats, even=1 / len(seats))
    axes.set(title="Win rate by seat", xlabel="Whoever sat there", ylim=(len(seats) - 0.5, -0.5))
    axes.set_xlim(-0.02, axes.get_xlim()[1] + 0.02)
    axes.set_yticks(seats, [f"seat {seat}" for seat in seats])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _dots(
    axes: Axes, values: Sequence[float], intervals: Sequence[Interval], order: Sequence[int], even: float
) -> None:
    axes.axvline(even, color="grey", linestyle="--", linewidth=0.8)
    for row, agent in enumerate(order):
        if all(map(math.isfinite, intervals[agent])):
            axes.plot(intervals[agent], (row, row), "|-", color=INK, linewidth=1.5, markersize=9)
        axes.plot(values[agent], row, "o", color=INK, markersize=5)
    axes.grid(color=GRID, linewidth=0.6)
    axes.tick_params(left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)


def _grid(axes: Axes, rates: np.ndarray) -> None:
    count = len(rates)
    axes.imshow(rates, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.set(title="Head to head", xlabel="% in which row finished ahead of column")
    ticks = range(0, count, math.ceil(count / MOST_LABELLED_CELLS))
    axes.set_xticks(ticks, [str(tick + 1) for tick in ticks])
    axes.tick_params(left=False, bottom=False)
    axes.spines[:].set_visible(False)
    if count <= MOST_LABELLED_CELLS:
        for row, column in np.argwhere(np.isfinite(rates)):
            rate = rates[row, column]
            colour = "white" if abs(rate - 0.5) > 0.3 else "black"
            axes.text(column, row, f"{100 * rate:.1f}", ha="center", va="center", color=colour, fontsize=9)


def _shorten(name: str) -> str:
    """Keeps both ends, since paths often differ only at the last."""
    half = LABEL_LENGTH // 2
    return name if len(name) <= LABEL_LENGTH else f"{name[: half - 1]}…{name[-half:]}"
