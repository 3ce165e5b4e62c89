"""The game's pieces, its actions, and the record that holds a position."""

import numpy as np

from snackzoo.envs.engine.layout import PASS, Block
from snackzoo.envs.engine.state import state_dtype

MIN_PLAYERS = 3
MAX_PLAYERS = 5
BOARDS = 6  # a game may use only the first few
NOBODY = -1

# A card is its index here, and a set of cards is a byte with one bit for each.
CARD_NAMES = ("1", "2", "3", "4", "5", "6", "7", "tool")
CARDS = len(CARD_NAMES)
TOOL = CARD_NAMES.index("tool")
ALL_CARDS = (1 << CARDS) - 1
CARD_FLAGS = (np.arange(ALL_CARDS + 1)[:, None] >> np.arange(CARDS) & 1).astype(np.int8)  # by set, then card
NO_CARD = -1  # `NO_CARD & TOOL` is TOOL, so that a look-up in STRENGTH needs no test for it
STRENGTH = np.array([1, 2, 3, 4, 5, 6, 7, 0], dtype=np.int8)

TOKEN_SUPPLY = np.repeat(np.arange(1, 8, dtype=np.int8), [2, 2, 4, 4, 4, 2, 2])
MOST_TOKENS = 4
# By number of players: the tokens that every board gets, and how many boards get one more.
TOKENS_PER_BOARD = np.array([0, 0, 0, 2, 3, 3])
RICHER_BOARDS = np.array([0, 0, 0, 0, 0, 2])
DALY_VALUE = 10
# The limits of the rule options. Events keep a token in four bits, and a prize in five.
LARGEST_SUPPLY, BEST_TOKEN, BEST_DALY = 40, 15, 30

FIGURES = {"daly": "Daly", "papa": "Farmer Papa"}
WAYS = {"daly": +1, "papa": -1}  # round the ring

ACTIONS = (*(f"{card}@{board}" for board in range(BOARDS) for card in CARD_NAMES), "pass")
ACTION_BLOCKS = (Block("play", (BOARDS, CARDS), "Play a card on a board", axes=("board", "card")), PASS)

STATE = state_dtype(
    [
        ("move_on_play", "i1"),
        ("boards", "i1"),
        ("cards", "u1"),  # those that each player starts with
        ("daly_value", "i1"),
        ("turn", "i1"),
        ("tokens", "i1", (BOARDS, MAX_PLAYERS + 1)),  # best first, then zeros: any place can look up a prize
        ("daly", "i1"),
        ("papa", "i1"),
        ("daly_home", "i1"),
        ("papa_home", "i1"),
        ("daly_moves", "i1"),
        ("papa_moves", "i1"),
        ("down_owner", "i1", (BOARDS,)),
        ("down_card", "i1", (BOARDS,)),
        ("hand", "u1", (MAX_PLAYERS,)),
        ("lost", "u1", (MAX_PLAYERS,)),  # taken unseen by a tool
        ("unshown", "u1", (MAX_PLAYERS,)),  # in hand, face down or lost
        ("face_up", "u1", (MAX_PLAYERS, BOARDS)),
        ("strength", "i1", (MAX_PLAYERS, BOARDS)),  # of the face-up cards
        ("arrival", "i1", (MAX_PLAYERS, BOARDS)),  # 1 for the first seat with a number there, 0 for none
        ("last_board", "i1"),
        ("last_turned_owner", "i1"),
        ("last_turned_card", "i1"),
        ("supply_size", "i1"),
        ("supply", "i1", (LARGEST_SUPPLY,)),  # only the deal reads it
    ]
)


def card_names(cards: int) -> list[str]:
    """The names in a set of cards, in order."""
    return [name for card, name in enumerate(CARD_NAMES) if int(cards) >> card & 1]
