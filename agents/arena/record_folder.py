"""The folder that gets a record of every game of a run."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from snackzoo.agents.arena.schedule import Played, Schedule
from snackzoo.agents.arena.transcripts import Transcripts
from snackzoo.envs.records import GameRecord
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike

MAX_RECORDS = 100_000


@dataclass(frozen=True)
class RecordFolder:
    path: Path

    @staticmethod
    def of(path: PathLike | None, schedule: Schedule) -> "RecordFolder | None":
        if path is None:
            return None
        folder = writable_folder(path, "records")
        if schedule.games > MAX_RECORDS:
            raise InputError(f"records are kept of at most {MAX_RECORDS:,} games, not {schedule.games:,}")
        return RecordFolder(folder)

    def check_own(self, schedule: Schedule, played: Mapping[int, Played] | None) -> None:
        """Refuse another run's records. `played` is what this run has finished, or None if it is new."""
        if played is None:
            Transcripts(self.path).check_empty()
        files = {
            int(file.stem[5:]): file for file in self.path.glob("game-*.json") if file.stem[5:].isdigit()
        }
        if not files:
            return
        size = schedule.deals_per_chunk * schedule.setup.num_players
        # Records are saved before their chunk counts, so a kill may leave those of one more.
        if played is not None and len({number // size for number in files} - played.keys()) <= 1:
            (chunk, row), record = divmod(min(files), size), GameRecord.load(files[min(files)])
            table, deals = record.replay(), np.array([min(files) // schedule.setup.num_players])
            dealt = (table.setup, record.seed) == (schedule.setup, schedule.seeds(deals)[0])
            scored = chunk not in played or table.scores() == played[chunk].scores[row].tolist()
            if dealt and scored and set(record.names) <= set(schedule.names):
                return
        raise InputError(f"{self.path} already holds game records of another run; choose another folder")

    def save(self, numbers: Sequence[int], records: Sequence[GameRecord]) -> None:
        for number, record in zip(numbers, records, strict=True):
            record.save(self.path / f"game-{number:05}.json", overwrite=True)


def writable_folder(path: object, what: str) -> Path:
    """Check, without making it yet, that a folder can be written: hours of play may come first."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{what} must be the path of a folder, not {shown(path)}")
    folder = Path(os.path.expanduser(path))
    nearest = next(above for above in (folder, *folder.absolute().parents) if os.path.lexists(above))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{what}: cannot write in {folder}, as {nearest} is not a writable folder")
    return folder
