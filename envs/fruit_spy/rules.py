"""Dealing and taking a turn."""

import numpy as np

from snackzoo.envs.engine.counts import copy_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.rng import below, one_of_bits, pick
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy import pieces
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARDS, LARGEST_SUPPLY, NO_CARD, NOBODY, STRENGTH, TOOL
from snackzoo.envs.fruit_spy.scoring import score_game


@kernel
def deal(state: Record) -> None:
    """Choose the homes, lay out the tokens and give each player their cards."""
    state.daly_home = state.daly = below(state, state.boards)
    state.papa_home = state.papa = wrap(state.daly + 1 + below(state, state.boards - 1), state.boards)
    deal_tokens(state)
    for board in range(BOARDS):
        clear_face_down(state, board)
    for seat in range(state.num_players):
        state.hand[seat] = state.unshown[seat] = state.cards
    state.last_board = state.last_turned_owner = NOBODY
    state.last_turned_card = NO_CARD
    state.acting = 1


@kernel
def deal_tokens(state: Record) -> None:
    counts = scratch(BOARDS, np.int8)
    for board in range(state.boards):
        counts[board] = pieces.TOKENS_PER_BOARD[state.num_players]
    plain = (1 << state.boards) - 1 & ~(1 << state.daly_home | 1 << state.papa_home)
    for _ in range(pieces.RICHER_BOARDS[state.num_players]):
        board = one_of_bits(state, state.boards, plain)
        counts[board] += 1
        plain &= ~(1 << board)

    bag, left = scratch(LARGEST_SUPPLY, np.int8), int(state.supply_size)
    for index in range(LARGEST_SUPPLY):
        bag[index] = state.supply[index]
    for board in range(BOARDS):
        for laid in range(counts[board]):
            drawn = pick(state, bag[:left])
            left -= 1
            token, bag[drawn] = bag[drawn], bag[left]
            for place in range(laid + 1):  # sink it to its place, best first
                other = state.tokens[board, place]
                state.tokens[board, place] = max(token, other)
                token = min(token, other)


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    """Any card in hand may go on any board."""
    in_hand = pieces.CARD_FLAGS[state.hand[seat]]
    for board in range(BOARDS):
        if board < state.boards:
            copy_counts(mask[board * CARDS :], in_hand, CARDS)


@kernel
def step(state: Record, seat: int, action: int) -> None:
    """Play a card face down, and turn up the one that lay there."""
    board, card = action // CARDS, action % CARDS
    state.hand[seat] &= ~(1 << card)
    state.last_board = board
    state.last_turned_owner = state.down_owner[board]
    state.last_turned_card = state.down_card[board]

    if state.down_card[board] == TOOL:
        discard_both(state, board, seat, card)
    else:
        covers = state.down_owner[board] != NOBODY
        if covers:
            turn_up(state, board)
        if covers or state.move_on_play:
            move_figures(state, board)
        state.down_owner[board] = seat
        state.down_card[board] = card

    state.turn = wrap(seat + 1, state.num_players)
    state.round += state.turn == 0
    state.acting = 1 << state.turn
    if max(state.daly_moves, state.papa_moves) == state.boards or state.hand[state.turn] == 0:
        end_game(state)


@inlined
def discard_both(state: Record, board: int, seat: int, card: int) -> None:
    """A tool leaves the game, and takes the card just played with it, unseen."""
    state.unshown[state.down_owner[board]] &= ~(1 << TOOL)
    state.lost[seat] |= 1 << card
    clear_face_down(state, board)


@inlined
def clear_face_down(state: Record, board: int) -> None:
    state.down_owner[board] = NOBODY
    state.down_card[board] = NO_CARD


@kernel
def turn_up(state: Record, board: int) -> None:
    """Lay the board's face-down card face up."""
    owner, card = state.down_owner[board], state.down_card[board]
    earlier = 0
    for seat in range(pieces.MAX_PLAYERS):
        earlier += state.arrival[seat, board] > 0
    if card != TOOL and state.arrival[owner, board] == 0:
        state.arrival[owner, board] = earlier + 1
    state.unshown[owner] &= ~(1 << card)
    state.face_up[owner, board] |= 1 << card
    state.strength[owner, board] += STRENGTH[card]
    clear_face_down(state, board)


@inlined
def move_figures(state: Record, board: int) -> None:
    """Daly goes on clockwise and Farmer Papa anticlockwise, if they stand on this board."""
    if state.daly == board:
        state.daly = wrap(board + 1, state.boards)
        state.daly_moves += 1
    if state.papa == board:
        state.papa = wrap(board - 1, state.boards)
        state.papa_moves += 1


@kernel
def end_game(state: Record) -> None:
    for board in range(BOARDS):
        if state.down_owner[board] != NOBODY:
            turn_up(state, board)
    score_game(state)
    state.acting = 0
