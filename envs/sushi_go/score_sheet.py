"""Scoring for tables written as card names, by the game's own code."""

from collections.abc import Sequence

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry
from snackzoo.envs.sushi.names import read_card_lists
from snackzoo.envs.sushi_go.cards import MAX_PLAYERS, NAMES
from snackzoo.envs.sushi_go.scoring import lay, score_puddings, score_tables
from snackzoo.envs.sushi_go.state import STATE, TIES
from snackzoo.support.checks import one_of


@entry
def lay_cards(state: Record, place: int, cards: Array) -> None:
    for card in cards:
        lay(state.players[place], card)


@entry
def _score(state: Record) -> None:
    score_tables(state)
    score_puddings(state)


def _scored_players(tableaus: Sequence[Sequence[str]], ties: str) -> Array:
    tables = read_card_lists(tableaus, NAMES, "tableaus", 1, MAX_PLAYERS)
    state: Record = np.zeros(1, STATE)[0]
    state["places"], state["full_ties"] = len(tables), one_of(ties, TIES, "ties") == "full"
    for place, cards in enumerate(tables):
        lay_cards(state, place, np.array(cards, np.int64))
    _score(state)
    return state["players"][: len(tables)]


def score_round(tableaus: Sequence[Sequence[str]], ties: str = "split") -> list[int]:
    """Each player's points for a round, from one list of card names a player in the order played."""
    return list(_scored_players(tableaus, ties)["last_round"].sum(axis=1).tolist())


def score_desserts(tableaus: Sequence[Sequence[str]], ties: str = "split") -> list[int]:
    """Each player's points for puddings at the end of the game. Other cards in the lists are ignored."""
    return list(_scored_players(tableaus, ties)["pudding_points"].tolist())
