"""Events: how a game's `narrate` kernel tells what happened, and how that is read back as dicts."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.kernel import Array, inlined

EVERYONE, REFEREE = 0xFF, 0
"""Audiences. Any other is the bits of the seats that are told."""
CHANCE = -1

# An event is these words and then its items. Events lie end to end.
KIND, SEAT, AUDIENCE, FIELDS, ITEM_COUNT, ITEMS = 0, 1, 2, 3, 7, 8
# A story is the events of one step, after two words: where they end, and where the last one starts.
END, LAST, FIRST = 0, 1, 2
STORY_WORDS = 2048

Events: TypeAlias = NDArray[np.int16]
Meaning: TypeAlias = Sequence[Any] | Callable[[int], Any]
"""What a number stands for: a list to look it up in, or a function of it such as `int`."""


class Event(NamedTuple):
    """A kind of event: up to four fields, and perhaps a list."""

    name: str
    fields: Mapping[str, Meaning] = MappingProxyType({})
    items: tuple[str, Meaning] | None = None


@inlined
def _extend(story: Array, words: int) -> int:
    start = np.int64(story[END])
    if start + words > len(story):
        raise IndexError("narrate told too many events in one step")
    story[END] = start + words
    return int(start)


@inlined
def tell(
    story: Array, audience: int, kind: int, seat: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0
) -> None:
    """Add an event of `seat`, or of CHANCE, with the values of its fields."""
    story[LAST] = at = _extend(story, ITEMS)
    story[at + KIND] = kind
    story[at + SEAT] = seat
    story[at + AUDIENCE] = audience
    story[at + FIELDS] = a
    story[at + FIELDS + 1] = b
    story[at + FIELDS + 2] = c
    story[at + FIELDS + 3] = d
    story[at + ITEM_COUNT] = 0


@inlined
def add_item(story: Array, value: int) -> None:
    """Add to the list of the event that was told last."""
    story[_extend(story, 1)] = value
    story[story[LAST] + ITEM_COUNT] += 1


def _meant(meaning: Meaning, number: int) -> Any:
    return meaning(number) if callable(meaning) else meaning[number]


def read_events(events: Events, kinds: Sequence[Event], seat: int | None) -> list[dict[str, Any]]:
    """Those that a seat was told, or with None all."""
    words, at, history = events.tolist(), 0, []
    while at < len(words):
        kind, actor, audience, *values, count = words[at : at + ITEMS]
        at += ITEMS + count
        if seat is None or audience >> seat & 1:
            name, fields, items = kinds[kind]
            event = {"event": name, "seat": None if actor == CHANCE else actor}
            event |= {key: _meant(fields[key], value) for key, value in zip(fields, values, strict=False)}
            if items:
                event[items[0]] = [_meant(items[1], value) for value in words[at - count : at]]
            history.append(event)
    return history
