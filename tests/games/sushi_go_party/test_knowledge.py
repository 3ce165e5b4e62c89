"""What a seat sees, what `resample` keeps, and how the observation encodes it."""

from collections import Counter

import pytest
from games.random_play import random_moves
from games.sushi_go_party.support import (
    GAME,
    check_invariants,
    finish_round,
    menu_with,
    move,
    play,
    seat_view,
    set_up,
)

from snackzoo.envs.sushi_go_party import score_round
from snackzoo.envs.sushi_go_party.cards import CARD_NAMES
from snackzoo.envs.sushi_go_party.view import slot_labels
from snackzoo.envs.tables import new_table

SPOON = menu_with("spoon chopsticks")


def redrawn_hands(table, seat, holder, times=40):
    hands = []
    for seed in range(times):
        other = table.resample(seat, seed)
        check_invariants(other)
        assert other.view(seat) == table.view(seat)
        hands.append(tuple(seat_view(other, holder)["hand"]))
    return hands


def test_a_seat_remembers_the_hands_that_it_passed_on_and_no_others():
    table = new_table(GAME, 4, 3)
    for seat in range(4):
        table.step(table.legal_actions(seat)[0], seat)
    assert [player["hidden"] for player in table.view(0)["players"]] == [0, 0, 8, 8]
    assert set(redrawn_hands(table, 0, 1)) == {tuple(table.view(1)["hand"])}
    assert len(set(redrawn_hands(table, 0, 2))) > 30


def test_declarations_picks_and_copies_are_secret():
    table = set_up(menu_with("chopsticks special_order"), ["", "special_order"], ["", "chopsticks"])
    before = table.view(0), table.observe(0).tolist()
    for name in ("use_chopsticks", "special_order", "copy_chopsticks"):
        move(table, 1, name)
        assert (table.view(0), table.observe(0).tolist()) == before
    assert "special_order" not in table.view(1)["hand"]
    assert table.resample(0, 0).acting_seats == [0, 1]


def test_a_returned_utensil_stays_in_an_unseen_hand():
    table = set_up(SPOON, ["", "", "", ""], ["", "", "chopsticks#2", ""])
    play(table, "-", "-", "use_chopsticks -", "-")
    table.step(table.legal_actions()[0])
    assert table.view(0)["players"][3]["hidden"] == 6
    assert table.view(0)["players"][3]["numbered"] == ["chopsticks #2"]
    assert all("chopsticks" in hand for hand in redrawn_hands(table, 0, 3))


def spoon_call():
    """Seat 0 calls nigiri. It has seen the hand of seat 1, but not those of seats 2 and 3."""
    hands = ["pudding pudding", "pudding", "pudding", "pudding squid_nigiri"]
    table = set_up(SPOON, hands, ["spoon", "", "", ""])
    play(table, "use_spoon pudding", "pudding", "pudding", "pudding")
    move(table, 0, "call_nigiri")
    return table


def has_nigiri(hand):
    return any(card.endswith("nigiri") for card in hand)


def test_a_giver_holds_what_was_called_and_those_passed_over_do_not():
    table = spoon_call()
    assert not any(map(has_nigiri, redrawn_hands(table, 0, 2)))
    givers = redrawn_hands(table, 0, 3)
    assert all(map(has_nigiri, givers))
    assert not all("squid_nigiri" in hand for hand in givers)


def test_an_absence_travels_with_the_hand_and_is_observed():
    table = spoon_call()
    move(table, 3, "squid_nigiri")
    assert table.view(0)["players"][3]["lacks"] == ["egg_nigiri", "salmon_nigiri", "squid_nigiri"]
    assert not any(map(has_nigiri, redrawn_hands(table, 0, 3)))
    assert table.decode(table.observe(0))["hand"][3, :4].tolist() == [-1, -1, -1, 0]
    finish_round(table)
    assert not any(player["lacks"] for player in table.view(0)["players"])


def test_a_menus_draw_is_kept_for_its_player_and_redrawn_for_the_others():
    table = set_up(menu_with("menu tea"), ["menu", ""])
    play(table, "menu", "-")
    draws = [{tuple(table.resample(seat, seed).view(None)["drawn"]) for seed in range(10)} for seat in (0, 1)]
    assert draws[0] == {tuple(table.view(0)["drawn"])}
    assert len(draws[1]) > 5
    assert table.decode(table.observe(0))["choices"].sum() == 4


def test_the_number_of_desserts_added_is_kept_but_not_which_fruit():
    table, piles = new_table(GAME, 4, 0, menu="master_menu"), set()
    for seed in range(20):
        other = table.resample(0, seed)
        check_invariants(other)
        piles.add(other.state["pile"].tobytes())
    assert len(piles) > 10


@pytest.mark.parametrize("specials", ["spoon special_order", "chopsticks menu", "takeout_box wasabi"])
def test_the_observation_agrees_with_the_view(specials):
    table = new_table(GAME, 5, 1, menu=menu_with(specials, "maki", "eel miso_soup onigiri", "fruit"))
    labels = slot_labels(table.state)
    for _ in random_moves(table, 1):
        view, seen = table.view(2), table.decode(table.observe(2))
        assert {label: n for label, n in zip(labels, seen["unseen"], strict=True) if n} == view["unseen"]
        for place in range(5):
            player = view["players"][(2 + place) % 5]
            for block in ("hand", "table"):
                cards = [
                    label.split()[0]
                    for label, n in zip(labels, seen[block][place], strict=True)
                    for _ in range(n)
                ]
                assert Counter(cards) == Counter(card for card in player[block] if card != "flipped")
            for block in ("free_wasabi", "roll", "table_points"):
                assert seen[block][place] == player[block]


@pytest.mark.parametrize("preset", ["my_first_meal", "master_menu", "points_platter", "cutthroat_combo"])
def test_a_gain_is_what_the_card_would_add(preset):
    checked, table = 0, new_table(GAME, 4, 2, menu=preset)
    for _ in random_moves(table, 2):
        view = table.view(0)
        tables = [player["table"] for player in view["players"]]
        # The helper leaves out a roll that nobody holds, and a gain leaves out effects on tea and soy sauce.
        if (
            table.seat != 0
            or view["phase"] != "pick"
            or not any(player["roll"] for player in view["players"])
        ):
            continue
        prize, gains = [*view["uramaki_prizes"], 0][0], table.decode(table.observe(0))["gain"]
        for card in set(view["hand"]) & set(CARD_NAMES[:21] + CARD_NAMES[27:29]):
            if {"tea", "soy_sauce"} & set(tables[0]) or (
                "uramaki" in card and view["players"][0]["roll"] > 4
            ):
                continue
            after = score_round([[*tables[0], card], *tables[1:]], prize)[0]
            assert gains[CARD_NAMES.index(card)] == after - score_round(tables, prize)[0]
            checked += 1
    assert checked > 10
