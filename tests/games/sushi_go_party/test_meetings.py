"""Each way in which two action cards can meet. A menu has two specials, so no more than two kinds do."""

import itertools

import pytest
from games.sushi_go_party.support import asked, forms, legal_names, menu_with, move, play, seat_view, set_up

IN_ORDER = ["chopsticks", "spoon", "menu", "takeout_box"]
UTENSILS = IN_ORDER[:2]


def fetch(table, utensil, card):
    """Seat 0 plays a card by a utensil. Both seat 0 and seat 1 hold it."""
    if utensil == "spoon":
        move(table, 0, f"call_{card}")
    move(table, int(utensil == "spoon"), card)


def draw_from_menu(menu, card, hands, tables, picks):
    """A position in which seat 0's menu has drawn a card."""
    for seed in range(100):
        table = set_up(menu, hands, tables, seed=seed)
        play(table, *picks)
        if card in legal_names(table):
            return table
    raise AssertionError(f"no menu drew {card}")


@pytest.mark.parametrize(("early", "late"), list(itertools.combinations(IN_ORDER, 2)))
def test_the_lower_number_acts_first(early, late):
    cards = [late, early, ""]
    table = set_up(
        menu_with(f"{early} {late}"),
        ["" if card in UTENSILS else card for card in cards],
        [card if card in UTENSILS else "" for card in cards],
    )
    play(table, *(f"use_{card} -" if card in UTENSILS else card or "-" for card in cards))
    assert table.view(2)["actor"] == 1
    while table.view(2)["actor"] == 1:
        table.step(table.legal_actions()[0])
    assert asked(table) == (late.replace("spoon", "call"), [0])


@pytest.mark.parametrize(("card", "numbers"), [("menu", (9, 7)), ("takeout_box", (12, 11))])
def test_two_of_a_kind_act_by_number(card, numbers):
    table = set_up(menu_with(f"{card} tea"), [f"{card}#{number}" for number in numbers])
    play(table, card, card)
    for seat in (1, 0):
        assert asked(table) == (card, [seat])
        table.step(table.legal_actions()[0])


def test_a_player_uses_chopsticks_and_a_spoon_in_one_turn():
    table = set_up(menu_with("chopsticks spoon"), ["pudding", "pudding", ""], ["spoon chopsticks", "", ""])
    play(table, "use_spoon use_chopsticks -", "-", "-")
    fetch(table, "chopsticks", "pudding")
    fetch(table, "spoon", "pudding")
    assert forms(table, 0)[1:] == ["pudding"] * 2
    assert [seat_view(table, seat)["numbered"] for seat in (1, 2)] == [["chopsticks #1"], ["spoon #4"]]


def test_chopsticks_returned_this_turn_cannot_be_called():
    table = set_up(
        menu_with("chopsticks spoon"), ["", "pudding", "chopsticks#3"], ["spoon", "chopsticks#1", ""]
    )
    play(table, "use_spoon -", "use_chopsticks -", "-")
    move(table, 1, "pudding")
    move(table, 0, "call_chopsticks")
    assert asked(table) == ("give", [2])


@pytest.mark.parametrize(("utensil", "other"), list(itertools.permutations(UTENSILS)))
def test_a_utensil_fetched_by_the_other_waits(utensil, other):
    table = set_up(menu_with("chopsticks spoon"), [other, other, ""], [utensil, "", ""])
    play(table, f"use_{utensil} -", "-", "-")
    fetch(table, utensil, other)
    assert asked(table) == ("pick", [0, 1, 2])
    assert f"use_{other}" in legal_names(table, 0)


@pytest.mark.parametrize("card", ["menu", "takeout_box"])
@pytest.mark.parametrize("utensil", UTENSILS)
def test_a_menu_or_box_fetched_by_a_utensil_acts_this_turn(utensil, card):
    table = set_up(menu_with(f"{utensil} {card}"), [card, card, ""], [utensil, "", ""])
    play(table, f"use_{utensil} -", "-", "-")
    fetch(table, utensil, card)
    assert asked(table) == (card, [0])


def test_a_fetched_menu_with_a_lower_number_goes_before_a_revealed_one():
    table = set_up(menu_with("chopsticks menu"), ["menu#8", "menu#7"], ["", "chopsticks"])
    play(table, "menu", "use_chopsticks -")
    move(table, 1, "menu")
    assert asked(table) == ("menu", [1])


@pytest.mark.parametrize("utensil", UTENSILS)
def test_a_box_flips_an_unused_utensil_but_none_of_this_turns_cards(utensil):
    low = {"chopsticks": 1, "spoon": 4}[utensil]
    hands = [f"{utensil}#{low} takeout_box", "takeout_box", ""]
    table = set_up(menu_with(f"{utensil} takeout_box"), hands, [f"{utensil} {utensil}", "", ""])
    play(table, f"use_{utensil} {utensil}", "-", "-")
    fetch(table, utensil, "takeout_box")
    move(table, 0, f"flip_{utensil}")
    assert legal_names(table) == {"done"}
    assert [(laid["form"], laid["number"]) for laid in seat_view(table, 0)["laid"]] == [
        ("flipped", 0),
        (utensil, low),
    ]


@pytest.mark.parametrize("utensil", UTENSILS)
def test_a_flipped_utensil_cannot_be_used(utensil):
    table = set_up(menu_with(f"{utensil} takeout_box"), ["takeout_box", "", ""], [utensil, "", ""])
    play(table, "takeout_box", "-", "-")
    move(table, 0, f"flip_{utensil} done")
    assert f"use_{utensil}" not in legal_names(table, 0)


@pytest.mark.parametrize("utensil", UTENSILS)
def test_a_utensil_from_a_menu_waits(utensil):
    table = draw_from_menu(menu_with(f"{utensil} menu"), utensil, ["menu", "", ""], None, ["menu", "-", "-"])
    move(table, 0, utensil)
    assert (asked(table)[0], forms(table, 0)) == ("pick", [utensil])


def test_a_box_from_a_menu_acts_this_turn():
    table = draw_from_menu(
        menu_with("menu takeout_box"), "takeout_box", ["menu", ""], ["tempura", ""], ["menu", "-"]
    )
    move(table, 0, "takeout_box")
    assert legal_names(table) == {"flip_tempura", "done"}


def test_a_card_from_a_menu_goes_on_wasabi_spoils_soup_and_races():
    menu = menu_with("menu wasabi", roll="uramaki", appetizers="tempura sashimi miso_soup")
    position = ["menu", "miso_soup"], ["egg_nigiri wasabi uramaki_5", ""], ["menu", "miso_soup"]
    tables = {
        card: draw_from_menu(menu, card, *position) for card in ("squid_nigiri", "miso_soup", "uramaki_5")
    }
    for card, table in tables.items():
        move(table, 0, card)
    assert "squid_nigiri_on_wasabi" in forms(tables["squid_nigiri"], 0)
    assert tables["miso_soup"].view(0)["discards"].count("miso_soup") == 2
    assert tables["uramaki_5"].scores() == [8, 0]


def test_a_special_order_from_a_menu_chooses_on_arrival():
    menu = menu_with("menu special_order")
    table = draw_from_menu(menu, "special_order", ["menu", ""], ["tempura", ""], ["menu", "-"])
    move(table, 0, "special_order")
    assert (asked(table), legal_names(table)) == (("copy", [0]), {"copy_tempura"})


def test_a_special_order_never_copies_a_menu():
    table = draw_from_menu(
        menu_with("menu special_order"), "special_order", ["menu", ""], None, ["menu", "-"]
    )
    move(table, 0, "special_order")
    assert (forms(table, 0), table.view(0)["discards"]) == ([], ["menu #7", "special_order"])


@pytest.mark.parametrize("utensil", UTENSILS)
def test_a_fetched_special_order_may_copy_this_turns_card(utensil):
    hands = ["pudding special_order", "special_order", ""]
    table = set_up(menu_with(f"{utensil} special_order"), hands, [utensil, "", ""])
    play(table, f"use_{utensil} pudding", "-", "-")
    fetch(table, utensil, "special_order")
    assert (asked(table), legal_names(table)) == (("copy", [0]), {"copy_pudding"})
    move(table, 0, "copy_pudding")
    assert forms(table, 0) == ["pudding"] * 2


def test_a_spoiled_soup_is_gone_before_a_fetched_special_order_could_copy_it():
    menu = menu_with("chopsticks special_order", appetizers="tempura sashimi miso_soup")
    table = set_up(menu, ["miso_soup special_order", "miso_soup"], ["chopsticks", ""])
    play(table, "use_chopsticks miso_soup", "miso_soup")
    move(table, 0, "special_order")
    assert (asked(table)[0], forms(table, 0)) == ("pick", [])


@pytest.mark.parametrize(("utensil", "number"), [("chopsticks", 2), ("spoon", 5)])
def test_a_copy_of_a_utensil_has_its_number_waits_and_returns_blank(utensil, number):
    hands = ["special_order pudding", "pudding", "tempura tempura"]
    table = set_up(menu_with(f"{utensil} special_order"), hands, [f"{utensil}#{number}", "", ""])
    play(table, f"use_{utensil} special_order copy_{utensil}", "-", "-")
    fetch(table, utensil, "pudding")
    copy = seat_view(table, 0)["laid"][0]
    assert (asked(table)[0], copy["form"], copy["piece"], copy["number"]) == (
        "pick",
        utensil,
        "special_order",
        number,
    )

    play(table, f"use_{utensil} -", "-", "-")
    while table.view(0)["phase"] != "pick":
        table.step(table.action_id("call_temaki") if asked(table)[0] == "call" else table.legal_actions()[0])
    assert sum(player["hand"].count("special_order") for player in table.view(None)["players"]) == 1


def test_equal_numbers_act_in_seat_order():
    table = set_up(menu_with("chopsticks special_order"), ["", ""], ["copy_chopsticks", "chopsticks#1"])
    play(table, "use_chopsticks -", "use_chopsticks -")
    assert (asked(table), table.view(1)["events"][-1]["card"]) == (("chopsticks", [0]), "chopsticks #1")


def test_a_returned_copy_is_locked_though_another_special_order_is_not():
    menu = menu_with("chopsticks special_order")
    table = set_up(menu, ["special_order pudding", "", ""], ["copy_chopsticks copy_chopsticks", "", ""])
    play(table, "use_chopsticks use_chopsticks pudding", "-", "-")
    move(table, 0, "special_order copy_pudding")
    assert "special_order" in table.view(0)["hand"]
    assert "special_order" not in legal_names(table)
    assert table.view(1)["players"][0]["returned"] == ["special_order"] * 2


def test_a_copy_of_a_flipped_card_is_flipped():
    table = set_up(menu_with("takeout_box special_order"), ["takeout_box", "special_order"], ["tempura", ""])
    play(table, "takeout_box", "-")
    move(table, 0, "flip_tempura done")
    play(table, "special_order copy_flipped", "-")
    assert (forms(table, 0), seat_view(table, 0)["table_points"]) == (["flipped"] * 2, 4)


def test_a_copy_stays_what_it_is_when_its_model_is_flipped():
    table = set_up(menu_with("takeout_box special_order"), ["takeout_box", ""], ["pudding copy_pudding", ""])
    play(table, "takeout_box", "-")
    move(table, 0, "flip_pudding")
    laid = [(laid["form"], laid["piece"]) for laid in seat_view(table, 0)["laid"]]
    assert laid == [("flipped", "pudding"), ("pudding", "special_order")]
    move(table, 0, "flip_pudding done")
    assert forms(table, 0) == ["flipped"] * 2


def test_a_copy_of_a_copy_is_a_copy_of_its_model():
    table = set_up(menu_with("tea special_order"), ["special_order", ""], ["sashimi copy_sashimi", ""])
    play(table, "special_order copy_sashimi", "-")
    assert seat_view(table, 0)["table_points"] == 10
