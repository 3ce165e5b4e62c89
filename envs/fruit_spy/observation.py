"""What a network sees."""

import numpy as np

from snackzoo.envs.engine.counts import copy_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, scratch
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.fruit_spy.pieces import (
    BOARDS,
    CARD_FLAGS,
    CARDS,
    MAX_PLAYERS,
    MOST_TOKENS,
    STRENGTH,
    TOOL,
    WAYS,
)

RING = (BOARDS,)
LAYOUT = Layout(
    blocks=[
        Block("hand", (CARDS,), "Your cards in hand: 1 to 7, then the tool", scale=1, axes=("card",)),
        Block(
            "tokens",
            (BOARDS, MOST_TOKENS),
            "Each board's token values, best first",
            scale=7,
            axes=("board", "prize"),
        ),
        Block("daly", RING, "The board where Daly stands", scale=1, axes=("board",)),
        Block("papa", RING, "The board where Farmer Papa stands", scale=1, axes=("board",)),
        Block(
            "daly_path",
            RING,
            "Moves until Daly reaches each board; 0 if she will not again",
            scale=6,
            axes=("board",),
        ),
        Block("papa_path", RING, "The same for Farmer Papa", scale=6, axes=("board",)),
        Block(
            "moves_to_home",
            (2,),
            "Moves until Daly, and Farmer Papa, would end the game",
            scale=6,
            axes=("figure",),
        ),
        Block("covered", RING, "Boards that hold a face-down card", scale=1, axes=("board",)),
        Block("own_number", RING, "Your face-down number on each board", scale=7, axes=("board",)),
        Block("own_tool", RING, "Where your tool lies face down", scale=1, axes=("board",)),
        Block(
            "lead",
            RING,
            "How far your strength, face-down card included, is above all face-up ones",
            scale=7,
            axes=("board",),
        ),
        Block("deficit", RING, "How far it is below the best of them", scale=7, axes=("board",)),
        Block(
            "token_in_reach",
            RING,
            "The token that this strength would take, leaving out the figures",
            scale=7,
            axes=("board",),
        ),
        Block("round", (), "Completed trips round the table", scale=8),
        Block("move_on_play", (), 'Whether `move_on` is `"play"`', scale=1),
    ],
    seat_blocks=[
        Block("strength", RING, "Sum of the seat's face-up numbers on each board", scale=10, axes=("board",)),
        Block("face_down", RING, "Boards whose face-down card is the seat's", scale=1, axes=("board",)),
        Block(
            "may_hold",
            (CARDS,),
            "Its cards not yet shown: in hand, face down or lost",
            scale=1,
            axes=("card",),
        ),
        Block("hand_size", (), "Its number of cards in hand", scale=8),
        Block("lost", (), "Its number of cards lost unseen to tools", scale=2),
        Block("to_move", (), "Whether it is to move", scale=1),
    ],
    max_places=MAX_PLAYERS,
)


def _path(direction: int) -> np.ndarray:
    """Indexed by ring size, home, moves made and board: the further moves that take a figure there."""
    path = np.zeros((BOARDS + 1, BOARDS, BOARDS + 1, BOARDS), dtype=np.int16)
    for boards, home, made in np.ndindex(BOARDS + 1, BOARDS, BOARDS):
        for moves in range(made + 1, boards + 1):
            path[boards, home, made, (home + direction * moves) % boards] = moves - made
    return path


# Look-up tables, because positions are too varied for the processor to predict branches on them.
DALY_PATH, PAPA_PATH = _path(WAYS["daly"]), _path(WAYS["papa"])
CARD_COUNT = CARD_FLAGS.sum(axis=1, dtype=np.int16)


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    copy_counts(out.hand, CARD_FLAGS[state.hand[seat]], CARDS)
    out.round = state.round
    out.move_on_play = state.move_on_play
    observe_figures(state, out)
    own = scratch(BOARDS, np.int8)
    observe_boards(state, seat, own, out)
    for place in range(state.num_players):
        observe_seat(state, wrap(seat + place, state.num_players), out.seats[place])
    observe_standing(state, seat, own, out)


@inlined
def observe_figures(state: Record, out: Record) -> None:
    out.daly[state.daly] = out.papa[state.papa] = 1
    out.moves_to_home[0] = state.boards - state.daly_moves
    out.moves_to_home[1] = state.boards - state.papa_moves
    copy_counts(out.daly_path, DALY_PATH[state.boards, state.daly_home, state.daly_moves], BOARDS)
    copy_counts(out.papa_path, PAPA_PATH[state.boards, state.papa_home, state.papa_moves], BOARDS)


@inlined
def observe_boards(state: Record, seat: int, own: Array, out: Record) -> None:
    """`own` gets the seat's strength on each board, with its face-down cards."""
    for board in range(BOARDS):
        copy_counts(out.tokens[board], state.tokens[board], MOST_TOKENS)
        owner, down = state.down_owner[board], state.down_card[board]
        hidden = (owner == seat) * STRENGTH[down & TOOL]
        own[board] = state.strength[seat, board] + hidden
        out.covered[board] = owner >= 0
        out.own_number[board] = hidden
        out.own_tool[board] = (owner == seat) & (down == TOOL)


@inlined
def observe_seat(state: Record, seat: int, block: Record) -> None:
    owners = scratch(BOARDS, np.int8)  # a copy, which no write to the block can change
    copy_counts(owners, state.down_owner, BOARDS)
    for board in range(BOARDS):
        block.face_down[board] = owners[board] == np.int8(seat)
    copy_counts(block.strength, state.strength[seat], BOARDS)
    copy_counts(block.may_hold, CARD_FLAGS[state.unshown[seat]], CARDS)
    block.hand_size = CARD_COUNT[state.hand[seat]]
    block.lost = CARD_COUNT[state.lost[seat]]
    block.to_move = state.acting >> seat & 1


@inlined
def observe_standing(state: Record, seat: int, own: Array, out: Record) -> None:
    best_rival, rivals_ahead = scratch(BOARDS, np.int8), scratch(BOARDS, np.uint8)
    for distance in range(1, state.num_players):
        strengths = state.strength[wrap(seat + distance, state.num_players)]
        for board in range(BOARDS):
            best_rival[board] = max(best_rival[board], strengths[board])
            rivals_ahead[board] += strengths[board] >= own[board]
    for board in range(BOARDS):
        out.lead[board] = max(own[board] - best_rival[board], 0)
        out.deficit[board] = max(best_rival[board] - own[board], 0)
        out.token_in_reach[board] = (own[board] > 0) * state.tokens[board, rivals_ahead[board]]
