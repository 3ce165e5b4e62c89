"""The record that holds a position of Sushi Go Party!.

Hands, the deck and the piles count cards by *slot*: one of 24 places that the menu fills with its cards.
Each copy of an action card has its own slot, because each has its own priority number.
"""

from enum import IntEnum

import numpy as np

from snackzoo.envs.engine.state import state_dtype
from snackzoo.envs.sushi.draft import draft_fields
from snackzoo.envs.sushi_go_party.cards import MAX_PLAYERS, MENU_SIZE, NUM_CARDS, NUM_FORMS, NUM_KINDS

SLOTS = 24
# Nigiri take slots 0 to 2, and each place on the menu starts here.
FIRST_SLOT = np.array([3, 6, 7, 8, 12, 15, 18])
FIRST_DESSERT_SLOT = 18
NO_CARD = -1

MOST_CARDS = 69  # nigiri and a roll 12 each, appetizers 24, specials 6, desserts 15
TABLE_SIZE = 10  # a turn adds at most one card, since an extra card always replaces an action card
MOST_EVENTS = 64  # in one turn; three boxes that flip nine cards each come nearest


class Phase(IntEnum):
    """The decision that is awaited."""

    PICK = 0
    CHOPSTICKS = 1
    CALL = 2
    GIVE = 3
    MENU = 4
    TAKEOUT_BOX = 5
    COPY = 6
    OVER = 7


class Deed(IntEnum):
    """Something that everyone saw a seat do. The comment says what the event's `detail` is."""

    PLAYED = 0  # the form laid
    COPIED = 1  # the form laid
    WASTED = 2  # nothing: a special order had no model
    USED = 3  # the action card's number
    CALLED = 4  # the action
    ASKED = 5  # the first opponent who holds what was called
    MISSED = 6  # nothing: nobody holds it
    FLIPPED = 7  # the form that the card had
    SPOILED = 8  # nothing: a miso soup was discarded
    WON = 9  # the uramaki prize


LAID_CARD = np.dtype(
    [
        ("slot", "i1"),  # the piece of card itself: a copy is still a special order here
        ("form", "i1"),
        ("number", "i1"),
        ("turn", "i1"),
        ("due", "?"),  # an action card that has yet to act this turn
    ]
)

SECRET = np.dtype(
    [
        ("chopsticks", "i1"),  # how many are declared
        ("spoons", "i1"),
        ("picked", "?"),
        ("slot", "i1"),
        ("copied", "?"),
        ("copy", "i1"),  # the form that a picked special order will take
    ]
)

PLAYER = np.dtype(
    [
        ("secret", SECRET),
        ("table_size", "i1"),
        ("face_up", "i1", (SLOTS,)),  # the table, counted by the slot that each card looks like
        ("forms", "i1", (NUM_FORMS,)),  # by form
        ("colours", "i1", (NUM_KINDS,)),  # and by colour
        ("table", LAID_CARD, (TABLE_SIZE,)),
        ("desserts", "i1", (NUM_CARDS,)),  # kept from earlier rounds
    ]
)

EVENT = np.dtype([("what", "i1"), ("seat", "i1"), ("detail", "u1")])

STATE = state_dtype(
    [
        ("phase", "i1"),
        ("actor", "i1"),  # whose action card is acting
        ("giver", "i1"),
        ("spoon", "i1"),  # the slot of the spoon that is between table and hand
        ("call", "u1"),  # the action that named a card for it
        ("due", "i1"),  # action cards that have yet to act this turn
        ("soups", "i1"),  # miso soups that arrived this turn
        ("uramaki_places", "i1"),  # prizes gone this round
        ("menu", "i1", (MENU_SIZE,)),  # before `deal`, 0 or less is minus an index of `menus.DRAWN`
        ("cards", "i1", (SLOTS,)),  # the card in each slot
        ("slots", "i1", (NUM_CARDS,)),  # the first slot of each card
        ("unplayed", "i1", (SLOTS,)),  # in the hands, the deck, the dessert pile or a menu's draw
        *draft_fields(MAX_PLAYERS, SLOTS, MOST_CARDS),
        ("locked", "i1", (MAX_PLAYERS, SLOTS)),  # by hand: cards returned to it this turn
        ("lacks", "i4", (MAX_PLAYERS,)),  # by hand: a bit for each slot that a spoon did not find there
        ("amounts", "i2", (NUM_KINDS, MAX_PLAYERS)),  # see `cards.AMOUNT`
        ("dessert_icons", "i2", (3, MAX_PLAYERS)),  # kept, or face up on the table
        ("table_points", "i2", (MAX_PLAYERS,)),  # what the tables would score if the round ended now
        ("num_events", "i1"),
        ("events", EVENT, (MOST_EVENTS,)),  # since the last reveal
        ("players", PLAYER, (MAX_PLAYERS,)),  # few steps read past the last player: see `busy_bytes`
        ("pile", "i1", (SLOTS,)),  # desserts not yet added to the deck
        ("discards", "i1", (SLOTS,)),
        ("kept", "i1", (SLOTS,)),  # pieces of card that lie among the desserts of earlier rounds
        ("drawn", "i1", (SLOTS,)),  # what the actor sees of the deck, by a menu
        ("scored", "i2", (NUM_KINDS, MAX_PLAYERS)),  # the points of the last round that ended
    ]
)
