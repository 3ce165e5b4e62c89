"""Reading files within a size limit, and writing them whole or not at all."""

import codecs
import contextlib
import os
import stat
import uuid
from pathlib import Path

from snackzoo.envs.support.errors import InputError

PathLike = str | os.PathLike[str]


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
    """A text file in UTF-8, or in UTF-16 with a byte-order mark. Every line comes back ending in LF."""
    data = read_limited(path, limit)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{path}, line {line}: not {encoding.upper()} text; save the file as UTF-8"
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: PathLike, data: bytes | str) -> None:
    """Write a file, and any folders above it. After a crash or on a full disk, the old file is as it was."""
    content = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    target = Path(os.path.realpath(_as_path(path)))  # write through a link, not over it
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot be written: it exists and is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"expected the path of a file, not {path!r:.60}")
    return Path(os.path.expanduser(path))
