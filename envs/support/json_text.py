"""Strict JSON: no repeated keys, no numbers that are not finite, no deep nesting."""

import json
import math
import re
from typing import Any

from snackzoo.envs.support.yaml_text import MAX_DEPTH, TextError, check_text

_DECODER = json.JSONDecoder()
# Whole numbers of ordinary length, the bulk of a game record, are skipped.
_TOKEN = re.compile(
    r'(?P<text>"(?:[^"\\]++|\\.)*+"?)(?P<colon>\s*+:)?|(?P<opens>[\[{])|(?P<closes>[\]}])'
    r"|(?P<odd>NaN|Infinity|[0-9]{41})|(?P<fraction>[0-9]{1,40}+(?=[.eE])(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]++)?+)"
)


def parse_json(text: str) -> Any:
    try:
        _scan(text)
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise TextError(f"not valid JSON: {error.msg.removesuffix(' at')}", error.lineno) from None


def _scan(text: str) -> None:
    """Find what `json.loads` would let through, or would report without a line."""
    keys_by_level: list[set[str]] = [set()]
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token["opens"]:
            keys_by_level.append(set())
            if len(keys_by_level) > MAX_DEPTH + 1:
                raise TextError(f"nested deeper than the limit of {MAX_DEPTH} levels", line)
        elif token["closes"]:
            if len(keys_by_level) == 1:
                return  # json.loads reports the stray bracket
            keys_by_level.pop()
        elif token["text"]:
            string = check_text(_DECODER.raw_decode(text, counted)[0], line)
            if token["colon"]:
                if string in keys_by_level[-1]:
                    raise TextError(f"the key {string!r:.60} is repeated", line)
                keys_by_level[-1].add(string)
        elif token["odd"] or not math.isfinite(float(token["fraction"])):
            raise TextError(f"{token[0]:.40} is too large, or not a number", line)
