"""Loading YAML and JSON files into checked values. Every refusal names the file, the line and the cause."""

import difflib
import reprlib
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from snackzoo.envs.support import json_text
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike, read_text
from snackzoo.envs.support.yaml_text import Lines, Location, MaybeThousands, TextError, parse_yaml

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

MAX_YAML_BYTES = 256 * 1024
MAX_JSON_BYTES = 4 * 1024 * 1024
_FAULTS_SHOWN = 5

Model = TypeVar("Model", bound="BaseModel")


def read_yaml(path: PathLike) -> Any:
    """A YAML file as plain values, or None if it is empty. Keys are normalised: `My Key` as `my_key`."""
    return read_yaml_with_lines(path)[0]


def read_yaml_with_lines(path: PathLike) -> tuple[Any, Lines]:
    """As `read_yaml`, with the line of each value, by its location: `("cards", 0, "shape")`."""
    with _naming(path):
        return parse_yaml(read_text(path, MAX_YAML_BYTES))


def load_yaml(model: type[Model], path: PathLike) -> Model:
    data, lines = read_yaml_with_lines(path)
    return validate(model, {} if data is None else data, str(path), lines)


def read_json(path: PathLike) -> Any:
    return parse_json(read_text(path, MAX_JSON_BYTES), str(path))


def parse_json(text: str, source: str) -> Any:
    with _naming(source):
        return json_text.parse_json(text)


def parse_value(text: str) -> Any:
    """The value in a command line's `key=value`, read as it would be in a YAML file."""
    text = text.strip()
    # Outside brackets and quotes, ':' and '#' are part of a name or a path, not YAML's punctuation.
    if not text.startswith(("[", "{", '"', "'")) and not all(c.isalnum() or c in "+-_.,~" for c in text):
        return text
    try:
        return parse_yaml(f"- {text}")[0][0] if text != "-" else text
    except TextError as error:
        raise InputError(f"cannot read {text!r:.80}: {error}") from None


def validate(model: type[Model], data: Any, source: str, lines: Lines | None = None) -> Model:
    """Check plain values against a Pydantic model. `source` names where they came from."""
    from pydantic import ValidationError

    try:
        result = model.model_validate(data)
    except ValidationError as error:
        faults = [(fault["loc"], _explain(model, fault)) for fault in error.errors(include_url=False)]
    else:
        faults = list(_misread_numbers(data, result, ()))
        if not faults:
            return result
    messages = [_place(source, at, lines or {}) + cause for at, cause in faults[:_FAULTS_SHOWN]]
    if len(faults) > _FAULTS_SHOWN:
        messages.append(f"and {len(faults) - _FAULTS_SHOWN:,} more")
    raise InputError("\n".join(messages))


@contextmanager
def _naming(source: PathLike) -> Iterator[None]:
    try:
        yield
    except TextError as error:
        raise InputError(f"{source}, line {error.line}: {error}") from None


def _place(source: str, at: Location, lines: Lines) -> str:
    """`deck.yaml, line 7: cards[2].shape: `, with the line of the nearest value that the file holds."""
    line = next((lines[at[:end]] for end in range(len(at), -1, -1) if at[:end] in lines), None)
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in at).lstrip(".")
    return source + (f", line {line}: " if line else ": ") + (f"{name}: " if name else "")


def _explain(model: type["BaseModel"], fault: "ErrorDetails") -> str:
    kind, found = fault["type"], reprlib.repr(fault["input"])
    if kind == "extra_forbidden":
        allowed = _keys_allowed(model, fault["loc"][:-1])
        close = difflib.get_close_matches(str(fault["loc"][-1])[:60], allowed, n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        return f"unknown key{hint}" + (f"; allowed: {', '.join(allowed)}" if allowed else "")
    if kind == "missing":
        return "this key is required"
    if kind in ("model_type", "dict_type"):
        return f"expected `key: value` entries, not {found}"
    if kind == "value_error":
        return fault["msg"].removeprefix("Value error, ")
    return f"{fault['msg'].removeprefix('Input ')} (found {found})"


def _keys_allowed(annotation: Any, at: Location) -> list[str]:
    """The fields of the model that lies at a location inside another."""
    fields = getattr(annotation, "model_fields", None)
    if fields is None:  # a list, a mapping or a union of models
        return next(filter(None, (_keys_allowed(inner, at) for inner in typing.get_args(annotation))), [])
    for index, part in enumerate(at):
        if part in fields:
            return _keys_allowed(fields[part].annotation, at[index + 1 :])
    return list(fields)


def _misread_numbers(given: Any, result: Any, at: Location) -> Iterator[tuple[Location, str]]:
    """Pydantic reads both `steps: yes` and `steps: 1.000` as 1."""
    if isinstance(given, bool) and type(result) in (int, float):
        yield at, "expected a number, not yes or no"
    elif isinstance(given, MaybeThousands) and type(result) is int:
        yield at, f"{given:.3f} is ambiguous: write {result} or {result * 1000:_}"
    elif isinstance(given, dict):
        fields = result if isinstance(result, dict) else getattr(result, "__dict__", {})
        for key, value in given.items():
            yield from _misread_numbers(value, fields.get(key), (*at, key))
    elif isinstance(given, list) and isinstance(result, list | tuple):
        for index, (value, item) in enumerate(zip(given, result, strict=False)):
            yield from _misread_numbers(value, item, (*at, index))
