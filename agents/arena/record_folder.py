"""The folder that gets a record of every game of a run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from snackzoo.agents.arena.schedule import Schedule
from snackzoo.envs.records import GameRecord
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike

MAX_RECORDS = 100_000


@dataclass(frozen=True)
class RecordFolder:
    path: Path

    @staticmethod
    def of(path: PathLike | None, schedule: Schedule, resume: bool = False) -> "RecordFolder | None":
        if path is None:
            return None
        folder = writable_folder(path, "records")
        if schedule.games > MAX_RECORDS:
            raise InputError(f"records are kept of at most {MAX_RECORDS:,} games, not {schedule.games:,}")
        if not resume and any(folder.glob("game-*.json")):
            raise InputError(f"{folder} already holds game records; choose another folder")
        return RecordFolder(folder)

    def save(self, numbers: Sequence[int], records: Sequence[GameRecord]) -> None:
        for number, record in zip(numbers, records, strict=True):
            record.save(self.path / f"game-{number:05}.json")


def writable_folder(path: object, what: str) -> Path:
    """Check, without making it yet, that a folder can be written: hours of play may come first."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{what} must be the path of a folder, not {shown(path)}")
    folder = Path(os.path.expanduser(path))
    nearest = next(above for above in (folder, *folder.absolute().parents) if os.path.lexists(above))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{what}: cannot write in {folder}, as {nearest} is not a writable folder")
    return folder
