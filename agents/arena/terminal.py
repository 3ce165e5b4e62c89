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
CYCLES_SHOWN = 10
_RULED_HEAD = box.Box("    \n" * 2 + " -- \n" + "    \n" * 5, ascii=True)  # prints in any code page
_UNLIMITED = 10_000  # A figure is never cut short to fit a narrow window.


def printed(*parts: str | Table) -> str:
    """Paragraphs and tables, with a blank line between them."""
    text = io.StringIO()
    console = Console(file=text, width=_UNLIMITED, color_system=None, force_jupyter=False)
    for part in parts:
        console.print(Text(part) if isinstance(part, str) else part)
        console.print()
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().splitlines())


def as_text(result: Figures) -> str:
    return printed(
        result.describe(),
        _standings(result),
        *_text_agents(result),
        "How often the row's agent finished ahead of the column's:",
        _head_to_head(result),
        *_nash_ranking(result),
        "By seat, whoever sat there:",
        _seats(result),
        f"Ranges are 95% intervals over deals. An even share of wins is {result.even_share:.1%}.",
    )


def _text_agents(result: Figures) -> list[str | Table]:
    table = ruled_table("moves", "answers", "random moves", "", "tokens in", "tokens out")
    for rank, agent in enumerate(result.ranking(), 1):
        if result.usage[agent]["moves"]:
            counts = [f"{count:,}" for count in result.usage[agent].values()]
            share = f"({result.fallback_rate[agent]:.1%})"
            table.add_row(str(rank), Text(result.names[agent]), *counts[:3], share, *counts[3:])
    return ["Text agents, which move at random when no answer can be used:", table] if table.rows else []


def _nash_ranking(result: Figures) -> list[str | Table]:
    ranking, lottery, average = result.ranking(), result.lottery, result.nash_average
    if not result.is_tournament or len(ranking) < 3 or math.isnan(lottery[0]):
        return _cycles(result)
    table = ruled_table("ahead of the mix", "share of the mix")
    for agent in sorted(ranking, key=lambda agent: (-average[agent], -lottery[agent])):
        figures = f"{average[agent]:.1%}", f"{lottery[agent]:.1%}"
        table.add_row(str(ranking.index(agent) + 1), Text(result.names[agent]), *figures)
    heading = "Ranked against the mix that no agent beats. Gaps smaller than the wins' ranges may be noise:"
    return [heading, table, *(_cycles(result) or ["No cycle is significant."])]


def _cycles(result: Figures) -> list[str | Table]:
    names, cycles = result.names, result.cycles
    lines = [f"A cycle: {' beats '.join(names[agent] for agent in [*ring, ring[0]])}." for ring in cycles]
    more = [f"And {len(cycles) - CYCLES_SHOWN:,} more."] * (len(cycles) > CYCLES_SHOWN)
    return ["\n".join(lines[:CYCLES_SHOWN] + more)] if cycles else []


def _standings(result: Figures) -> Table:
    table = ruled_table("wins", "", "score", "place", "rating", "", "deals")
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
    table = ruled_table(*(str(rank + 1) for rank in range(len(ranking))))
    for rank, agent in enumerate(ranking, 1):
        rates = (_number(ahead[agent][rival], ".1%") for rival in ranking)
        table.add_row(str(rank), Text(result.names[agent]), *rates)
    return table


def _seats(result: Figures) -> Table:
    table = ruled_table("seat", "wins", "", "score", of_agents=False)
    for seat, (wins, interval, score, _) in enumerate(zip(*result.by_seat, strict=True)):
        table.add_row(str(seat), f"{wins:.1%}", _range(interval, ".1%").replace("%", "", 1), f"{score:.1f}")
    return table


def ruled_table(*headings: str, of_agents: bool = True) -> Table:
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
