"""An observation, declared once as named blocks. The encoder's record, `decode` and the docs come from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.envs.support.errors import InputError


@dataclass(frozen=True)
class Block:
    name: str
    shape: tuple[int, ...]
    meaning: str
    scale: float = 1
    """The encoder writes whole numbers; the network sees them divided by this."""

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def _fields(blocks: Sequence[Block]) -> list[Any]:
    return [(block.name, np.int16, block.shape) for block in blocks]


class Layout:
    """`blocks` come once. `seat_blocks` follow for each place at the table, starting with the observer's."""

    def __init__(
        self, blocks: Sequence[Block], seat_blocks: Sequence[Block] = (), max_places: int = 0
    ) -> None:
        self.blocks, self.seat_blocks, self.max_places = tuple(blocks), tuple(seat_blocks), max_places
        self.shared_size = sum(block.size for block in blocks)
        self.seat_size = sum(block.size for block in seat_blocks)
        seats = [("seats", np.dtype(_fields(seat_blocks)), (max_places,))] if seat_blocks else []
        self.dtype = np.dtype(_fields(blocks) + seats)

    def size(self, places: int) -> int:
        return self.shared_size + places * self.seat_size

    def multipliers(self, places: int) -> NDArray[np.float32]:
        blocks = self.blocks + self.seat_blocks * places
        return np.concatenate([np.full(block.size, 1 / block.scale, np.float32) for block in blocks])

    def decode(self, observation: ArrayLike, places: int) -> dict[str, NDArray[np.int64]]:
        """The unscaled blocks of one observation, or of a stack. Seat blocks get an axis for the place."""
        values = np.asarray(observation)
        if values.shape[-1:] != (self.size(places),) or values.dtype.kind != "f":
            raise InputError(
                f"an observation of this table is {self.size(places)} floats, "
                f"not {values.dtype} of shape {values.shape}"
            )
        counts = np.rint(values / self.multipliers(places)).astype(np.int64)
        seats = counts[..., self.shared_size :].reshape(*counts.shape[:-1], places, self.seat_size)
        decoded: dict[str, NDArray[np.int64]] = {}
        for blocks, part in ((self.blocks, counts), (self.seat_blocks, seats)):
            start = 0
            for block in blocks:
                name = f"seats.{block.name}" if block.name in decoded else block.name
                decoded[name] = part[..., start : start + block.size].reshape(part.shape[:-1] + block.shape)
                start += block.size
        return decoded

    def to_markdown(self) -> str:
        text = _table(self.blocks)
        if self.seat_blocks:
            text += (
                f"\n\nAfter those {self.shared_size} values come {self.seat_size} for each place at the "
                "table: the observer's first, then the following seats in order.\n\n"
            ) + _table(self.seat_blocks)
        return text


def _table(blocks: Sequence[Block]) -> str:
    lines = ["| start | block | shape | divided by | meaning |", "|---|---|---|---|---|"]
    start = 0
    for block in blocks:
        shape = " × ".join(map(str, block.shape)) or "1"
        lines.append(f"| {start} | `{block.name}` | {shape} | {block.scale:g} | {block.meaning} |")
        start += block.size
    return "\n".join(lines)
