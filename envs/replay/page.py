"""Drawing every step of a record from every point of view, and packing the pictures into a page."""

import difflib
import itertools
import json
from collections.abc import Sequence
from importlib import resources
from string import Template
from typing import Any

from snackzoo.envs.drawing.palette import SEATS
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.envs.support.markup import plain

Edit = int | tuple[int, int]
"""A part of a frame: a line by its number in the pool, or a slice of the frame before."""


class LinePool:
    """Each distinct line of SVG, once. One move changes few lines, so this keeps a page small."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def pack(self, pictures: Sequence[str]) -> list[list[Edit]]:
        frames = [
            [self.numbers.setdefault(line, len(self.numbers)) for line in picture.split("\n")]
            for picture in pictures
        ]
        return [edits(before, after) for before, after in zip([[], *frames], frames, strict=False)]


def edits(before: list[int], after: list[int]) -> list[Edit]:
    if before == after:
        return [(0, len(before))]
    parts: list[Edit] = []
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        parts.extend([(start, end)] if change == "equal" else after[new_start:new_end])
    return parts


def replay_page(record: GameRecord, seat: int | None = None) -> str:
    """The HTML of a replay, which opens on the view of `seat`, or the referee's."""
    tables = list(record.tables())
    last = tables[-1]
    viewers = [None, *range(last.num_players)]
    pool = LinePool()
    views = [point_of_view(record, tables, viewer, pool) for viewer in viewers]
    data = {
        "names": list(record.names) or [""] * last.num_players,
        "colours": SEATS[: last.num_players],
        "scores": [table.scores() for table in tables],
        "winners": last.winners(),
        "firstView": viewers.index(last.view(seat)["seat"]),
        "views": views,
        "lines": list(pool.numbers),
    }
    files = resources.files(__package__)
    return Template((files / "page.html").read_text("utf-8")).substitute(
        title=plain(last.setup.game.title),
        subtitle=f"{last.num_players} players, seed {record.seed}",
        style=(files / "page.css").read_text("utf-8"),
        script=(files / "page.js").read_text("utf-8"),
        data=script_safe_json(data),
    )


def point_of_view(
    record: GameRecord, tables: list[Table], viewer: int | None, pool: LinePool
) -> dict[str, Any]:
    """The pictures that one viewer sees, and what they are told at each move."""
    game = tables[0].setup.game
    views = [table.view(viewer) for table in tables]
    captions = [["The deal."]]
    for table, action in zip(tables, record.actions, strict=False):
        own = viewer in (None, table.seat)
        captions.append([f"Seat {table.seat} chooses {table.action_name(action)}." if own else ""])
    for caption, events in zip(captions, record.events(viewer) if game.rules.narrate else (), strict=False):
        caption += game.render_events(events, viewer)
    captions = [caption if any(caption) else ["Another seat decides."] for caption in captions]
    pictures: list[str] = []
    for view, unchanged in itertools.groupby(views):  # others' secret choices leave a view as it was
        pictures += [game.draw(view)] * len(list(unchanged))
    return {"frames": pool.pack(pictures), "captions": captions}


def script_safe_json(data: object) -> str:
    """JSON that cannot end its script element or open a comment in it, whatever the names say."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
