from collections import Counter

from games.sushi_go.support import legal_names, play, play_turn, set_up

from snackzoo.envs.tables import new_table

DUMMY = {"dummy": True}


def test_control_alternates_across_rounds_and_the_controller_draws_a_card():
    table = new_table("sushi_go", 2, seed=0, **DUMMY)
    for turn in range(27):
        controller, left = turn % 2, 9 - turn % 9
        assert table.view(0)["controller"] == controller
        assert len(table.view(controller)["hand"]) == left + 1
        assert len(table.view(1 - controller)["hand"]) == left
        assert table.view(0)["players"][2]["hidden"] == left - 1
        play_turn(table)
    assert table.done
    assert len(table.scores()) == len(table.rewards()) == 2


def test_the_controller_picks_for_themselves_and_then_for_the_dummy():
    table = set_up(["wasabi wasabi", "pudding squid_nigiri maki_1"], ["", "", "wasabi"], DUMMY)
    play(table, "wasabi", "pudding")
    assert table.acting_seats == [1]
    assert table.decode(table.observe(1))["picking_for_dummy"] == 1
    play(table, "", "squid_nigiri")
    _, controller, dummy = table.view(0)["players"]
    assert controller["last_played"] == ["pudding"]
    assert dummy["on_wasabi"] == ["squid_nigiri"]


def test_only_the_controller_sees_the_card_drawn():
    table = new_table("sushi_go", 2, seed=0, **DUMMY)
    play_turn(table)
    remembered = table.view(0)["players"][1]
    assert (table.view(0)["drawn"], remembered["hidden"]) == (None, 1)
    assert Counter(table.view(1)["hand"]) == Counter([*remembered["hand"], table.view(1)["drawn"]])
    assert len({table.resample(0, seed).view(1)["drawn"] for seed in range(20)}) > 3
    assert {table.resample(1, seed).view(1)["drawn"] for seed in range(20)} == {table.view(1)["drawn"]}


def test_the_controller_needs_three_cards_for_chopsticks():
    two_cards = set_up(["pudding wasabi", "maki_1"], ["chopsticks", "", ""], DUMMY)
    assert legal_names(two_cards, 0) == {"pudding", "wasabi"}


def test_chopsticks_return_after_the_dummys_pick():
    table = set_up(["wasabi wasabi", "pudding squid_nigiri maki_1"], ["", "chopsticks", ""], DUMMY)
    play(table, "wasabi", "use_chopsticks pudding squid_nigiri")
    assert legal_names(table, 1) == {"maki_1"}
    play(table, "", "maki_1")
    assert table.view(1)["players"][0]["hand"] == ["chopsticks"]


def test_the_dummy_never_uses_chopsticks():
    table = set_up(["wasabi wasabi", "pudding squid_nigiri maki_1"], ["", "", "chopsticks"], DUMMY)
    play(table, "", "pudding")
    assert legal_names(table, 1) == {"squid_nigiri", "maki_1"}


def test_the_dummy_competes_for_every_prize_but_cannot_win():
    tables = [
        "soy_sauce maki_1 wasabi " + "dumpling " * 5,
        "tempura " * 8,
        "maki_3 squid_nigiri chopsticks pudding pudding sashimi sashimi sashimi",
    ]
    options = {"dummy": True, "soy_sauce": True}
    table = set_up(["wasabi dumpling", "tempura"], tables, options, round=3, puddings=[1, 0, 0])
    play(table, "wasabi dumpling", "tempura")
    assert table.scores() == [15 + 3, 20 - 6]
    assert table.winners() == [0]
