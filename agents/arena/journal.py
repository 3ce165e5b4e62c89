"""The journal of a tournament: one line of JSON for each finished chunk, in the order they finished.

A chunk counts once its line ends. Whatever a kill or a full disk left after the last line is played again.
"""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field, StrictInt

from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.agents.text.agent import USAGE
from snackzoo.support.errors import InputError
from snackzoo.support.models import Model, validate

MAX_LINE_BYTES = 4 * 1024 * 1024


Entry = TypeVar("Entry")


def append(path: Path, entry: Mapping[str, Any]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as stream:
            stream.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}. Resume once it can.") from error


def read(path: Path, parse: Callable[[Any], Entry]) -> list[Entry]:
    """The whole lines. An unfinished last one is cut off the file."""
    entries: list[Entry] = []
    if not path.exists():
        return entries
    try:
        with path.open("r+b") as stream:
            while line := stream.readline(MAX_LINE_BYTES):
                if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                    stream.truncate(stream.tell() - len(line))
                    break
                try:
                    entries.append(parse(json.loads(line)))
                except (ValueError, TypeError, OverflowError, RecursionError) as error:
                    raise InputError(
                        f"{path}, line {len(entries) + 1}: damaged ({error}). "
                        "Delete the line, and its games will be played again."
                    ) from None
    except OSError as error:
        raise InputError(f"{path}: cannot be opened: {error.strerror}") from None
    return entries


def add(path: Path, chunk: int, played: Played) -> None:
    columns = {name: values.tolist() for name, values in vars(played).items() if values is not None}
    append(path, {"chunk": chunk, **columns})


def recover(path: Path, schedule: Schedule) -> dict[int, Played]:
    """The finished chunks."""
    played: dict[int, Played] = {}

    def take(entry: Any) -> None:
        chunk, games = _read_line(entry, schedule)
        if played.setdefault(chunk, games) is not games:
            raise ValueError(f"chunk {chunk} is listed twice")

    read(path, take)
    return played


class _Line(Model):
    chunk: StrictInt = Field(ge=0)
    scores: list[list[Annotated[StrictInt, Field(ge=-(2**15), lt=2**15)]]]
    places: list[list[float]]
    usage: list[list[list[StrictInt]]] | None = None


def _read_line(line: Any, schedule: Schedule) -> tuple[int, Played]:
    entry, players = validate(_Line, line, "chunk"), schedule.setup.num_players
    scores, places = np.array(entry.scores, np.int16), np.array(entry.places, np.float32)
    shape = (len(schedule.deals_in(entry.chunk)) * players, players)
    if scores.shape != shape or places.shape != shape or (places != _ranks(places)).any():
        raise ValueError(f"expected the scores and places of {shape[0]} games of {players} players")
    usage = None if entry.usage is None else np.array(entry.usage, np.int64).reshape(*shape, len(USAGE))
    return entry.chunk, Played(scores, places, usage)


def _ranks(places: np.ndarray) -> np.ndarray:
    own, other = places[:, :, None], places[:, None, :]
    return np.asarray((other < own).sum(axis=2) + ((other == own).sum(axis=2) + 1) / 2)
