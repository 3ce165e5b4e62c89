"""Results as CSV."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from snackzoo.agents.arena.figures import Figures

_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms
_GAMES_AT_ONCE = 10_000
_LAST_COLUMNS = ("nash_average", "lottery", "fallback_rate")


def standings_csv(result: Figures) -> str:
    figures = {
        "win_rate": (result.win_rate, result.win_interval),
        "mean_score": (result.mean_score, result.score_interval),
        "mean_place": (result.mean_place, result.place_interval),
        "rating": (result.rating, result.rating_interval),
    }
    header = [figure + end for figure in figures for end in ("", "_low", "_high")]
    header += [*(f"ahead of {name}" for name in result.names), "deals_played", *_LAST_COLUMNS]
    rows: list[list[object]] = [["agent", "seats_played", *header]]
    for agent, name in enumerate(result.names):
        numbers = [number for values, ends in figures.values() for number in (values[agent], *ends[agent])]
        cells = number_cells(numbers + result.head_to_head[agent])
        cells += [
            result.deals_played[agent],
            *number_cells(getattr(result, last)[agent] for last in _LAST_COLUMNS),
        ]
        rows.append([text_cell(name), result.seats_played[agent], *cells])
    return as_csv(rows)


def seats_csv(result: Figures) -> str:
    header = [figure + end for figure in ("win_rate", "mean_score") for end in ("", "_low", "_high")]
    rows = [
        [seat, *number_cells([wins, *win_ends, score, *score_ends])]
        for seat, (wins, win_ends, score, score_ends) in enumerate(zip(*result.by_seat, strict=True))
    ]
    return as_csv([["seat", *header], *rows])


def games_csv(result: Figures) -> str:
    """One row for each game. Agents are given by their row in the standings, from 0."""
    seats = range(result.num_players)
    header = [f"{column}_{seat}" for column in ("agent", "score", "place") for seat in seats]
    parts = [as_csv([["game", "seed", *header, "deal"]])]
    columns = (result.game_numbers, result.seeds, *result.seating.T, *result.scores.T, *result.places.T)
    columns += (result.game_numbers // result.num_players,)
    for first in range(0, result.games, _GAMES_AT_ONCE):
        parts.append(
            as_csv(zip(*(column[first : first + _GAMES_AT_ONCE].tolist() for column in columns), strict=True))
        )
    return "".join(parts)


def number_cells(numbers: Iterable[float]) -> list[object]:
    return [round(number, 6) if math.isfinite(number) else "" for number in numbers]


def text_cell(name: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{name}" if name.lstrip().startswith(_FORMULA_SIGNS) else name


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # All text is quoted, as some spreadsheets would split a name at a semicolon.
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
