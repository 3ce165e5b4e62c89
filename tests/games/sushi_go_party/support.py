"""Variants and invariants for the shared suite, and short ways to write positions."""

from collections import Counter

from snackzoo.envs.sushi_go_party.view import slot_labels, without_number
from snackzoo.envs.tables import position

GAME = "sushi_go_party"

VARIANTS = [
    (2, {"menu": "dinner_for_two"}),
    (3, {"menu": "cutthroat_combo"}),
    (4, {}),
    (4, {"menu": "master_menu"}),
    (4, {"menu": "random"}),
    (5, {"menu": "points_platter"}),
    (5, {"menu": ["uramaki", "eel", "edamame", "miso_soup", "spoon", "special_order", "fruit"]}),
    (6, {"menu": "party_sampler"}),
    (7, {"menu": "sushi_go"}),
    (8, {"menu": "big_banquet"}),
]

APPETIZERS = ["tempura", "sashimi", "dumpling", "eel", "tofu", "edamame", "miso_soup"]
SPECIALS = ["chopsticks", "spoon", "menu", "takeout_box", "special_order", "wasabi", "soy_sauce", "tea"]
BOX = {
    "nigiri": Counter(egg_nigiri=4, salmon_nigiri=5, squid_nigiri=3),
    "maki": Counter(maki_1=4, maki_2=5, maki_3=3),
    "temaki": Counter(temaki=12),
    "uramaki": Counter(uramaki_3=4, uramaki_4=4, uramaki_5=4),
    "onigiri": Counter(onigiri_circle=2, onigiri_triangle=2, onigiri_square=2, onigiri_rectangle=2),
    **{kind: Counter({kind: 8}) for kind in APPETIZERS},
    **{kind: Counter({kind: 3}) for kind in SPECIALS},
    "pudding": Counter(pudding=15),
    "green_tea_ice_cream": Counter(green_tea_ice_cream=15),
    "fruit": Counter(fruit_ww=2, fruit_oo=2, fruit_pp=2, fruit_wo=3, fruit_wp=3, fruit_op=3),
}
KIND_OF = {card: kind for kind, cards in BOX.items() for card in cards}
HAND_SIZES = {2: 10, 3: 10, 4: 9, 5: 9, 6: 8, 7: 8, 8: 7}


def box_of(menu):
    return sum((BOX[kind] for kind in menu), BOX["nigiri"])


def deck_of(table):
    state = table.state
    labels = slot_labels(state)
    return Counter(without_number(labels[slot]) for slot in state["deck"][: state["deck_size"]])


def check_invariants(table):
    view, state = table.view(None), table.state
    pile = Counter(dict(zip(slot_labels(state), state["pile"].tolist(), strict=True)))
    pieces = (
        view["discards"] + view["out_of_the_deck"] + view["drawn"] + [view["spoon"]] * bool(view["spoon"])
    )
    pieces += ["special_order"] * (view["phase"] == "copy")
    for seat, player in enumerate(view["players"]):
        pieces += player["hand"] + player["picked"] + [laid["piece"] for laid in player["laid"]]
        size = len(player["hand"] + player["picked"])
        has_swapped = view["phase"] == "chopsticks" and seat == view["actor"]
        assert size == view["turns_left"] - (view["actor"] is not None) + has_swapped
        assert player["free_wasabi"] + len(player["on_wasabi"]) == player["table"].count("wasabi")
    assert Counter(map(without_number, pieces)) + deck_of(table) + pile == box_of(view["menu"])
    assert len(view["out_of_the_deck"]) == sum(len(player["desserts"]) for player in view["players"])
    added = (7, 12, 15) if table.num_players >= 6 else (5, 8, 10)
    assert view["dessert_pile"] == 15 - added[view["round"] - 1]


def menu_with(specials, roll="temaki", appetizers="tempura sashimi dumpling", dessert="pudding"):
    return [roll, *appetizers.split(), *specials.split(), dessert]


def set_up(menu, hands, tables=None, turn=None, seed=0, **more):
    """A position from words. Hands, and the front of tables, are padded with cards of kinds not named."""
    tables = [table.split() for table in tables or [""] * len(hands)]
    hands = [hand.split() for hand in hands]
    tables, hands = (
        [[word.replace("#", " #") for word in cards] for cards in group] for group in (tables, hands)
    )
    turn = max(map(len, tables)) if turn is None else turn
    named = {KIND_OF.get(word.removeprefix("copy_")) for cards in tables + hands for word in cards}
    quiet = set(menu) - named - {*SPECIALS, "miso_soup", "uramaki", menu[-1]}
    filler = [card for kind in menu if kind in quiet for card in BOX[kind].elements()]
    filler += [] if "nigiri" in named else BOX["nigiri"].elements()
    for cards in tables:
        cards[:0] = [filler.pop(0) for _ in range(turn - len(cards))]
    for cards in hands:
        cards += [filler.pop(0) for _ in range(HAND_SIZES[len(hands)] - turn - len(cards))]
    table = position(GAME, len(hands), seed, {"menu": menu}, hands=hands, tables=tables, **more)
    check_invariants(table)
    return table


def move(table, seat, moves):
    for name in moves.split():
        table.step(table.action_id(name), seat)
        check_invariants(table)


def play(table, *turns):
    """Each seat in order makes the moves that its string names; "-" is any card that sets nothing off."""
    for seat, moves in enumerate(turns):
        for name in moves.split():
            move(table, seat, quiet_card(table, seat) if name == "-" else name)


def quiet_card(table, seat):
    hand = table.view(seat)["hand"]
    order = ["temaki", "maki", "dumpling", "sashimi", "tempura", "tofu", "eel", "nigiri"]
    return min(hand, key=lambda card: order.index(KIND_OF[card]) if KIND_OF[card] in order else len(order))


def legal_names(table, seat=None):
    return {table.action_name(action) for action in table.legal_actions(seat)}


def seat_view(table, seat):
    return table.view(None)["players"][seat]


def forms(table, seat):
    return [laid["form"] for laid in seat_view(table, seat)["laid"]]


def asked(table):
    return table.view(None)["phase"], table.acting_seats


def finish_round(table):
    """Everyone takes their first legal action, or `done`."""
    scored = table.view(0)["rounds_scored"]
    while table.view(0)["rounds_scored"] == scored:
        names = legal_names(table)
        table.step(table.action_id("done") if "done" in names else table.legal_actions()[0])
        check_invariants(table)
