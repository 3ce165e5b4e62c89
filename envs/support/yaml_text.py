"""YAML as people write it, built into plain values from the parser's events.

PyYAML's own loaders read `1e-3` as text and `010` as eight, keep the last of two equal keys, and expand
aliases without limit. Only its parser is used here, so no tag can construct an object either.
"""

import copy
import math
import re
from collections.abc import Iterator
from typing import Any

import yaml

from snackzoo.envs.support.checks import normalise
from snackzoo.envs.support.errors import InputError

MAX_DEPTH = 32
MAX_VALUES = 20_000
MAX_VALUE_LENGTH = 4096

Location = tuple[str | int, ...]
Lines = dict[Location, int]

_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("null", "~", "")),
}
_DIGITS = r"[0-9]++(?:_[0-9]++)*+"
_INTEGER = re.compile(rf"[-+]?{_DIGITS}")
_FLOAT = re.compile(rf"[-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?")
_DOTTED_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.000")
_WITH_COMMA = re.compile(r"[-+]?[0-9._]*+(?:,[0-9._]++)+(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|nan)", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_COMMA_ADVICE = "write a fraction as 0.5, a large number as 1_000 and a list as [1, 2]"


class TextError(InputError):
    """A fault in a text, with its line. Whoever knows the file's name adds that."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


class MaybeThousands(float):
    """A number written like 20.000, which is twenty thousand in much of the world."""


def parse_yaml(text: str) -> tuple[Any, Lines]:
    """The one document in `text`, and the line on which each of its values starts."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in text that was copied from a web page
    try:
        builder = _Builder(yaml.parse(text, Loader=yaml.SafeLoader))
        return builder.document(), builder.lines
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is noticed far from where it was opened.
        unclosed = error.context_mark and re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        cause = ", ".join(filter(None, (error.context, error.problem)))
        if "'\\t'" in cause:
            cause = "found a tab; use spaces"
        raise TextError(f"not valid YAML: {cause}", mark.line + 1 if mark else 1) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise TextError("found a control character; save the file as UTF-8 text", line) from None


def check_text(text: str, line: int) -> str:
    """Refuse half of a surrogate pair, which an escape can make and nothing can print."""
    if _SURROGATE.search(text):
        raise TextError(f"{text!r:.60} holds an escape that is not a character", line)
    return text


def _plain_value(text: str, line: int) -> Any:
    """What an unquoted word or number means."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _WITH_COMMA.fullmatch(text):
        raise TextError(f"the comma in {text:.40} is ambiguous: {_COMMA_ADVICE}", line)
    if _INTEGER.fullmatch(text):
        if re.match(r"[-+]?0.", text):
            raise TextError(f"the leading zero in {text:.40} is ambiguous: {_COMMA_ADVICE}", line)
        if len(text) <= 40:
            return int(text)
    elif _FLOAT.fullmatch(text):
        if math.isfinite(float(text)):
            return MaybeThousands(text) if _DOTTED_THOUSANDS.fullmatch(text) else float(text)
    elif not _NOT_FINITE.fullmatch(text):
        return text
    raise TextError(f"{text:.40} is too large, or not a number", line)


def _measure(value: Any) -> tuple[int, int]:
    """How many values this holds, and how deeply they nest."""
    if not isinstance(value, dict | list):
        return 1, 0
    parts = [_measure(part) for part in (value.values() if isinstance(value, dict) else value)]
    return 1 + sum(count for count, _ in parts), 1 + max((depth for _, depth in parts), default=0)


class _Builder:
    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.lines: Lines = {}
        self.anchors: dict[str, Any] = {}
        self.count = 0
        self.line = 1

    def document(self) -> Any:
        self._next()  # the start of the stream
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        value = self._value(self._next(), ())
        self._next()  # the end of the document
        if not isinstance(self._next(), yaml.StreamEndEvent):
            raise TextError("a second document starts here; a file holds one", self.line)
        return value

    def _next(self) -> Any:
        try:
            event = next(self.events)
        except (ValueError, OverflowError):  # PyYAML passes escapes and versions to chr() and int() unchecked
            raise TextError("not valid YAML: an escape or a number is out of range", self.line) from None
        self.line = event.start_mark.line + 1
        if getattr(event, "tag", None):
            raise TextError(f"tags such as {event.tag!r:.60} are not allowed; write plain values", self.line)
        if len(getattr(event, "value", "")) > MAX_VALUE_LENGTH:
            raise TextError(f"a value is longer than the limit of {MAX_VALUE_LENGTH:,} characters", self.line)
        return event

    def _spend(self, count: int, depth: int) -> None:
        self.count += count
        if self.count > MAX_VALUES:
            raise TextError(f"more than the limit of {MAX_VALUES:,} values, counting aliases", self.line)
        if depth > MAX_DEPTH:
            raise TextError(f"nested deeper than the limit of {MAX_DEPTH} levels", self.line)

    def _value(self, event: Any, at: Location) -> Any:
        self.lines.setdefault(at, self.line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), at)
        if isinstance(event, yaml.ScalarEvent):
            self._spend(1, len(at))
            text = check_text(event.value, self.line)
            value = text if event.style else _plain_value(text, self.line)
        else:
            self._spend(1, len(at) + 1)
            value = self._list(at) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(at)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def _alias(self, anchor: str, at: Location) -> Any:
        if anchor not in self.anchors:
            raise TextError(f"the alias *{anchor:.40} names nothing that is complete above it", self.line)
        count, depth = _measure(self.anchors[anchor])
        self._spend(count, len(at) + depth)
        return copy.deepcopy(self.anchors[anchor])

    def _list(self, at: Location) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, (*at, len(items))))
        return items

    def _mapping(self, at: Location) -> dict[Any, Any]:
        entries: dict[Any, Any] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            key, line = self._key(event), self.line
            if key in entries:
                first = self.lines[(*at, key)]
                raise TextError(f"the key {event.value!r:.60} is repeated; it is also on line {first}", line)
            self.lines[(*at, key)] = line
            entries[key] = self._value(self._next(), (*at, key))
            if entries[key] is None and event.value[:1].isdigit():  # {rate: 0,5} is {rate: 0, 5: null}
                raise TextError(f"{event.value:.40} has no value; after a comma? {_COMMA_ADVICE}", line)
        return self._merged(entries, at) if "<<" in entries else entries

    def _merged(self, entries: dict[Any, Any], at: Location) -> dict[Any, Any]:
        bases = entries.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                raise TextError("<< takes a mapping or a list of mappings", self.lines[(*at, "<<")])
            entries = {**base, **entries}
        return entries

    def _key(self, event: Any) -> str | int:
        if not isinstance(event, yaml.ScalarEvent):
            raise TextError("a key must be a name or a whole number", self.line)
        text = check_text(event.value, self.line)
        if not event.style and _INTEGER.fullmatch(text):
            return int(_plain_value(text, self.line))
        # Dots join the parts of a nested setting's name.
        return text if text == "<<" else ".".join(map(normalise, text.split(".")))
