"""What the seats are told as a game goes on."""

from typing import Any

import numpy as np

from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, add_item, tell
from snackzoo.envs.engine.game import Options
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.pieces import (
    BOARDS,
    CARD_NAMES,
    CARDS,
    FIGURES,
    MAX_PLAYERS,
    MOST_TOKENS,
    NOBODY,
    TOOL,
)
from snackzoo.envs.fruit_spy.scoring import PRIZES, prize, share_out


def _tokens(item: int) -> list[int]:
    return [value for place in range(MOST_TOKENS) if (value := item >> 4 * place & 15)]


def _figure(item: int) -> dict[str, Any]:
    return {"figure": list(FIGURES)[item >> 4], "board": item & 7, "home": bool(item & 8)}


def _award(item: int) -> dict[str, int]:
    return {"board": item >> 13 & 7, "seat": item >> 10 & 7, "strength": item >> 5 & 31, "value": item & 31}


# These count from 1, so that 0 is nothing.
_CARD, _SEAT = (None, *CARD_NAMES), (None, *range(MAX_PLAYERS))

DEALT, CHOSE, PLAYED, REVEALED, SCORED = range(5)
EVENTS = (
    Event("dealt", {"daly": int, "papa": int}, ("tokens", _tokens)),
    Event("chose", {"card": _CARD, "board": int}),
    Event(
        "played",
        {"turned_up": _CARD, "board": int, "owner_offset": _SEAT, "owner": _SEAT},
        ("moved", _figure),
    ),
    Event("revealed", {"card": _CARD, "board": int}),
    Event("scored", {"daly": int, "papa": int}, ("awards", _award)),
)


def events(options: Options) -> tuple[Event, ...]:
    """`scored` also names the numbers that are not as printed, which its words need."""
    *others, scored = EVENTS
    numbers: Options = {name: (options[name],) for name in ("boards", "daly_value") if name in options}
    return *others, scored._replace(fields={**scored.fields, **numbers})


@kernel
def narrate(before: Record, seat: int, action: int, after: Record, story: Array) -> None:
    if seat == CHANCE:
        tell_deal(after, story)
        return
    board, card = action // CARDS, action % CARDS
    owner = before.down_owner[board]
    offset = (1 + wrap(owner - seat, after.num_players)) * (owner != NOBODY)
    tell(story, 1 << seat, CHOSE, seat, card + 1, board)
    tell(story, EVERYONE, PLAYED, seat, before.down_card[board] + 1, board, offset, owner + 1)
    if after.daly != before.daly:
        add_item(story, (after.daly_moves == after.boards) << 3 | after.daly)
    if after.papa != before.papa:
        add_item(story, 1 << 4 | (after.papa_moves == after.boards) << 3 | after.papa)
    if not after.acting:
        for other in range(BOARDS):
            if other != board and before.down_owner[other] != NOBODY:
                tell(story, EVERYONE, REVEALED, before.down_owner[other], before.down_card[other] + 1, other)
        if before.down_card[board] != TOOL:
            tell(story, EVERYONE, REVEALED, seat, card + 1, board)
        tell_awards(after, story)


@inlined
def tell_deal(state: Record, story: Array) -> None:
    tell(story, EVERYONE, DEALT, CHANCE, state.daly, state.papa)
    for board in range(state.boards):
        tokens = 0
        for place in range(MOST_TOKENS):
            tokens |= state.tokens[board, place] << 4 * place
        add_item(story, tokens)


@inlined
def tell_awards(state: Record, story: Array) -> None:
    tell(story, EVERYONE, SCORED, CHANCE, state.daly, state.papa)
    takers = scratch(PRIZES, np.int8)
    for board in range(BOARDS):
        for place in range(share_out(state, board, takers)):
            seat = takers[place]
            add_item(
                story,
                board << 13 | seat << 10 | state.strength[seat, board] << 5 | prize(state, board, place),
            )
