import random

import pytest
from suite.cases import CASES, play_out, random_game

import snackzoo
from snackzoo.envs.sosig.moves import legal_moves

HEAD = {"x": 0, "y": 0, "flavour": "meaty", "open": "E"}


def described(table):
    """The keywords that a person at this table would write, with the cards in any order."""
    view = table.view(0)
    for area, sosigs in zip(view["areas"], view["sosigs"], strict=True):
        for sosig in sosigs:
            next(card for card in area if card["sosig"] == sosig["number"])["order"] = sosig["order"]
        random.Random(0).shuffle(area)
    bonuses = [[] for _ in view["areas"]]
    for event in table.history(None):
        if str(event.get("card", "")).startswith("bonus"):
            bonuses[event["seat"]].append(int(event["card"].rpartition("_")[2]))
    kept = ("areas", "turn", "market", "held", "sabotage", "orders", "award")
    return {key: view[key] for key in kept} | {"bonuses": bonuses}


def essence(table):
    view = table.view(0)
    moves = sorted(str(sorted(move.items())) for move in legal_moves(table).values())
    stacks = [view["unseen"][stack] for stack in ("heads", "bodies", "orders")]
    return view["score_lines"], view["award_progress"], view["phase"], stacks, moves


@pytest.mark.parametrize("case", [case for case in CASES if case.game == "sosig"], ids=str)
def test_a_played_position_is_set_up_again_from_its_view(case):
    for table, _, _ in random_game(case, 0)[0][::5]:
        if table.view(0)["phase"] != "target":
            again = snackzoo.position("sosig", case.players, 1, case.options, **described(table))
            assert essence(again) == essence(table)
            case.check_invariants(play_out(again, 0))


def test_what_is_not_named_is_drawn_by_the_seed():
    tables = [snackzoo.position("sosig", 2, seed, areas=[[HEAD], []]) for seed in (0, 0, 1)]
    assert tables[0] == tables[1] and tables[0].view(0)["market"] != tables[2].view(0)["market"]
    assert tables[0].seat == 1 and tables[0].view(0)["stacks"]["heads"] == 22


@pytest.mark.parametrize(
    ("cards", "refusal"),
    [
        ({"areas": [[HEAD]]}, "a list for each of 2 seats"),
        ({"areas": [[HEAD | {"x": 300}], []]}, "cannot be laid"),
        ({"areas": [[HEAD, HEAD | {"x": 1}], [HEAD]]}, r"at \(1, 0\) cannot be laid"),
        ({"areas": [[HEAD, HEAD | {"y": 1}], []]}, r"cannot have laid \[2, 0\]"),
        ({"areas": [[HEAD | {"spinner": "N"}], []]}, "the deck has no meaty card"),
        ({"areas": [[HEAD | {"burnt": True}], []]}, "burnt"),
        ({"areas": [[HEAD | {"order": {"length": 3}}], []]}, "could claim"),
        ({"market": [{"flavour": "spicy", "shape": "bend"}, None, None]}, "a head, and then two bodies"),
        ({"orders": [{"length": 7}, {"length": 7}]}, "not so many"),
        ({"sabotage": "burn", "areas": [[HEAD], []], "turn": 0}, "no rival has a card"),
        ({"held": {"flavour": "sweet"}}, "unknown flavour"),
        ({"bonuses": [[9], []]}, "no bonus of 9"),
    ],
)
def test_an_impossible_position_is_refused(cards, refusal):
    with pytest.raises(snackzoo.InputError, match=refusal):
        snackzoo.position("sosig", 2, **cards)
