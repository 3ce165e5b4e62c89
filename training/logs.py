"""TensorBoard logs, written at once.

TensorBoard's own writer works in a thread, where a full disk would end in a traceback.
"""

import time
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import KVWriter, Logger
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from snackzoo.envs.support.errors import InputError


class _EventFile(KVWriter):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._append(file_version="brain.Event:2")

    def write(
        self, key_values: dict[str, Any], key_excluded: dict[str, tuple[str, ...]], step: int = 0
    ) -> None:
        values = [
            Summary.Value(tag=key, simple_value=float(value))
            for key, value in key_values.items()
            if "tensorboard" not in key_excluded[key]
        ]
        self._append(step=step, summary=Summary(value=values))

    def _append(self, **fields: Any) -> None:
        try:
            self._path.parent.mkdir(exist_ok=True)
            with self._path.open("ab") as stream:
                RecordWriter(stream).write(Event(wall_time=time.time(), **fields).SerializeToString())
        except OSError as error:
            raise InputError(f"{self._path}: cannot be written: {error.strerror}") from error


def tensorboard_logger(folder: Path) -> Logger:
    """It starts a new file, since an interrupted run's may end in half a record."""
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    return Logger(str(folder), [_EventFile(folder / f"events.out.tfevents.{seconds}.{nanoseconds:09}")])
