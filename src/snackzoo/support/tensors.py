"""Safetensors files whose header holds their format's name and version, a JSON description and a checksum."""

import hashlib
import json
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from snackzoo.support.checks import shown
from snackzoo.support.documents import MAX_JSON_BYTES, parse_json
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, read_limited, write_atomically

Tensors = dict[str, NDArray[Any]]

_LENGTH_BYTES = 8


def checksum(description: str, tensors: Tensors) -> str:
    total = hashlib.sha256(description.encode())
    for name, tensor in sorted(tensors.items()):
        total.update(f"{name} {tensor.dtype} {tensor.shape}".encode() + tensor.tobytes())
    return total.hexdigest()


def write_tensors(path: PathLike, kind: str, version: int, description: Any, tensors: Tensors) -> None:
    header = {"format": kind, "format_version": str(version), "description": json.dumps(description)}
    contiguous = {name: np.asarray(tensor, order="C") for name, tensor in tensors.items()}
    header["sha256"] = checksum(header["description"], contiguous)
    write_atomically(path, safetensors.numpy.save(contiguous, header))


def read_tensors(path: PathLike, kind: str, version: int, max_bytes: int) -> tuple[Any, Tensors]:
    """The description and the tensors, of a file of this version or an earlier one."""
    data = read_limited(path, max_bytes)
    header_length = int.from_bytes(data[:_LENGTH_BYTES], "little")
    try:
        if header_length > MAX_JSON_BYTES:
            raise ValueError("it has no safetensors header")
        tensors = safetensors.numpy.load(data)
        header = json.loads(data[_LENGTH_BYTES : _LENGTH_BYTES + header_length]).get("__metadata__") or {}
    # KeyError and TypeError are how safetensors refuses a number type that NumPy lacks.
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not a {kind} file, or a damaged one: {error}") from None
    if header.get("format") != kind:
        raise InputError(f"{path}: not a {kind} file: its format is {shown(header.get('format'))}")
    if header.get("format_version") not in [str(known + 1) for known in range(version)]:
        raise InputError(
            f"{path}: format version {shown(header.get('format_version'))}, but this release reads "
            f"up to version {version}; a newer snackzoo may read it"
        )
    description = header.get("description", "")
    if header.get("sha256") not in (None, checksum(description, tensors)):  # the first files had none
        raise InputError(f"{path} is damaged: its contents do not match its checksum")
    return parse_json(description, str(path)), tensors
