"""The journal of a tournament: one line of JSON for each finished chunk, in the order they finished.

A chunk counts once its line ends. Whatever a kill or a full disk left after the last line is played again.
"""

import json
import os
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, StrictInt

from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.models import Model, validate

MAX_LINE_BYTES = 4 * 1024 * 1024


def append(path: Path, chunk: int, played: Played) -> None:
    entry = {"chunk": chunk, "scores": played.scores.tolist(), "places": played.places.tolist()}
    try:
        with path.open("ab") as stream:
            stream.write(json.dumps(entry, separators=(",", ":")).encode() + b"\n")
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}. Resume once it can.") from error


def recover(path: Path, schedule: Schedule) -> dict[int, Played]:
    """The finished chunks. An unfinished last line is cut off the file."""
    played: dict[int, Played] = {}
    if not path.exists():
        return played
    try:
        with path.open("r+b") as stream:
            while line := stream.readline(MAX_LINE_BYTES):
                if not line.endswith(b"\n") and len(line) < MAX_LINE_BYTES:
                    stream.truncate(stream.tell() - len(line))
                    break
                try:
                    chunk, games = _read_line(line, schedule)
                    if chunk in played:
                        raise ValueError(f"chunk {chunk} is listed twice")
                except (ValueError, TypeError, OverflowError, RecursionError) as error:
                    raise InputError(
                        f"{path}, line {len(played) + 1}: damaged ({error}). "
                        "Delete the line, and its games will be played again."
                    ) from None
                played[chunk] = games
    except OSError as error:
        raise InputError(f"{path}: cannot be opened: {error.strerror}") from None
    return played


class _Line(Model):
    chunk: StrictInt = Field(ge=0)
    scores: list[list[Annotated[StrictInt, Field(ge=-(2**15), lt=2**15)]]]
    places: list[list[float]]


def _read_line(line: bytes, schedule: Schedule) -> tuple[int, Played]:
    entry, players = validate(_Line, json.loads(line), "chunk"), schedule.setup.num_players
    scores, places = np.array(entry.scores, np.int16), np.array(entry.places, np.float32)
    shape = (len(schedule.deals_in(entry.chunk)) * players, players)
    if scores.shape != shape or places.shape != shape or (places != _ranks(places)).any():
        raise ValueError(f"expected the scores and places of {shape[0]} games of {players} players")
    return entry.chunk, Played(scores, places)


def _ranks(places: np.ndarray) -> np.ndarray:
    own, other = places[:, :, None], places[:, None, :]
    return np.asarray((other < own).sum(axis=2) + ((other == own).sum(axis=2) + 1) / 2)
