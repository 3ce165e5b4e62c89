"""The journal of a tournament: one line of JSON for each finished chunk, in the order they finished.

A chunk counts once its line ends. Whatever a kill or a full disk left after the last line is played again.
"""

import json
import os
from pathlib import Path

import numpy as np

from snackzoo.agents.arena.play import Played
from snackzoo.agents.arena.schedule import Schedule
from snackzoo.envs.support.errors import InputError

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


def _read_line(line: bytes, schedule: Schedule) -> tuple[int, Played]:
    entry = json.loads(line)
    if not isinstance(entry, dict) or set(entry) != {"chunk", "scores", "places"}:
        raise ValueError("expected the keys chunk, scores and places")
    chunk, players = entry["chunk"], schedule.setup.num_players
    if type(chunk) is not int or not 0 <= chunk < schedule.chunks:
        raise ValueError(f"chunks are numbered from 0 to {schedule.chunks - 1}")
    scores, places = np.array(entry["scores"]), np.array(entry["places"], np.float64)
    shape = (len(schedule.deals_in(chunk)) * players, players)
    if scores.shape != shape or places.shape != shape:
        raise ValueError(f"expected {shape[0]} games of {players} players")
    if scores.dtype.kind != "i" or (scores != scores.astype(np.int16)).any():
        raise ValueError("scores must be small whole numbers")
    if (places != _ranks(places)).any():
        raise ValueError(f"places must rank the {players} seats")
    return chunk, Played(scores.astype(np.int16), places.astype(np.float32))


def _ranks(places: np.ndarray) -> np.ndarray:
    own, other = places[:, :, None], places[:, None, :]
    return np.asarray((other < own).sum(axis=2) + ((other == own).sum(axis=2) + 1) / 2)
