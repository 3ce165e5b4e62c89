"""Results as tables for a terminal."""

import io
import math

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from snackzoo.agents.arena.figures import Figures
from snackzoo.agents.arena.intervals import Interval

NAME_WIDTH = 40
_RULED_HEAD = box.Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)  # prints in any code page
_UNLIMITED = 10_000  # A figure is never cut short to fit a narrow window.


def as_text(result: Figures) -> str:
    text = io.StringIO()
    console = Console(file=text, width=_UNLIMITED, color_system=None, force_jupyter=False)
    console.print(Text(result.describe()), end="\n\n")
    console.print(_standings(result))
    console.print(Text("\nHow often the row's agent finished ahead of the column's:"), end="\n\n")
    console.print(_head_to_head(result))
    console.print(Text("\nBy seat, whoever sat there:"), end="\n\n")
    console.print(_seats(result))
    console.print(
        Text(f"\nRanges are 95% intervals over deals. An even share of wins is {result.even_share:.1%}.")
    )
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def _standings(result: Figures) -> Table:
    table = _table("wins", "", "score", "place", "rating", "", "deals")
    for rank, agent in enumerate(result.ranking(), 1):
        table.add_row(
            str(rank),
            Text(result.names[agent]),
            _number(result.win_rate[agent], ".1%"),
            _range(result.win_interval[agent], ".1%").replace("%", "", 1),
            _number(result.mean_score[agent], ".1f"),
            _number(result.mean_place[agent], ".2f"),
            _number(result.rating[agent], "+z.0f"),
            _range(result.rating_interval[agent], "+z.0f"),
            f"{result.deals_played[agent]:,}",
        )
    return table


def _head_to_head(result: Figures) -> Table:
    ranking, ahead = result.ranking(), result.head_to_head
    table = _table(*(str(rank + 1) for rank in range(len(ranking))))
    for rank, agent in enumerate(ranking, 1):
        rates = (_number(ahead[agent][rival], ".1%") for rival in ranking)
        table.add_row(str(rank), Text(result.names[agent]), *rates)
    return table


def _seats(result: Figures) -> Table:
    table = _table("seat", "wins", "", "score", of_agents=False)
    for seat, (wins, interval, score, _) in enumerate(zip(*result.by_seat, strict=True)):
        table.add_row(str(seat), f"{wins:.1%}", _range(interval, ".1%").replace("%", "", 1), f"{score:.1f}")
    return table


def _table(*headings: str, of_agents: bool = True) -> Table:
    table = Table(box=_RULED_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    if of_agents:
        table.add_column("", justify="right")
        table.add_column("agent", max_width=NAME_WIDTH, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right" if heading else "left")
    return table


def _number(value: float, style: str) -> str:
    return format(value, style) if math.isfinite(value) else "-"


def _range(interval: Interval, style: str) -> str:
    low, high = interval
    return f"({low:{style}} to {high:{style}})" if math.isfinite(high - low) else ""
