"""Reading files within a size limit, and writing them whole or not at all."""

import contextlib
import json
import os
import stat
import sys
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from snackzoo.support.errors import InputError

PathLike = str | os.PathLike[str]

_SECONDS_FOR_A_READER = 1


def read_limited(path: PathLike, limit: int) -> bytes:
    """The bytes of a regular file that holds at most `limit` of them."""
    try:
        file = _as_path(path)
        # Opening a pipe or a device could block for ever.
        if not stat.S_ISREG(file.stat().st_mode):
            raise InputError(f"{path}: this is {'a folder, ' if file.is_dir() else ''}not a regular file")
        with file.open("rb") as stream:
            data = stream.read(min(file.stat().st_size, limit) + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is larger than the limit of {limit:,} bytes")
    return data


def read_text(path: PathLike, limit: int) -> str:
    data = read_limited(path, limit)
    try:
        return data.decode(json.detect_encoding(data))  # UTF-8 or UTF-16, with any byte-order mark
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not text; save the file as UTF-8") from None


def write_atomically(path: PathLike, data: bytes | str, overwrite: bool = True) -> None:
    """Write a file, and any folders above it. After a crash or on a full disk, the old file is as it was."""
    content = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    target = Path(os.path.realpath(_as_path(path)))  # write through a link, not over it
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot be written: it exists and is not a regular file")
        if not overwrite and target.exists() and target.read_bytes() != content:
            check_new(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        try:
            os.replace(draft, target)
        except PermissionError:  # Windows refuses while a reader, such as a virus scanner, has it open
            time.sleep(_SECONDS_FOR_A_READER)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_report(path: PathLike, data: bytes | str) -> None:
    """Write a file that a job can do without: one that is open in a viewer must not end the job."""
    try:
        write_atomically(path, data)
    except InputError as error:
        if not isinstance(error.__cause__, PermissionError):
            raise
        print(f"snackzoo: {path} is not up to date; another program may have it open", file=sys.stderr)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other jobs out of a folder. The system frees the lock if this process is killed."""
    import filelock

    try:
        lock = filelock.FileLock(folder / ".lock", timeout=0).acquire()
    except filelock.Timeout:
        raise InputError(f"another process is at work in {folder}") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {error.strerror}") from None
    with lock:
        yield


def check_new(path: PathLike) -> None:
    if _as_path(path).is_file():
        raise InputError(f"{path} already exists: choose another name, or pass --overwrite (overwrite=True)")


def _as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"expected the path of a file, not {path!r:.60}")
    return Path(os.path.expanduser(path))
