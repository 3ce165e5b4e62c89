"""How the game would be scored if it ended on each move, as far as the observer can tell.

It shares out the tokens as `scoring.py` does, but for all 48 moves at once, in loops that become vector code.
A rival's face-down card is any that it may hold, and ties look only two boards back.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry, inlined, scratch
from snackzoo.envs.engine.outlook import Outlook
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.observation import LAYOUT
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARDS, DALY_VALUE, MAX_PLAYERS, MOST_TOKENS, STRENGTH, TOOL

F = np.float32
MOVES = BOARDS * CARDS
# A figure for each move, and for the board as it stands. Daly's are what she would add to the tokens.
SHARP_SHARE, SOFT_SHARE, OWN_TOKENS, OWN_DALY, RIVAL_TOKENS, RIVAL_DALY = range(FIGURES := 6)
DTYPE = np.dtype(
    [
        ("items", [("moves", F, (FIGURES, CARDS)), ("standing", F, FIGURES)], BOARDS),
        ("table", [("shares", F, 2), ("best", F, 2), ("points", F, MAX_PLAYERS), ("tokens", F, MAX_PLAYERS)]),
    ]
)
SLOPES = np.array([1 / 3, 1 / 10], F)  # of the sharp and the soft share of the win, by points of lead
PER_POINT = F(1 / 5)
_STEP = 8  # of a claim, for each point of strength: the rest breaks ties
_WORK = np.dtype(
    [
        *((name, F, (MAX_PLAYERS, MOVES)) for name in ("claim", "hides", "tried", "plain", "daly", "total")),
        ("chance", F, (CARDS, MOVES)),
        ("prize", F, (MOST_TOKENS, MOVES)),
        ("with_daly", F, (MOST_TOKENS + 1, MOVES)),
        *((name, F, MOVES) for name in ("claimants", "rank", "odds", "weight")),
        ("shares", F, (2, MOVES)),
        ("boards", np.int32),
        ("daly_value", np.int32),
    ]
)
_ADDED = np.tile(STRENGTH * _STEP, BOARDS).astype(F)


@inlined
def _own_strength(seen: Record, seat: int, board: int) -> int:
    return int(seen.seats[seat].strength[board] + (seat == 0) * seen.own_number[board])


@inlined
def _lay_out(seen: Record, places: int, board: int, work: Record) -> None:
    """Repeat what is known of a board for each of its moves."""
    ties, first, owner = scratch(MAX_PLAYERS, np.int64), board * CARDS, 0
    last, second_last = wrap(board - 1, work.boards), wrap(board - 2, work.boards)
    for seat in range(places):
        behind = _own_strength(seen, seat, last) * 64 + _own_strength(seen, seat, second_last)
        ties[seat] = behind * MAX_PLAYERS + seat
        owner = max(owner, seat * (seen.seats[seat].face_down[board] > 0))
    for seat in range(places):
        claim = _own_strength(seen, seat, board) * _STEP
        for rival in range(places):
            claim += ties[rival] < ties[seat]
        for card in range(CARDS):
            work.claim[seat, first + card], work.hides[seat, first + card] = claim, seat == owner and seat > 0
    may_hold, count = seen.seats[owner].may_hold, 0
    for hidden in range(CARDS):
        count += may_hold[hidden]
    for hidden in range(CARDS):
        # With no rival's card there, any number stands for "not a tool".
        chance = may_hold[hidden] / max(count, 1) if owner else hidden == TOOL * seen.own_tool[board]
        for card in range(CARDS):
            work.chance[hidden, first + card] = chance
    spare = work.daly_value  # she sinks to her place among the tokens
    for place in range(MOST_TOKENS):
        token = seen.tokens[board, place]
        for card in range(CARDS):
            work.prize[place, first + card], work.with_daly[place, first + card] = token, max(token, spare)
        spare = min(token, spare)
    for card in range(CARDS):
        work.with_daly[MOST_TOKENS, first + card] = spare


@inlined
def _share_out(places: int, hidden: int, work: Record) -> None:
    """Add what each seat takes from the board played on, without Daly and with her, if it hides this card."""
    work.claimants[:] = 0
    for seat in range(places):
        lands, strength = F(seat == 0 and hidden != TOOL), F(STRENGTH[hidden] * _STEP)
        for move in range(MOVES):
            claim = work.claim[seat, move] + work.hides[seat, move] * strength + lands * _ADDED[move]
            work.tried[seat, move] = claim
            work.claimants[move] += F(claim >= F(_STEP))
    for seat in range(places):
        work.rank[:] = 0
        for rival in range(places):
            for move in range(MOVES):
                work.rank[move] += F(work.tried[rival, move] > work.tried[seat, move])
        for move in range(MOVES):
            rank, claimants = work.rank[move], work.claimants[move]
            first, plain, daly = rank == F(0), F(0), F(rank == F(0)) * work.with_daly[0, move]
            for place in range(MOST_TOKENS):
                prize, low, high = work.prize[place, move], F(place), F(place + 1)
                plain += prize if (rank == low) | first & (claimants <= low) else F(0)
                daly += (
                    work.with_daly[place + 1, move] if (rank == high) | first & (claimants <= high) else F(0)
                )
            chance = work.chance[hidden, move] * F(work.tried[seat, move] >= F(_STEP))
            work.plain[seat, move] += chance * plain
            work.daly[seat, move] += chance * (daly - plain)


@inlined
def _odds(lead: float) -> float:
    """Much like exp(2 × lead), but rounded alike on every machine."""
    root = lead + np.sqrt(lead * lead + F(1))
    return root * root  # type: ignore[no-any-return]


@inlined
def _points(work: Record, seat: int, daly: int, papa: int, tokens: float) -> float:
    """With the boards as they stand, which the tool's move leaves them, and the figures here."""
    extra = F(daly != papa) * work.daly[seat, daly * CARDS + TOOL]
    return tokens - work.plain[seat, papa * CARDS + TOOL] + extra  # type: ignore[no-any-return]


@inlined
def _add_shares(
    seen: Record, places: int, moved: int, daly: int, papa: int, work: Record, out: Record
) -> None:
    """Add each move's shares of the win, for the case that it moves the figures on its board, or does not."""
    for board in range(BOARDS):
        first, moves = board * CARDS, seen.covered[board] | seen.move_on_play
        chance = F(moves) * (F(1) - work.chance[TOOL, first])
        new_daly = wrap(daly + moved * (board == daly), work.boards)
        new_papa = wrap(papa - moved * (board == papa), work.boards)
        pays, has_daly = F(board != new_papa), F(board == new_daly)
        for seat in range(places):
            plain, extra = work.plain[seat, first:], work.daly[seat, first:]
            points = _points(work, seat, new_daly, new_papa, out.table.tokens[seat])
            points -= pays * (plain[TOOL] + has_daly * extra[TOOL])
            for card in range(CARDS):
                work.total[seat, first + card] = points + pays * (plain[card] + has_daly * extra[card])
        for card in range(CARDS):
            work.weight[first + card] = chance if moved else F(1) - chance
    for kind in range(2):
        work.odds[:] = 1
        for rival in range(1, places):
            for move in range(MOVES):
                work.odds[move] += _odds((work.total[rival, move] - work.total[0, move]) * SLOPES[kind])
        for move in range(MOVES):
            work.shares[kind, move] += work.weight[move] / work.odds[move]


@inlined
def _describe_board(seen: Record, board: int, threats: Array, work: Record, out: Record) -> None:
    """A move's figures are changes from how things stand. Those of a card not in hand stay 0."""
    first, moves, standing = board * CARDS, out.items[board].moves, out.items[board].standing
    for seat in range(len(threats)):
        weight = (threats[seat] if seat else F(1)) * PER_POINT
        for figure, takings in ((OWN_TOKENS, work.plain), (OWN_DALY, work.daly)):
            at, now = figure + (RIVAL_TOKENS - OWN_TOKENS) * (seat > 0), takings[seat, first + TOOL]
            standing[at] += weight * now
            for card in range(CARDS):
                moves[at, card] += weight * (takings[seat, first + card] - now) * F(seen.hand[card])
    for kind in range(2):
        for card in range(CARDS):
            share, held = work.shares[kind, first + card], F(seen.hand[card])
            moves[kind, card] = F(3) * (share - out.table.shares[kind]) * held
            standing[kind] = max(standing[kind], share * held)
        out.table.best[kind] = max(out.table.best[kind], standing[kind])


@inlined
def _describe(seen: Record, places: int, work: Record, out: Record) -> None:
    daly = papa = 0
    for board in range(BOARDS):
        daly, papa = board if seen.daly[board] else daly, board if seen.papa[board] else papa
        _lay_out(seen, places, board, work)
    for move in range(MOVES):
        work.shares[0, move] = work.shares[1, move] = 0
        for seat in range(MAX_PLAYERS):
            work.plain[seat, move] = work.daly[seat, move] = 0
    for hidden in range(CARDS):
        _share_out(places, hidden, work)

    table, threats, odds = out.table, scratch(MAX_PLAYERS, np.float32)[:places], F(0)
    for seat in range(places):
        for board in range(BOARDS):
            table.tokens[seat] += work.plain[seat, board * CARDS + TOOL]
        table.points[seat] = _points(work, seat, daly, papa, table.tokens[seat])
    for kind in range(2):
        odds = F(0)
        for rival in range(1, places):
            threats[rival] = _odds((table.points[rival] - table.points[0]) * SLOPES[kind])
            odds += threats[rival]
        table.shares[kind] = F(1) / (F(1) + odds)
    for rival in range(1, places):
        threats[rival] /= odds
    for moved in range(2):
        _add_shares(seen, places, moved, daly, papa, work, out)
    for board in range(work.boards):
        _describe_board(seen, board, threats, work, out)
    for seat in range(places - 1, -1, -1):  # rivals' as leads over the observer
        table.points[seat] = (table.points[seat] - F(seat > 0) * table.points[0]) * PER_POINT / F(2)
        table.tokens[seat] = (table.tokens[seat] - F(seat > 0) * table.tokens[0]) * PER_POINT / F(2)


@entry
def _describe_all(observations: Array, places: int, work: Array, outlooks: Array) -> None:
    for row in range(len(observations)):
        _describe(observations[row], places, work[0], outlooks[row])


def _fill(observations: Array, places: int, options: Mapping[str, Any], outlooks: Array) -> None:
    work = np.empty(1, _WORK)
    work["boards"], work["daly_value"] = options.get("boards", BOARDS), options.get("daly_value", DALY_VALUE)
    _describe_all(observations, places, work, outlooks)


OUTLOOK = Outlook(1, LAYOUT, "board", DTYPE, _fill)
