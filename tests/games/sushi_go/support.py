"""Variants and invariants for the shared suite, and short ways to write positions."""

from collections import Counter

from snackzoo.envs.sushi_go.cards import NAMES
from snackzoo.envs.tables import position

VARIANTS = [
    (2, {}),
    (3, {}),
    (4, {}),
    (5, {}),
    (4, {"ties": "full"}),
    (3, {"pass_both_ways": True}),
    (5, {"soy_sauce": True, "pass_both_ways": True}),
    (2, {"dummy": True}),
    (2, {"dummy": True, "soy_sauce": True, "pass_both_ways": True, "ties": "full"}),
    (2, {"rounds": 1, "hand_size": 3, "deck": {"tempura": 4, "wasabi": 2, "squid_nigiri": 2}}),
    (4, {"rounds": 5, "hand_size": 1, "pass_both_ways": True}),
    (
        2,
        {
            "rounds": 2,
            "hand_size": 14,
            "dummy": True,
            "deck": {"sashimi": 58, "chopsticks": 9, "maki_1": 50, "pudding": 10},
        },
    ),
]

BOX = Counter(
    tempura=14,
    sashimi=14,
    dumpling=14,
    maki_1=6,
    maki_2=12,
    maki_3=8,
    egg_nigiri=5,
    salmon_nigiri=10,
    squid_nigiri=5,
    wasabi=6,
    chopsticks=4,
    pudding=10,
)


def check_invariants(table):
    view, state = table.view(None), table.state
    players, hand_size = view["players"], table.options.get("hand_size", 12 - len(view["players"]))
    deck = Counter(NAMES[card] for card in state["deck"][: state["deck_size"]])
    assert deck == Counter(view["unseen"])

    everywhere = deck + Counter(view["discards"])
    for place, player in enumerate(players):
        held = player["hand"] + player["picked"] + player["picked_for_dummy"]
        on_table = [card for card in player["table"] if card != "pudding"]
        everywhere.update(held + on_table + ["pudding"] * player["puddings"])
        assert len(player["table"]) == (0 if table.done else hand_size - view["turns_left"])
        assert player["free_wasabi"] + len(player["on_wasabi"]) == player["table"].count("wasabi")
        assert player["returned_chopsticks"] <= held.count("chopsticks")
        if place < table.num_players:
            assert len(held) == view["turns_left"] + (place == view["controller"])
    printed = BOX + Counter(soy_sauce=4 * table.options["soy_sauce"])
    assert everywhere == Counter(table.options.get("deck", printed))
    assert table.done == (view["rounds_scored"] == table.options.get("rounds", 3))

    kept = sum(player["puddings"] - player["table"].count("pudding") for player in players)
    assert sum(view["discards"].values()) + kept == view["rounds_scored"] * hand_size * len(players)


def set_up(hands, tables=None, options=None, **more):
    """A position from words. Each table is padded at the front with common cards, to fit the hands."""
    options = options or {}
    places = len(hands) + options.get("dummy", False)
    turn = 12 - places - min(len(hand.split()) for hand in hands if hand)
    laid = [table.split() for table in tables or [""] * places]
    hands = [hand.split() if hand else None for hand in hands]
    spare = BOX - Counter(card for cards in laid + hands for card in cards or [])
    for cards in laid:
        while len(cards) < turn:
            kind = max(("tempura", "sashimi", "dumpling", "maki_2", "maki_3"), key=spare.get)
            spare[kind] -= 1
            cards.insert(0, kind)
    return position("sushi_go", len(hands), 0, options, hands=hands, tables=laid, **more)


def play(table, *turns):
    """Each seat in order makes the moves that its string names."""
    for seat, moves in enumerate(turns):
        for move in moves.split():
            table.step(table.action_id(move), seat)


def legal_names(table, seat):
    return {table.action_name(action) for action in table.legal_actions(seat)}


def play_turn(table):
    """Everyone takes their first legal card."""
    turns_left = table.view(0)["turns_left"]
    while table.view(0)["turns_left"] == turns_left:
        table.step(table.legal_actions()[0])
