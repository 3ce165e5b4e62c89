from collections import Counter

from games.sosig import referee

from snackzoo.envs.sosig.deck import HOUSE_FILE
from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.support.documents import read_yaml

HOUSE_DECK = read_yaml(HOUSE_FILE)

# Few kinds of card, so that claims, spinners, sabotage and extra turns are common even in random play.
BUSY_DECK = {
    "heads": [
        {"flavour": "saucy", "spinner": "ESW", "count": 6},
        {"flavour": "meaty", "spinner": "E", "count": 8},
    ],
    "bodies": [
        {"shape": "straight", "flavour": "spicy", "spinner": "EW", "count": 6},
        {"shape": "bend", "flavour": "saucy", "spinner": "SW", "count": 6},
        {"shape": "bend", "flavour": "pastry", "spinner": "S", "count": 4},
    ],
    "orders": [
        {"length": 2, "points": 1, "count": 3},
        {"length": 3, "points": 2, "mystery_meat": True, "count": 2},
        {"shape": "R", "points": 2, "count": 2},
    ],
    "mystery_meat": [
        {"card": "chomp", "count": 6},
        {"card": "burn", "count": 6},
        {"card": "bonus", "points": 3},
    ],
    "awards": [{"name": "sosigs", "minimum": 1, "prize": 5, "penalty": 1}],
}

VARIANTS = [
    (2, {}),
    (3, {}),
    (4, {}),
    (2, {"claim": "on_completion"}),
    (4, {"spicy": "per_sosig"}),
    (2, {"deck": BUSY_DECK}),
    (4, {"deck": BUSY_DECK, "claim": "on_completion", "spicy": "per_sosig"}),
]


def _kind(card):
    return card.get("shape", "head"), card["flavour"], len(card.get("spinner", ""))


def _copies(entries):
    return [entry for entry in entries for _ in range(entry.get("count", 1))]


def check_invariants(table):
    """Every card is somewhere, once; no open side is blocked; and the scores are those of the grid."""
    view, options = table.view(None), table.options
    deck = HOUSE_DECK if options["deck"] == "house" else options["deck"]
    placed = [card for area in view["areas"] for card in area]
    tiles = [*placed, *view["market"], view["held"], *view["unseen"]["heads"], *view["unseen"]["bodies"]]
    assert Counter(map(_kind, filter(None, tiles))) == Counter(
        map(_kind, _copies(deck["heads"] + deck["bodies"]))
    )

    claimed = [[sosig["order"] for sosig in own if sosig["order"]] for own in view["sosigs"]]
    orders = [
        order for pile in (*claimed, view["orders"], view["unseen"]["orders"]) for order in pile if order
    ]
    assert Counter((order["shape"] or order["length"], order["points"]) for order in orders) == Counter(
        (order.get("shape") or order["length"], order["points"]) for order in _copies(deck["orders"])
    )

    for area in view["areas"]:
        cards = referee.grid(area)
        assert len(cards) == len(area)
        for cell, card in cards.items():
            for side, other in referee.neighbours(cards, cell).items():
                assert (side in card["open"]) == (referee.OPPOSITE[side] in other["open"])

    if placed:
        for seat, expected in enumerate(referee.score_lines(view, options["spicy"])):
            lines = view["score_lines"][seat]
            expected["orders"] = sum(order["points"] for order in claimed[seat])
            assert lines == {**expected, "bonus": lines["bonus"]}
            assert sum(lines.values()) == view["scores"][seat]


def check_actions(table):
    """The legal actions stand for exactly the moves that a brute-force listing finds, one each."""
    view, moves = table.view(None), legal_moves(table).values()
    if view["phase"] == "place":
        found = [(move["x"], move["y"], move["open"], move["spinner"]) for move in moves]
        expected = referee.placements(view["areas"][table.seat], view["held"])
    elif view["phase"] == "victim":
        found = [move["victim"] for move in moves]
        areas = enumerate(view["areas"])
        expected = {seat for seat, area in areas if referee.targets(area, view["sabotage"])} - {table.seat}
    elif view["phase"] == "target":
        found = [(move["x"], move["y"], move["side"]) for move in moves]
        expected = referee.targets(view["areas"][view["victim"]], view["sabotage"])
    else:
        found, expected = table.legal_actions(), range(5)
    assert found
    assert sorted(found) == sorted(expected)


def lively_action(table, rng):
    """A random action that mostly joins, so that Sosigs get built."""
    legal = table.legal_actions()
    joins = [action for action in legal if table.action_name(action).startswith("join")]
    return rng.choice(joins if joins and rng.random() < 0.8 else legal)
