"""A score sheet as the list of an event. Each item holds a line of the sheet and its points."""

from collections.abc import Iterable, Sequence
from typing import Any

from snackzoo.envs.engine.events import Meaning, add_item
from snackzoo.envs.engine.kernel import Array, inlined

_MOST_LINES = 32


def sheet(lines: Sequence[str]) -> tuple[str, Meaning]:
    """The `items` of an event that `add_points` fills."""
    return "sheet", lambda item: {"line": lines[item % _MOST_LINES], "points": item // _MOST_LINES}


@inlined
def add_points(story: Array, line: int, points: int) -> None:
    """Lines without points are left out. A line holds up to 1,023."""
    if points:
        add_item(story, points * _MOST_LINES + line)


def total(entries: Iterable[dict[str, Any]]) -> int:
    return sum(entry["points"] for entry in entries)


def in_brackets(entries: Iterable[dict[str, Any]]) -> str:
    """The lines, to follow their total: " (tempura 5, maki 3)"."""
    parts = ", ".join(f"{entry['line']} {entry['points']}" for entry in entries)
    return f" ({parts})" if parts else ""
