"""The heuristic's move: weigh every card on every board by where the figures will end, then mix the best."""

import math

import numpy as np

from snackzoo.agents.heuristics.fruit_spy import prospects
from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit, scratch
from snackzoo.envs.engine.rng import uniform
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.pieces import (
    BOARDS,
    CARD_FLAGS,
    CARDS,
    MAX_PLAYERS,
    NOBODY,
    STRENGTH,
    TOKEN_SUPPLY,
    TOOL,
)

# The weights are in points, and were tuned by self-play.
MIXING = 0.25  # a move worth this much less is played e times less often
CARD_COST = 0.51  # what each point of a card's strength would earn if it were kept
CARD_COST_PER_ROUND = -0.015
TOOL_COST = -0.63
TOOL_COST_PER_ROUND = 0.38
TOOL_GUARD = 0.16  # share of my prospects on a board that a tool there protects
TOOL_FEAR = 0.42  # below 1, since a card has to go somewhere and most boards carry the risk
COMEBACK = 0.052  # share of a board's unclaimed prospects that each card in hand may yet win
SPITE = 1.2  # my loss for each point that the rivals gain
DENIAL = 0.68  # a gain counts for more where it comes out of the leaders' prizes
THREAT_SPREAD = 12.0  # a rival this far behind another matters e times less
FIGURE_WEIGHT = 1.1
ENDING_BIAS = 0.97  # for sending a figure home
ENDING_PER_POINT = 0.46  # and for each point by which I would then lead

MOVES = BOARDS * CARDS
STANDINGS = BOARDS * MAX_PLAYERS
MEAN_TOKEN = float(TOKEN_SUPPLY.mean())
BEST_NUMBER = (CARD_FLAGS * STRENGTH).argmax(axis=1).astype(np.int8)  # of each set of cards


@kernel
def choose(state: Record, seat: int, mask: Array, dice: Record) -> int:
    """Draw a move, by a softmax of its worth, so that a face-down card cannot be read off the position."""
    weights = scratch(MOVES, np.float64)
    moves, total, chosen = weigh_best(state, seat, mask, weights), 0.0, 0
    while moves:
        action, moves = lowest_bit(moves), moves & moves - 1
        total += weights[action]
        chosen = action if uniform(dice) * total < weights[action] else chosen
    return chosen


@kernel
def weigh(state: Record, seat: int, mask: Array, weights: Array) -> None:
    weigh_best(state, seat, mask, weights)


@inlined
def weigh_best(state: Record, seat: int, mask: Array, weights: Array) -> int:
    """Give weights to the moves that come near the best, and return a bit for each."""
    worth, near = scratch(MOVES, np.float32), scratch(MOVES, np.int8)
    weigh_moves(state, seat, worth)
    best = np.float32(-math.inf)
    for action in range(MOVES):
        worth[action] = worth[action] if mask[action] else -math.inf
        best = worth[action] if worth[action] > best else best
    for action in range(MOVES):
        near[action] = worth[action] > best - 8 * MIXING
    moves = left = held_bits(near, MOVES)
    while left:
        action, left = lowest_bit(left), left & left - 1
        weights[action] = math.exp((worth[action] - np.float64(best)) / MIXING)
    return int(moves)


@kernel
def weigh_moves(state: Record, seat: int, worth: Array) -> None:
    """A move is worth its gain on its board, plus the shift in the figures, less the card's cost."""
    plain, extra = scratch(MOVES, np.float32), scratch(MOVES, np.float32)
    for board in range(BOARDS):
        prospects.weigh_cards(state, seat, board, plain, extra)
    all_plain, all_extra = scratch(STANDINGS, np.float32), scratch(STANDINGS, np.float32)
    prospects.weigh_standings(state, seat, all_plain, all_extra)

    daly, papa = scratch(BOARDS, np.float32), scratch(BOARDS, np.float32)
    totals = scratch(MAX_PLAYERS, np.float32)
    stake_plain, stake_extra = scratch(BOARDS, np.float32), scratch(BOARDS, np.float32)
    reckon_figures(state, NOBODY, daly, papa)
    add_up(state, all_plain, all_extra, daly, papa, totals)
    their_plain, their_extra = scratch(BOARDS, np.float32), scratch(BOARDS, np.float32)
    weigh_rivals(state, seat, all_plain, totals, their_plain)
    weigh_rivals(state, seat, all_extra, totals, their_extra)
    stakes_now = 0.0
    for board in range(BOARDS):
        stake_plain[board] = stake_in(state, board, plain, their_plain)
        stake_extra[board] = stake_in(state, board, extra, their_extra)
        stakes_now += expected(stake_plain[board], stake_extra[board], daly[board], papa[board])

    point = size_of_a_point(state)
    for board in range(state.boards):
        ends = reckon_figures(state, board, daly, papa)
        shift = -stakes_now
        for other in range(BOARDS):
            shift += expected(stake_plain[other], stake_extra[other], daly[other], papa[other])
        shift *= FIGURE_WEIGHT
        if ends:
            add_up(state, all_plain, all_extra, daly, papa, totals)
            shift += point * ENDING_BIAS + ENDING_PER_POINT * lead_of(state, seat, totals)
        risk = prospects.tool_odds(state, seat, board)
        survives = 1 - risk * (TOOL_FEAR if risk < 1 else 1)
        first = board * CARDS
        held = expected(plain[first + TOOL], extra[first + TOOL], daly[board], papa[board])
        denial = 1 + DENIAL * their_plain[board] / state.tokens[board, 0]
        for card in range(CARDS):
            gain = expected(plain[first + card], extra[first + card], daly[board], papa[board]) - held
            if card == TOOL and not ends:
                gain = TOOL_GUARD * held
            worth[first + card] = survives * (denial * gain + shift) / point - (not ends) * cost_of(
                state, card
            )


@inlined
def size_of_a_point(state: Record) -> float:
    """What one of the points that the weights were tuned in is worth with these tokens."""
    total = 0
    for token in state.supply:
        total += token
    return float(total / (state.supply_size * MEAN_TOKEN))


@inlined
def expected(plain: float, extra: float, daly: float, papa: float) -> float:
    """A prospect's points, given the chances that each figure ends on its board."""
    return (1 - papa) * (plain + daly * extra)


@inlined
def cost_of(state: Record, card: int) -> float:
    if card == TOOL:
        return float(TOOL_COST + TOOL_COST_PER_ROUND * prospects.stage(state))
    return float(STRENGTH[card] * (CARD_COST + CARD_COST_PER_ROUND * prospects.stage(state)))


@kernel
def reckon_figures(state: Record, played_on: int, daly: Array, papa: Array) -> bool:
    """Write where each figure is likely to end after this play, and return whether it ends the game."""
    moves = played_on != NOBODY and (state.move_on_play or state.down_owner[played_on] != NOBODY)
    daly_moves = state.daly_moves + (moves and state.daly == played_on)
    papa_moves = state.papa_moves + (moves and state.papa == played_on)
    ends = max(daly_moves, papa_moves) == state.boards
    plays = 0 if ends else prospects.plays_left(state)
    out = prospects.boards_out(state)
    spread(state, prospects.DALY_DRIFT[out, plays], state.daly_home, +1, daly_moves, played_on, daly)
    spread(state, prospects.PAPA_DRIFT[out, plays], state.papa_home, -1, papa_moves, played_on, papa)
    return bool(ends)


@inlined
def spread(state: Record, drift: Array, home: int, way: int, moves: int, played_on: int, odds: Array) -> None:
    boards = state.boards
    board = wrap(home + way * moves, boards)
    primed = state.move_on_play or board == played_on or state.down_owner[board] != NOBODY
    for other in range(BOARDS):
        odds[other] = 0
    for further in range(boards - moves + 1):
        odds[wrap(board + way * further, boards)] += drift[boards - moves, 1 if primed else 0, further]


@kernel
def add_up(state: Record, plain: Array, extra: Array, daly: Array, papa: Array, totals: Array) -> None:
    """Each player's points if no more cards were played."""
    for player in range(state.num_players):
        totals[player] = 0
        for board in range(BOARDS):
            at = player * BOARDS + board
            totals[player] += expected(plain[at], extra[at], daly[board], papa[board])


@inlined
def lead_of(state: Record, seat: int, totals: Array) -> float:
    best = 0.0
    for rival in range(state.num_players):
        best = max(best, totals[rival] * (rival != seat))
    return float(totals[seat] - best)


@kernel
def weigh_rivals(state: Record, seat: int, everyones: Array, totals: Array, theirs: Array) -> None:
    """The rivals' average prospects on each board, in which the leaders count most."""
    all_threats = 0.0
    for rival in range(state.num_players):
        if rival != seat:
            threat = math.exp((totals[rival] - totals[seat]) / THREAT_SPREAD)
            all_threats += threat
            for board in range(BOARDS):
                theirs[board] += threat * everyones[rival * BOARDS + board]
    for board in range(BOARDS):
        theirs[board] /= all_threats


@inlined
def stake_in(state: Record, board: int, own: Array, theirs: Array) -> float:
    """How much more a board is worth to me than to my rivals."""
    held, with_best = own[board * CARDS + TOOL], own[board * CARDS + BEST_NUMBER[state.cards]]
    comeback = COMEBACK * (CARDS - 1 - prospects.stage(state)) * (with_best - held)
    return float(held + comeback - SPITE * theirs[board])
