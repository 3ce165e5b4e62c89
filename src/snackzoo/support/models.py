"""Checking plain values against Pydantic models. A refusal names the source, the line and the cause."""

import difflib
import typing
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from snackzoo.support.checks import shown
from snackzoo.support.documents import DOTTED_THOUSANDS, Lines, Location, read_yaml_with_lines
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike

_FAULTS_SHOWN = 5

Checked = TypeVar("Checked", bound=BaseModel)


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number, not yes or no")
    return value


def _not_thousands(value: Any) -> Any:
    if isinstance(value, str) and DOTTED_THOUSANDS.fullmatch(value.strip()):
        raise ValueError(f"{value} is ambiguous: write {float(value):.0f} or {float(value) * 1000:_.0f}")
    return _not_a_flag(value)


# Pydantic's own `float` and `int` read both `yes` and "1.000" as 1.
Real = Annotated[float, BeforeValidator(_not_a_flag)]
Whole = Annotated[int, BeforeValidator(_not_thousands)]
Format1 = Annotated[Literal[1], BeforeValidator(_not_a_flag)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def load_yaml(model: type[Checked], path: PathLike) -> Checked:
    data, lines = read_yaml_with_lines(path)
    return validate(model, {} if data is None else data, str(path), lines)


def validate(model: type[Checked], data: Any, source: str, lines: Lines | None = None) -> Checked:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()[:_FAULTS_SHOWN]
    raise InputError("\n".join(_place(source, f["loc"], lines or {}) + _explain(model, f) for f in faults))


def _place(source: str, at: Location, lines: Lines) -> str:
    """`deck.yaml, line 7: cards[2].shape: `, with the line of the nearest value that the file holds."""
    line = next((lines[at[:end]] for end in range(len(at), -1, -1) if at[:end] in lines), None)
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part:.60}" for part in at).lstrip(".")
    return source + (f", line {line}: " if line else ": ") + (f"{name}: " if name else "")


def _explain(model: type[BaseModel], fault: Any) -> str:
    kind, message, found = fault["type"], str(fault["msg"]), shown(fault["input"])
    if kind == "extra_forbidden":
        allowed = _keys_allowed(model, fault["loc"][:-1])
        close = difflib.get_close_matches(str(fault["loc"][-1])[:60], allowed, n=1)
        return f"unknown key{f' (did you mean {close[0]}?)' if close else ''}; allowed: {', '.join(allowed)}"
    return {
        "missing": "this key is required",
        "model_type": f"expected `key: value` entries, not {found}",
        "value_error": message.removeprefix("Value error, "),
    }.get(kind, f"{message.removeprefix('Input ')} (found {found})")


def _keys_allowed(annotation: Any, at: Location) -> list[str]:
    """The fields of the model that lies at a location inside another."""
    fields = getattr(annotation, "model_fields", None)
    if fields is None:  # a list, a mapping or a union of models
        return next(filter(None, (_keys_allowed(inner, at) for inner in typing.get_args(annotation))), [])
    for index, part in enumerate(at):
        if part in fields:
            return _keys_allowed(fields[part].annotation, at[index + 1 :])
    return list(fields)
