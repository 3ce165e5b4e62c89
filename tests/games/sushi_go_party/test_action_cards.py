"""Each action card alone."""

import pytest
from games.sushi_go_party.support import (
    asked,
    deck_of,
    finish_round,
    forms,
    legal_names,
    menu_with,
    move,
    play,
    seat_view,
    set_up,
)

from snackzoo.envs.sushi_go_party import score_round
from snackzoo.support.errors import IllegalActionError

STICKS, SPOON, MENU, BOX, ORDER = (
    menu_with(f"{special} wasabi")
    for special in ("chopsticks", "spoon", "menu", "takeout_box", "special_order")
)


def numbered(table, seat):
    return seat_view(table, seat)["numbered"]


def test_a_player_picks_by_kind_and_parts_with_the_lowest_number():
    table = set_up(STICKS, ["chopsticks#3 chopsticks#2", ""])
    play(table, "chopsticks", "-")
    assert (seat_view(table, 0)["laid"][0]["number"], numbered(table, 1)) == (2, ["chopsticks #3"])


def test_chopsticks_play_a_second_card_after_the_reveal_and_go_into_the_hand():
    table = set_up(STICKS, ["wasabi squid_nigiri", "pudding"], ["chopsticks#2", ""])
    play(table, "use_chopsticks wasabi", "pudding")
    assert asked(table) == ("chopsticks", [0])
    assert table.view(0)["players"][1]["table"][-1] == "pudding"
    move(table, 0, "squid_nigiri")
    assert forms(table, 0) == ["wasabi_under_squid_nigiri", "squid_nigiri_on_wasabi"]
    assert (asked(table), numbered(table, 1)) == (("pick", [0, 1]), ["chopsticks #2"])
    assert "chopsticks" in legal_names(table, 1)


def test_a_declaration_is_binding_and_returned_chopsticks_cannot_be_played_again():
    table = set_up(STICKS, ["pudding", ""], ["chopsticks", ""])
    play(table, "use_chopsticks pudding", "-")
    assert "chopsticks" in table.view(0)["hand"]
    assert legal_names(table, 0) == set(table.view(0)["hand"]) - {"chopsticks"}


def test_utensils_are_declared_before_the_pick_and_only_from_earlier_turns():
    table = set_up(STICKS, ["chopsticks#1", ""], ["chopsticks#3", ""])
    move(table, 0, "use_chopsticks")
    assert "use_chopsticks" not in legal_names(table, 0) | legal_names(table, 1)
    play(table, "chopsticks", "-")
    assert numbered(table, 0) == ["chopsticks #3"]


def test_chopsticks_that_arrive_as_an_extra_card_wait():
    table = set_up(STICKS, ["chopsticks#3", ""], ["chopsticks#1", ""])
    play(table, "use_chopsticks -", "-")
    move(table, 0, "chopsticks")
    assert (asked(table), numbered(table, 1)) == (("pick", [0, 1]), ["chopsticks #1"])
    assert "use_chopsticks" in legal_names(table, 0)


@pytest.mark.parametrize(("turn", "usable"), [(6, 3), (7, 2), (8, 1), (9, 0)])
def test_no_more_chopsticks_than_cards_will_be_left(turn, usable):
    table = set_up(STICKS, ["", ""], ["chopsticks chopsticks chopsticks", ""], turn=turn)
    move(table, 0, "use_chopsticks " * usable)
    assert "use_chopsticks" not in legal_names(table, 0)
    play(table, "-", "-")
    for _ in range(usable):
        assert asked(table) == ("chopsticks", [0])
        move(table, 0, min(legal_names(table)))
    assert asked(table) == ("pick", [0, 1])


def test_chopsticks_act_by_number_not_by_seat():
    table = set_up(STICKS, ["", "", ""], ["chopsticks#3", "chopsticks#1", "chopsticks#2"])
    play(table, *["use_chopsticks -"] * 3)
    for seat in (1, 2, 0):
        assert asked(table) == ("chopsticks", [seat])
        move(table, seat, min(legal_names(table)))


@pytest.mark.parametrize(("turn", "usable"), [(8, 2), (9, 0)])
def test_spoons_may_be_used_until_the_last_turn(turn, usable):
    table = set_up(SPOON, ["", "", ""], ["spoon spoon", "", ""], turn=turn)
    move(table, 0, "use_spoon " * usable)
    assert "use_spoon" not in legal_names(table, 0)


def test_a_spoon_names_any_kind_on_the_menu_or_one_exact_card():
    table = set_up(SPOON, ["", "", ""], ["spoon", "", ""])
    play(table, "use_spoon -", "-", "-")
    names = ["nigiri", "egg_nigiri", "salmon_nigiri", "squid_nigiri", *SPOON]
    assert (asked(table), legal_names(table)) == (("call", [0]), {f"call_{name}" for name in names})


def spoon_position():
    hands = ["egg_nigiri squid_nigiri", "salmon_nigiri", "pudding wasabi"]
    table = set_up(SPOON, hands, ["", "wasabi spoon#5", ""])
    play(table, "-", "use_spoon -", "pudding")
    return table


def test_the_first_opponent_to_the_left_who_has_the_kind_chooses_which_to_give():
    table = spoon_position()
    move(table, 1, "call_nigiri")
    assert (asked(table), legal_names(table)) == (("give", [0]), {"egg_nigiri", "squid_nigiri"})
    move(table, 0, "egg_nigiri")
    assert forms(table, 1)[-1] == "egg_nigiri_on_wasabi"
    assert "spoon" not in forms(table, 1)
    assert numbered(table, 1) == ["spoon #5"]  # the giver's hand, passed on


def test_a_nearer_opponent_gives_first():
    table = set_up(SPOON, ["pudding", "", "pudding"], ["", "spoon", ""])
    play(table, "-", "use_spoon -", "-")
    move(table, 1, "call_pudding")
    assert asked(table) == ("give", [2])


def test_the_giver_is_asked_even_with_one_choice():
    table = spoon_position()
    move(table, 1, "call_squid_nigiri")
    assert (asked(table), legal_names(table)) == (("give", [0]), {"squid_nigiri"})


@pytest.mark.parametrize("card", ["salmon_nigiri", "pudding"], ids=["only the caller has one", "just played"])
def test_a_miss_is_public_and_costs_the_spoon(card):
    table = spoon_position()
    move(table, 1, f"call_{card}")
    view = table.view(2)
    assert (asked(table)[0], view["discards"]) == ("pick", ["spoon #5"])
    assert view["events"][-2:] == [{"seat": 1, "did": "called", "card": card}, {"seat": 1, "did": "missed"}]


def test_a_spoon_returned_this_turn_cannot_be_called():
    table = set_up(SPOON, ["", "", "pudding"], ["spoon#4", "spoon#6", ""])
    play(table, "use_spoon -", "use_spoon -", "-")
    move(table, 0, "call_pudding")
    move(table, 2, "pudding")
    move(table, 1, "call_spoon")
    assert table.view(0)["discards"] == ["spoon #6"]


def test_a_giver_keeps_a_returned_spoon_and_a_given_spoon_waits():
    table = set_up(SPOON, ["", "spoon#6 pudding", ""], ["spoon#4 spoon#5", "", ""])
    play(table, "use_spoon use_spoon -", "-", "-")
    for card in ("pudding", "spoon"):
        move(table, 0, f"call_{card}")
        move(table, 1, card)
    assert (asked(table)[0], numbered(table, 2)) == ("pick", ["spoon #4", "spoon #5"])
    assert seat_view(table, 0)["laid"][-1]["number"] == 6


def test_a_soup_and_an_uramaki_by_spoon_count_as_played_this_turn():
    menu = menu_with("spoon tea", roll="uramaki", appetizers="tempura sashimi miso_soup")
    table = set_up(menu, ["", "miso_soup uramaki_5", "miso_soup"], ["uramaki_5 spoon spoon", "", ""])
    play(table, "use_spoon use_spoon -", "-", "miso_soup")
    for call, card in (("miso_soup", "miso_soup"), ("uramaki", "uramaki_5")):
        move(table, 0, f"call_{call}")
        move(table, 1, card)
    assert (table.scores(), table.view(0)["discards"].count("miso_soup")) == ([8, 0, 0], 2)


def test_a_menu_plays_one_of_four_cards_from_the_deck_and_is_discarded():
    table = set_up(MENU, ["menu", ""])
    deck = deck_of(table)
    play(table, "menu", "-")
    drawn = table.view(0)["drawn"]
    assert (asked(table), len(drawn), table.view(1)["drawn"]) == (("menu", [0]), 4, [])
    card = min(legal_names(table))
    move(table, 0, card)
    deck[card] -= 1
    assert (forms(table, 0), table.view(1)["discards"], deck_of(table)) == ([card], ["menu #7"], +deck)


def test_a_menu_cannot_play_a_menu():
    offers = 0
    for seed in range(20):
        table = set_up(MENU, ["menu", ""], seed=seed)
        play(table, "menu", "-")
        drawn = table.view(0)["drawn"]
        cards = {card for card in drawn if not card.startswith("menu")}
        assert legal_names(table) == cards
        offers += any(card.startswith("menu") for card in drawn)
    assert offers


def test_a_box_flips_any_earlier_cards_one_at_a_time_and_is_discarded():
    table = set_up(BOX, ["takeout_box", ""], ["sashimi sashimi tempura", ""])
    play(table, "takeout_box", "-")
    assert legal_names(table) == {"flip_sashimi", "flip_tempura", "done"}
    move(table, 0, "flip_sashimi flip_sashimi")
    assert legal_names(table) == {"flip_tempura", "done"}
    move(table, 0, "done")
    assert (forms(table, 0), seat_view(table, 0)["table_points"]) == (["flipped", "flipped", "tempura"], 4)
    assert table.view(1)["discards"] == ["takeout_box #10"]


def test_a_box_with_nothing_to_flip_still_asks():
    table = set_up(BOX, ["takeout_box", ""], round=2, desserts=[["pudding"], []])
    play(table, "takeout_box", "-")
    assert legal_names(table) == {"done"}


def test_a_flipped_dessert_is_no_dessert():
    table = set_up(BOX, ["takeout_box", ""], ["pudding", ""], turn=9)
    play(table, "takeout_box", "-")
    move(table, 0, "flip_pudding done")
    assert (seat_view(table, 0)["desserts"], table.view(0)["out_of_the_deck"]) == ([], [])
    assert seat_view(table, 0)["last_round"]["flipped"] == 2
    assert table.decode(table.observe(0))["desserts"].sum() == 0


def test_a_flipped_wasabi_leaves_its_nigiri_at_face_value():
    table = set_up(BOX, ["takeout_box", ""], ["wasabi squid_nigiri wasabi", ""])
    play(table, "takeout_box", "-")
    move(table, 0, "flip_wasabi_under_squid_nigiri done")
    assert forms(table, 0) == ["flipped", "squid_nigiri", "wasabi"]


def test_a_flipped_nigiri_frees_its_wasabi_for_a_later_one():
    table = set_up(BOX, ["takeout_box", "squid_nigiri"], ["wasabi egg_nigiri egg_nigiri", ""])
    play(table, "takeout_box", "-")
    move(table, 0, "flip_egg_nigiri_on_wasabi done")
    assert forms(table, 0) == ["wasabi", "flipped", "egg_nigiri"]
    assert score_round([seat_view(table, 0)["table"]]) == [seat_view(table, 0)["table_points"]]
    play(table, "squid_nigiri", "-")
    assert forms(table, 0)[-1] == "squid_nigiri_on_wasabi"


def test_a_special_order_must_copy_and_chooses_with_the_pick():
    table = set_up(ORDER, ["special_order", ""], ["tempura sashimi", ""])
    move(table, 0, "special_order")
    assert (asked(table), legal_names(table, 0)) == (("pick", [0, 1]), {"copy_tempura", "copy_sashimi"})
    with pytest.raises(IllegalActionError):
        move(table, 0, "done")
    play(table, "copy_tempura", "-")
    assert (forms(table, 0), seat_view(table, 0)["table_points"]) == (["tempura", "sashimi", "tempura"], 5)


def test_a_special_order_with_no_model_from_this_round_is_discarded():
    table = set_up(ORDER, ["special_order", ""], round=2, desserts=[["pudding"], []])
    play(table, "special_order", "-")
    assert (forms(table, 0), table.view(1)["discards"]) == ([], ["special_order"])


def test_a_copy_of_a_used_wasabi_is_a_free_one():
    table = set_up(ORDER, ["special_order", ""], ["wasabi egg_nigiri", ""])
    play(table, "special_order copy_wasabi", "-")
    assert forms(table, 0) == ["wasabi_under_egg_nigiri", "egg_nigiri_on_wasabi", "wasabi"]


def test_a_copy_of_a_nigiri_does_not_share_its_wasabi():
    table = set_up(ORDER, ["special_order", ""], ["wasabi squid_nigiri", ""])
    move(table, 0, "special_order")
    assert legal_names(table, 0) == {"copy_wasabi", "copy_squid_nigiri"}
    play(table, "copy_squid_nigiri", "-")
    assert seat_view(table, 0)["table_points"] == 12


@pytest.mark.parametrize(("copy", "free"), [("egg_nigiri", 1), ("egg_nigiri_on_wasabi", 0)])
def test_a_copy_of_a_nigiri_may_go_on_a_free_wasabi(copy, free):
    table = set_up(ORDER, ["special_order", ""], ["egg_nigiri wasabi", ""])
    play(table, f"special_order copy_{copy}", "-")
    assert (forms(table, 0)[-1], seat_view(table, 0)["free_wasabi"]) == (copy, free)
    assert score_round([seat_view(table, 0)["table"]]) == [2 if free else 4]


def test_a_copy_of_a_dessert_is_kept_and_stays_out_of_later_decks():
    table = set_up(ORDER, ["special_order", ""], ["pudding", ""], turn=9)
    play(table, "special_order copy_pudding", "-")
    assert seat_view(table, 0)["desserts"] == ["pudding"] * 2
    assert table.view(1)["out_of_the_deck"] == ["pudding", "special_order"]
    finish_round(table)
    assert "special_order" in table.view(1)["out_of_the_deck"]


def test_a_copy_has_its_models_colour():
    table = set_up(menu_with("special_order tea"), ["special_order", "tea"], ["tea sashimi", "temaki temaki"])
    play(table, "special_order copy_sashimi", "tea")
    assert seat_view(table, 0)["table_points"] == 2


def test_a_copied_soup_clashes_and_a_copied_uramaki_races():
    menu = menu_with("special_order tea", roll="uramaki", appetizers="tempura sashimi miso_soup")
    table = set_up(menu, ["special_order", "special_order", "miso_soup"], ["miso_soup", "uramaki_5", ""])
    play(table, "special_order copy_miso_soup", "special_order copy_uramaki_5", "miso_soup")
    assert (forms(table, 0), table.scores()) == (["miso_soup"], [0, 8, 0])
    assert table.view(0)["discards"] == ["miso_soup", "special_order", "special_order", "uramaki_5"]
