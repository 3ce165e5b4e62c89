"""How a redrawn position came about: each card that is still hidden was played as that world has it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.game import Retraced
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.fruit_spy.pieces import CARD_FLAGS, CARD_NAMES, CARDS, FIGURES


def retrace(deal: Record, worlds: NDArray[np.void], history: Sequence[dict[str, Any]]) -> Retraced | None:
    if history[0]["event"] != "dealt":
        return None  # a position that was set up
    plays = [event for event in history if event["event"] == "played"]
    own = [event["card"] for event in history if event["event"] == "chose"]
    observer = int(worlds[0]["turn"])
    if len(own) != sum(play["seat"] == observer for play in plays):
        return None  # a table that was resampled for another seat
    cards, lost = np.empty((len(plays), len(worlds)), np.int64), worlds["lost"].copy()
    # The order in which a seat lost its cards is hidden too.
    luck = np.random.default_rng(worlds["rng"][0]).random((len(worlds), CARDS))
    for at, play in enumerate(plays):
        seat, board = play["seat"], play["board"]
        cover = next((later for later in plays[at + 1 :] if later["board"] == board), None)
        if seat == observer:
            cards[at] = CARD_NAMES.index(own.pop(0))
        elif play["turned_up"] == "tool":
            cards[at] = (CARD_FLAGS[lost[:, seat]] * (1 + luck)).argmax(axis=1)
            lost[:, seat] -= (1 << cards[at]).astype(np.uint8)
        else:
            cards[at] = CARD_NAMES.index(cover["turned_up"]) if cover else worlds["down_card"][:, board]
    deal["tokens"] = worlds["tokens"][0]
    for figure in FIGURES:
        deal[figure] = deal[f"{figure}_home"] = history[0][figure]
    boards = np.array([play["board"] for play in plays], np.int64)
    return Retraced([play["seat"] for play in plays], boards[:, None] * CARDS + cards)
