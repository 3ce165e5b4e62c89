"""An observation, declared once as named blocks. The encoder's record, `decode` and the docs come from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snackzoo.support.errors import InputError

HISTORY_WIDTH = 6
SEAT = "seat"


@dataclass(frozen=True)
class Block:
    """A part of an observation, or a run of action ids."""

    name: str
    shape: tuple[int, ...]
    meaning: str
    scale: float = 1
    """The encoder writes whole numbers; the network sees them divided by this."""
    axes: tuple[str, ...] = ()
    """What each dimension runs over. Within a game, the same name means the same things in the same order."""

    def __post_init__(self) -> None:
        if isinstance(self.axes, str) or len(self.axes) not in (0, len(self.shape)):
            raise InputError(
                f"block {self.name!r} of shape {self.shape} needs a tuple with a name for each axis, "
                f"not {self.axes!r}"
            )

    @property
    def size(self) -> int:
        return math.prod(self.shape)


PASS = Block("pass", (), "The last action of every game")


class Indices(NamedTuple):
    """Where a block lies: `values[..., positions]` is the block, in its shape."""

    axes: tuple[str, ...]
    """A name for each dimension of `positions`; "" where the game gave none."""
    positions: NDArray[np.int64]


def history_block(length: int) -> Block:
    meaning = "The observer's last events: kind, seat and four fields"
    return Block("history", (length, HISTORY_WIDTH), meaning, 16, ("event", "field"))


def check_axes(blocks: Sequence[Block]) -> None:
    sizes: dict[str, int] = {}
    for block in blocks:
        for axis, size in zip(block.axes, block.shape, strict=False):
            if axis == SEAT:
                raise InputError(f"block {block.name!r} names an axis {SEAT!r}, which only seat blocks have")
            if axis and sizes.setdefault(axis, size) != size:
                raise InputError(
                    f"axis {axis!r} has size {size} in block {block.name!r}, but {sizes[axis]} before it"
                )


def indices_of(blocks: Sequence[Block], start: int = 0) -> dict[str, Indices]:
    """The positions of blocks that lie end to end."""
    found = {}
    for block in blocks:
        positions = np.arange(start, start + block.size).reshape(block.shape)
        found[block.name] = Indices(block.axes or ("",) * len(block.shape), positions)
        start += block.size
    return found


def _fields(blocks: Sequence[Block]) -> list[Any]:
    return [(block.name, np.int16, block.shape) for block in blocks]


def _history(length: int) -> tuple[Block, ...]:
    return (history_block(length),) if length else ()


class Layout:
    """`blocks` come once. `seat_blocks` follow for each place at the table, starting with the observer's.

    With `history`, that many events come last.
    """

    def __init__(
        self, blocks: Sequence[Block], seat_blocks: Sequence[Block] = (), max_places: int = 0
    ) -> None:
        self.blocks, self.seat_blocks, self.max_places = tuple(blocks), tuple(seat_blocks), max_places
        check_axes(self.blocks + self.seat_blocks)
        self.shared_size = sum(block.size for block in blocks)
        self.seat_size = sum(block.size for block in seat_blocks)
        seats = [("seats", np.dtype(_fields(seat_blocks)), (max_places,))] if seat_blocks else []
        self.dtype = np.dtype(_fields(blocks) + seats)

    def size(self, places: int, history: int = 0) -> int:
        return self.shared_size + places * self.seat_size + history * HISTORY_WIDTH

    def multipliers(self, places: int, history: int = 0) -> NDArray[np.float32]:
        blocks = self.blocks + self.seat_blocks * places + _history(history)
        return np.concatenate([np.full(block.size, 1 / block.scale, np.float32) for block in blocks])

    def indices(self, places: int, history: int = 0) -> dict[str, Indices]:
        """Where each block lies in an observation. Seat blocks get a first axis, "seat", for the place."""
        found = indices_of(self.blocks)
        for name, (axes, first) in indices_of(self.seat_blocks, self.shared_size).items():
            positions = np.add.outer(np.arange(places) * self.seat_size, first)
            found[f"seats.{name}" if name in found else name] = Indices((SEAT, *axes), positions)
        return found | indices_of(_history(history), self.size(places))

    def decode(self, observation: ArrayLike, places: int, history: int = 0) -> dict[str, NDArray[np.int64]]:
        """The unscaled blocks of one observation, or of a stack. Seat blocks get an axis for the place."""
        values, size = np.asarray(observation), self.size(places, history)
        if values.shape[-1:] != (size,) or values.dtype.kind != "f":
            raise InputError(
                f"an observation of this table is {size} floats, not {values.dtype} of shape {values.shape}"
            )
        counts = np.rint(values / self.multipliers(places, history)).astype(np.int64)
        return {name: counts[..., at.positions] for name, at in self.indices(places, history).items()}

    def to_markdown(self) -> str:
        text = _table(self.blocks)
        if self.seat_blocks:
            text += (
                f"\n\nAfter those {self.shared_size} values come {self.seat_size} for each place at the "
                "table: the observer's first, then the following seats in order.\n\n"
            ) + _table(self.seat_blocks)
        return text


def _table(blocks: Sequence[Block]) -> str:
    lines = ["| start | block | shape | axes | divided by | meaning |", "|---|---|---|---|---|---|"]
    start = 0
    for block in blocks:
        shape, axes = " × ".join(map(str, block.shape)) or "1", ", ".join(block.axes)
        lines.append(f"| {start} | `{block.name}` | {shape} | {axes} | {block.scale:g} | {block.meaning} |")
        start += block.size
    return "\n".join(lines)
