"""YAML and JSON as plain values. `models` checks what they hold."""

import json
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from snackzoo.support.checks import normalise, shown
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike, read_text

MAX_YAML_BYTES = 256 * 1024
MAX_JSON_BYTES = 4 * 1024 * 1024
MAX_DEPTH = 32
MAX_VALUES = 20_000
DOTTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.000")
"""20.000 is twenty thousand in much of the world. It stays text, which only a fraction's field takes."""

Location = tuple[str | int, ...]
Lines = dict[Location, int]

_TAG = "tag:yaml.org,2002:"
_NOT_OURS = ("timestamp", "value", "merge")  # a folder may well be named 2024-01-01
_FLAGS = ("true", "yes", "on", "false", "no", "off")
# In a list, a comma splits a number: [1,024] is 1 and 024.
_AMBIGUOUS = re.compile(r"[-+]?(0[\d_]+|[\d._]*+(,[\d._]++)+([eE][-+]?\d+)?)")


def read_yaml(path: PathLike) -> Any:
    """A YAML file as plain values, or None if it is empty. Keys are normalised: `My Key` as `my_key`."""
    return read_yaml_with_lines(path)[0]


def read_yaml_with_lines(path: PathLike) -> tuple[Any, Lines]:
    """As `read_yaml`, with the line of each value, by its location: `("cards", 0, "shape")`."""
    return _parse_yaml(read_text(path, MAX_YAML_BYTES), str(path))


def parse_value(text: str) -> Any:
    """The value in a command line's `key=value`, read as it would be in a YAML file."""
    text = text.strip()
    # Outside brackets and quotes, ':' and '#' are part of a name or a path, not YAML's punctuation.
    if text == "-" or not re.fullmatch(r"""[\[{"'].*|[\w+.,~-]*""", text):
        return text
    return _parse_yaml(f"- {text}", f"cannot read {shown(text)}")[0][0]


def _parse_yaml(text: str, source: str) -> tuple[Any, Lines]:
    yaml, lines = YAML(typ="safe", pure=True), Lines()
    yaml.composer.warn_double_anchors = False  # YAML allows them
    try:
        root = yaml.compose(text.replace("\N{NO-BREAK SPACE}", " "))  # as copied from a web page
        if root is None:
            return None, lines
        _prepare(root, (), root, lines)
        return yaml.constructor.construct_document(root), lines
    except MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed far from where it was opened.
        unclosed = re.search("flow|quoted|simple key", error.context or "")
        mark = (unclosed and error.context_mark) or error.problem_mark
        cause = ", ".join(filter(None, (error.context, error.problem))).replace("'\\t'", "tab")
        raise InputError(f"{source}, line {mark.line + 1}: {cause:.300}") from None
    except (YAMLError, ValueError, OverflowError, LookupError, AssertionError, RecursionError) as error:
        raise InputError(f"{source}: not valid YAML: {error!s:.300}") from None


def _prepare(node: Any, at: Location, start: Any, lines: Lines) -> None:
    """Note each value's line, keep aliases within the limits, and settle what people write loosely."""

    def refuse(problem: str) -> MarkedYAMLError:
        return MarkedYAMLError(problem=problem, problem_mark=start.start_mark)

    if at in lines:
        raise refuse(f"the key {shown(at[-1])} is repeated; it is also on line {lines[at]}")
    lines[at] = start.start_mark.line + 1
    if len(lines) > MAX_VALUES or len(at) > MAX_DEPTH:
        raise refuse(f"over the limit of {MAX_VALUES:,} values or {MAX_DEPTH} levels, with aliases expanded")
    if isinstance(node, SequenceNode):
        for index, item in enumerate(node.value):
            _prepare(item, (*at, index), item, lines)
    elif isinstance(node, MappingNode):
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                raise refuse("a key must be a name")
            if key.value != "<<":
                key.tag, key.value = _TAG + "str", normalise(key.value)
            _prepare(value, (*at, key.value), key, lines)
    elif _AMBIGUOUS.fullmatch(node.value) and not node.style:
        raise refuse(f"the comma or leading zero in {node.value} is ambiguous: write 0.5, 1_000 or [1, 2]")
    elif DOTTED_THOUSANDS.fullmatch(node.value) or node.tag.removeprefix(_TAG) in _NOT_OURS:
        node.tag = _TAG + "str"
    elif node.value.lower() in _FLAGS and not node.style:
        node.tag = _TAG + "bool"


def read_json(path: PathLike) -> Any:
    return parse_json(read_text(path, MAX_JSON_BYTES), str(path))


def parse_json(text: str, source: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: not valid JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        raise ValueError(f"a key is repeated among {shown([key for key, _ in pairs])}")
    return entries
