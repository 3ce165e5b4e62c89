"""The compiled side of histories. Only moves are logged: events are told by playing them with `narrate`.

A window is a ring of one seat's latest events, as an observation holds them. Its head is where the next goes.
"""

import numpy as np

from snackzoo.envs.engine import calls
from snackzoo.envs.engine.calls import MAX_STATE, Slot, state_at
from snackzoo.envs.engine.events import (
    AUDIENCE,
    CHANCE,
    END,
    EVERYONE,
    FIELDS,
    FIRST,
    ITEM_COUNT,
    ITEMS,
    KIND,
    SEAT,
    STORY_WORDS,
    Events,
)
from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, lowest_bit, raw_scratch
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.memory import copy, copy_bytes
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.engine.state import MAX_PLAYERS

ILLEGAL = -1


@inlined
def _narrate(rules: Array, state: Record, seat: int, action: int, story: Array) -> None:
    """Play an action and tell its story. For CHANCE, only tell of the deal."""
    before = calls.as_state(raw_scratch(MAX_STATE, np.uint8))
    calls.copy_state(rules, before, state)
    if seat != CHANCE:
        calls.step(rules, state, seat, action)
    story[END] = FIRST
    calls.invoke(rules[Slot.NARRATE.value], before, seat, action, state, story)


@inlined
def _remember(events: Array, windows: Array, heads: Array) -> None:
    players, at, length = len(windows), 0, windows.shape[1]
    while at < len(events):
        event = events[at:]
        # Read first: the compiler cannot know that the writes below leave them alone.
        kind, actor, told = event[KIND] + 1, event[SEAT], event[AUDIENCE] & (1 << players) - 1
        a, b, c, d = event[FIELDS], event[FIELDS + 1], event[FIELDS + 2], event[FIELDS + 3]
        at += ITEMS + event[ITEM_COUNT]
        while told:
            seat, told = lowest_bit(told), told & told - 1
            head = np.uint16(heads[np.uint64(seat)])
            row = windows[np.uint64(seat), head:]
            row[0], row[1] = kind, 1 + (wrap(actor - seat, players) if 0 <= actor < players else actor)
            row[2], row[3], row[4], row[5] = a, b, c, d
            heads[np.uint64(seat)] = head + HISTORY_WIDTH if head + HISTORY_WIDTH < length else 0


@entry
def remember(events: Array, windows: Array, heads: Array) -> None:
    """Put each event in the windows of the seats that are told."""
    _remember(events, windows, heads)


@inlined
def recall(window: Array, head: int, latest: Array) -> None:
    """Fill `latest` from a window that is at least as long, oldest first."""
    older = max(len(latest) - head, 0)
    newer = len(latest) - older
    copy_bytes(calls.as_state(latest), calls.as_state(window[len(window) - older :]), older * window.itemsize)
    copy_bytes(
        calls.as_state(latest[older:]), calls.as_state(window[head - newer :]), newer * window.itemsize
    )


@entry
def recall_rows(windows: Array, heads: Array, rows: Array, seats: Array, latest: Array) -> None:
    for index in range(len(rows)):
        row, seat = rows[index], seats[index]
        recall(windows[row, seat], heads[row, seat], latest[index])


@inlined
def step_in_view(rules: Array, state: Record, seat: int, action: int, windows: Array, heads: Array) -> None:
    story = raw_scratch(STORY_WORDS, np.int16)
    _narrate(rules, state, seat, action, story)
    _remember(story[FIRST : story[END]], windows, heads)


@entry
def replay(rules: Array, states: Array, dealt: bool, moves: Array, events: Array) -> int:
    """Play moves on one table. Returns ILLEGAL, or the words in their events, of which what fits is kept."""
    state, story, words = state_at(states, 0), raw_scratch(STORY_WORDS, np.int16), 0
    for index in range(-1 if dealt else 0, len(moves)):
        action, seat = divmod(moves[index] + 0, MAX_PLAYERS) if index >= 0 else (-1, CHANCE)
        if index >= 0 and not calls.allows(rules, state, seat, action):
            return ILLEGAL
        _narrate(rules, state, seat, action, story)
        told = story[FIRST : story[END]]
        copy(events[words : words + len(told)], told)
        words += len(told)
    return words


@entry
def _tell_step(rules: Array, states: Array, seat: int, action: int, story: Array) -> None:
    story[END] = FIRST
    calls.invoke(rules[Slot.NARRATE.value], state_at(states, 0), seat, action, state_at(states, 1), story)


def events_of(rules: Array, before: bytes, seat: int, action: int, after: bytes) -> Events:
    """Those of a step that has been played, or for CHANCE of the deal."""
    states = np.frombuffer(bytearray((after if seat == CHANCE else before) + after), np.uint8).reshape(2, -1)
    _tell_step(rules, states, seat, action, story := np.empty(STORY_WORDS, np.int16))
    return story[FIRST : story[END]]


@entry
def keep_known(events: Array, seat: int) -> int:
    """Drop what a seat was not told, and make its secrets its alone. Returns how many words are left."""
    at = kept = 0
    while at < len(events):
        words, audience = ITEMS + events[at + ITEM_COUNT], events[at + AUDIENCE]
        if audience >> seat & 1:
            for word in range(words):
                events[kept + word] = events[at + word]
            events[kept + AUDIENCE] = EVERYONE if audience == EVERYONE else 1 << seat
            kept += words
        at += words
    return kept
