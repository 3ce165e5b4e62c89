"""What a network sees."""

import numpy as np

from snackzoo.envs.engine.kernel import Record, kernel, scratch
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.fruit_spy.pieces import (
    ALL_CARDS,
    BOARDS,
    CARDS,
    MAX_PLAYERS,
    MOST_TOKENS,
    STRENGTH,
    TOOL,
)

RING = (BOARDS,)
LAYOUT = Layout(
    blocks=[
        Block("hand", (CARDS,), "Your cards in hand: 1 to 7, then the tool", scale=1),
        Block("tokens", (BOARDS, MOST_TOKENS), "Each board's token values, best first", scale=7),
        Block("daly", RING, "The board where Daly stands", scale=1),
        Block("papa", RING, "The board where Farmer Papa stands", scale=1),
        Block("daly_path", RING, "Moves until Daly reaches each board; 0 if she will not again", scale=6),
        Block("papa_path", RING, "The same for Farmer Papa", scale=6),
        Block("moves_to_home", (2,), "Moves until Daly, and Farmer Papa, would end the game", scale=6),
        Block("covered", RING, "Boards that hold a face-down card", scale=1),
        Block("own_number", RING, "Your face-down number on each board", scale=7),
        Block("own_tool", RING, "Where your tool lies face down", scale=1),
        Block(
            "lead", RING, "How far your strength, face-down card included, is above all face-up ones", scale=7
        ),
        Block("deficit", RING, "How far it is below the best of them", scale=7),
        Block(
            "token_in_reach",
            RING,
            "The token that this strength would take, leaving out the figures",
            scale=7,
        ),
        Block("round", (), "Completed trips round the table", scale=8),
        Block("move_on_play", (), 'Whether `move_on` is `"play"`', scale=1),
    ],
    seat_blocks=[
        Block("strength", RING, "Sum of the seat's face-up numbers on each board", scale=10),
        Block("face_down", RING, "Boards whose face-down card is the seat's", scale=1),
        Block("may_hold", (CARDS,), "Its cards not yet shown: in hand, face down or lost", scale=1),
        Block("hand_size", (), "Its number of cards in hand", scale=8),
        Block("lost", (), "Its number of cards lost unseen to tools", scale=2),
        Block("to_move", (), "Whether it is to move", scale=1),
    ],
    max_places=MAX_PLAYERS,
)


def _path(direction: int) -> np.ndarray:
    """Indexed by home, moves made and board: the further moves that take a figure to that board."""
    path = np.zeros((BOARDS, BOARDS + 1, BOARDS), dtype=np.int16)
    for home, made in np.ndindex(BOARDS, BOARDS):
        for moves in range(made + 1, BOARDS + 1):
            path[home, made, (home + direction * moves) % BOARDS] = moves - made
    return path


# Look-up tables, because positions are too varied for the processor to predict branches on them.
DALY_PATH, PAPA_PATH = _path(+1), _path(-1)
CARD_FLAGS = (np.arange(ALL_CARDS + 1)[:, None] >> np.arange(CARDS) & 1).astype(np.int16)
CARD_COUNT = CARD_FLAGS.sum(axis=1, dtype=np.int16)


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    """Encode what the seat knows."""
    hand = state.hand[seat]
    for card in range(CARDS):
        out.hand[card] = CARD_FLAGS[hand, card]
    out.daly[state.daly] = out.papa[state.papa] = 1
    out.moves_to_home[0] = BOARDS - state.daly_moves
    out.moves_to_home[1] = BOARDS - state.papa_moves
    out.round = state.round
    out.move_on_play = state.move_on_play

    own = scratch(BOARDS, np.int16)
    daly_home, daly_moves = state.daly_home, state.daly_moves
    papa_home, papa_moves = state.papa_home, state.papa_moves
    for board in range(BOARDS):
        for place in range(MOST_TOKENS):
            out.tokens[board, place] = state.tokens[board, place]
        out.daly_path[board] = DALY_PATH[daly_home, daly_moves, board]
        out.papa_path[board] = PAPA_PATH[papa_home, papa_moves, board]
        is_own, down = state.down_owner[board] == seat, state.down_card[board]
        out.covered[board] = state.down_owner[board] >= 0
        out.own_number[board] = is_own * STRENGTH[down]
        out.own_tool[board] = is_own & (down == TOOL)
        own[board] = state.strength[seat, board] + out.own_number[board]

    best_rival = scratch(BOARDS, np.int16)
    rivals_ahead = scratch(BOARDS, np.int16)
    for place in range(state.num_players):
        other = seat + place - state.num_players * (seat + place >= state.num_players)
        block = out.seats[place]
        for board in range(BOARDS):
            strength = state.strength[other, board]
            block.strength[board] = strength
            block.face_down[board] = state.down_owner[board] == other
            if place > 0:
                best_rival[board] = max(best_rival[board], strength)
                rivals_ahead[board] += strength >= own[board]
        unshown = state.unshown[other]
        for card in range(CARDS):
            block.may_hold[card] = CARD_FLAGS[unshown, card]
        block.hand_size = CARD_COUNT[state.hand[other]]
        block.lost = CARD_COUNT[state.lost[other]]
        block.to_move = state.acting >> other & 1

    for board in range(BOARDS):
        out.lead[board] = max(own[board] - best_rival[board], 0)
        out.deficit[board] = max(best_rival[board] - own[board], 0)
        out.token_in_reach[board] = (own[board] > 0) * state.tokens[board, rivals_ahead[board]]
