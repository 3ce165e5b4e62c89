"""The action ids. They are the same for every menu, and those below `NUM_CARDS` play the card of that id."""

import numpy as np

from snackzoo.envs.engine.layout import PASS, Block
from snackzoo.envs.sushi_go_party.cards import (
    CARD_NAMES,
    FIRST_CARD,
    FORM_NAMES,
    KIND_NAMES,
    NUM_CARDS,
    NUM_FORMS,
    UNDER_NIGIRI,
    Card,
    Kind,
)

NEVER_ON_SHOW = (Card.MENU, Card.TAKEOUT_BOX, Card.SPECIAL_ORDER)
COPYABLE = [form for form in range(UNDER_NIGIRI) if form not in NEVER_ON_SHOW]
FLIPPABLE = [form for form in range(NUM_FORMS) if form not in (*NEVER_ON_SHOW, Card.FLIPPED)]
MIXED_KINDS = [kind for kind in range(Kind.FLIPPED) if FIRST_CARD[kind + 1] - FIRST_CARD[kind] > 1]

ACTIONS = (
    *CARD_NAMES,
    "use_chopsticks",
    "use_spoon",
    *(f"call_{name}" for name in CARD_NAMES),
    *(f"call_{KIND_NAMES[kind]}" for kind in MIXED_KINDS),
    *(f"copy_{FORM_NAMES[form]}" for form in COPYABLE),
    *(f"flip_{FORM_NAMES[form]}" for form in FLIPPABLE),
    "done",
    "pass",
)
ACTION_BLOCKS = (
    Block("pick", (NUM_CARDS,), "Pick, take or give a card", axes=("card",)),
    Block("use", (2,), "Declare chopsticks or a spoon", axes=("utensil",)),
    Block("call", (NUM_CARDS,), "Name a card for a spoon", axes=("card",)),
    Block("call_kind", (len(MIXED_KINDS),), "Name a kind that has several cards", axes=("mixed_kind",)),
    Block("copy", (len(COPYABLE),), "Give a special order its form", axes=("copyable_form",)),
    Block("flip", (len(FLIPPABLE),), "Flip a card for a takeout box", axes=("flippable_form",)),
    Block("done", (), "Stop flipping"),
    PASS,
)
NUM_ACTIONS = len(ACTIONS)
USE_CHOPSTICKS, USE_SPOON, DONE = map(ACTIONS.index, ("use_chopsticks", "use_spoon", "done"))
NO_ACTION = -1


def _ids(verb: str, names: tuple[str, ...]) -> list[int]:
    return [ACTIONS.index(f"{verb}_{name}") if f"{verb}_{name}" in ACTIONS else NO_ACTION for name in names]


CALL_CARD = np.array(_ids("call", CARD_NAMES))
CALL_KIND = np.array(_ids("call", KIND_NAMES))
COPY = np.array(_ids("copy", FORM_NAMES))
FLIP = np.array(_ids("flip", FORM_NAMES))

# The form that an action makes or flips, and a bit for each card that answers a call.
FORM_OF_ACTION = np.zeros(NUM_ACTIONS, np.int64)
FORM_OF_ACTION[COPY[COPYABLE]] = COPYABLE
FORM_OF_ACTION[FLIP[FLIPPABLE]] = FLIPPABLE
CALLED_CARDS = np.zeros(NUM_ACTIONS, np.int64)
CALLED_CARDS[CALL_CARD] = 1 << np.arange(NUM_CARDS)
CALLED_CARDS[CALL_KIND[: Kind.FLIPPED]] = np.diff(1 << FIRST_CARD)
