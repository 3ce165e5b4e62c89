"""What chance can make of a call to a kernel: each outcome, and how likely it is."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from snackzoo.envs.engine.script import (
    COPIES,
    DRAWN,
    FIRST_ROW,
    GIVEN,
    MAX_DRAWS,
    ROW,
    SCRIPT_WORDS,
    TOTAL,
    VALUE,
    VALUES,
    scripted,
)
from snackzoo.support.errors import InputError

Result = TypeVar("Result", bound=Hashable)
_LONGEST_LISTED = 64  # draws: a loop that draws until it succeeds has no end of outcomes


class Scripted:
    """Room for a record and its script. A `call` given to a method must set the record, and run a kernel."""

    def __init__(self, record: np.dtype[np.void]) -> None:
        self.dtype = scripted(record, record.itemsize)
        words = np.zeros(record.itemsize // 8 + SCRIPT_WORDS, np.int64)
        self.memory = words.view(np.uint8)[None, : record.itemsize]
        self._script = words[-SCRIPT_WORDS:]
        self._rows = self._script[FIRST_ROW:].reshape(-1, ROW)

    def run(self, call: Callable[[], Result], draws: Sequence[int]) -> tuple[Result, list[list[int]]]:
        """With these first draws, and random ones after them. Also gives the row of each draw."""
        self._script[GIVEN], self._script[DRAWN] = len(draws), 0
        if draws:
            self._rows[: len(draws), VALUE] = draws
        try:
            result = call()
        except ValueError as error:
            raise InputError(f"chance cannot be listed: {error}") from error
        if self._script[DRAWN] > MAX_DRAWS:
            raise InputError(
                f"chance cannot be listed: a step makes over {MAX_DRAWS:,} draws. "
                "A loop that draws until it succeeds has no end of outcomes"
            )
        return result, self._rows[: self._script[DRAWN]].tolist()

    def outcomes(self, call: Callable[[], Result], most: int) -> dict[Result, float] | None:
        """Equal results are merged. None if the draws can fall in more than about `most` ways."""
        result, rows = self.run(call, ())
        if not rows:
            return {result: 1.0}
        if math.prod(row[VALUES] for row in rows) > most:
            return None
        chances, draws = defaultdict[Result, float](float), list[int]()
        for _ in range(4 * most):
            result, rows = self.run(call, draws + [0] * (_LONGEST_LISTED - len(draws)))
            if len(rows) > _LONGEST_LISTED:
                break
            chances[result] += math.prod(row[COPIES] / row[TOTAL] for row in rows)
            while rows and rows[-1][VALUE] == rows[-1][VALUES] - 1:
                rows.pop()
            if not rows:
                return dict(chances)
            draws = [row[VALUE] for row in rows]
            draws[-1] += 1
        return None

    def next_draw(self, call: Callable[[], Result], draws: tuple[int, ...], most: int) -> dict[Any, float]:
        """The outcomes of one more draw: the longer draws, or the result where it is the last."""
        values, chances = self.run(call, draws)[1][len(draws)][VALUES], defaultdict[Any, float](float)
        if values > most:
            raise InputError(f"chance can be listed for draws of at most {most:,} values, not {values:,}")
        for value in range(values):
            result, rows = self.run(call, longer := (*draws, value))
            row = rows[len(draws)]
            chances[result if len(rows) == len(longer) else longer] += row[COPIES] / row[TOTAL]
        return dict(chances)
