"""A record as one page, which holds the pictures of every step from every point of view."""

import difflib
import itertools
from collections.abc import Sequence

from snackzoo.envs.records import GameRecord
from snackzoo.play.front import page
from snackzoo.play.screens import Playback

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
    playback, pool, views = Playback(record), LinePool(), []
    first, game = playback.screen(0, seat), playback.tables[0].setup.game
    for viewer in [None, *range(record.num_players)]:
        pictures: list[str] = []
        # Others' secret choices leave a view as it was.
        for view, unchanged in itertools.groupby(table.view(viewer) for table in playback.tables):
            pictures += [game.draw(view)] * len(list(unchanged))
        views.append({"frames": pool.pack(pictures), "captions": playback.captions(viewer)})
    replay = {
        "first": first | {"picture": "", "note": f"{record.num_players} players, seed {record.seed}"},
        "scores": [table.scores() for table in playback.tables],
        "winners": playback.tables[-1].winners(),
        "views": views,
        "lines": list(pool.numbers),
    }
    return page(f"{game.title} replay", replay)
