import pytest
from games.sosig.scene import Scene


@pytest.mark.parametrize(
    ("shape", "heads", "cards", "unfinished"),
    [("", 1, 0, 0), ("S", 0, 0, 0), ("SSS", 0, 0, 0), ("SS", 1, 3, -2), ("", 2, 2, 0), ("SL", 2, 4, 0)],
)
def test_cards_score_one_each_unless_single_or_headless_and_one_head_costs_two(
    shape, heads, cards, unfinished
):
    scene = Scene()
    scene.build(0, shape, heads=heads)
    assert (scene.lines("cards"), scene.lines("unfinished")) == ([cards, 0], [unfinished, 0])


@pytest.mark.parametrize(
    ("flavours", "heads", "per_card", "per_sosig"),
    [
        ("spicy meaty meaty meaty", 2, 0, 0),
        ("spicy meaty meaty spicy", 2, 2, 1),
        ("spicy spicy spicy", 1, 3, 1),
        ("spicy spicy", 0, 0, 0),
    ],
)
def test_two_or_more_spicy_cards_in_a_sosig_score_more(flavours, heads, per_card, per_sosig):
    for reading, points in (("per_card", per_card), ("per_sosig", per_sosig)):
        scene = Scene(spicy=reading)
        scene.build(0, "SS", flavours, heads)
        assert scene.lines("spicy") == [points, 0]


def test_spicy_cards_in_different_sosigs_are_no_pair():
    scene = Scene()
    for x in (0, 1):
        scene.build(0, "", "spicy meaty", x=x)
    assert scene.lines("spicy") == [0, 0]


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ([3, 2, 1, 0], [4, 2, 0, 0]),
        ([1, 3, 1, 0], [2, 4, 2, 0]),
        ([2, 1, 2, 1], [4, 0, 4, 0]),
        ([0, 0, 1, 0], [0, 0, 4, 0]),
        ([0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_the_most_meaty_cards_score_four_and_the_second_most_two(cards, points):
    scene = Scene(4)
    for seat, meaty in enumerate(cards):
        scene.build(seat, "SS", " ".join(["meaty"] * meaty + ["pastry"] * (3 - meaty)), heads=1)
    assert scene.lines("meaty") == points


def test_discarded_meaty_cards_do_not_count():
    scene = Scene()
    scene.build(0, "SS", "meaty", heads=0)
    scene.build(1, "", "meaty", heads=1)
    assert scene.lines("meaty") == [0, 0]


@pytest.mark.parametrize(
    ("award", "measure"),
    [
        ("longest", 6),
        ("sosigs", 2),
        ("flavours", 3),
        ("bends", 2),
        ("straights", 3),
        ("meaty", 4),
        ("pastry", 2),
        ("saucy", 1),
        ("spicy", 2),
    ],
)
def test_each_award_is_measured_on_complete_sosigs_alone(award, measure):
    scene = Scene(award=award)
    scene.build(0, "SSLR", "meaty meaty meaty pastry pastry saucy")
    scene.build(0, "S", "meaty spicy spicy", x=1)
    scene.build(0, "SRLSSS", "meaty pastry saucy spicy meaty pastry saucy", heads=1, x=2)
    assert scene.view["award_progress"] == [measure, 0]


@pytest.mark.parametrize(
    ("lengths", "points"), [([6, 5, 4], [4, 0, -2]), ([5, 5, 2], [4, 4, -2]), ([4, 3, 2], [-2, -2, -2])]
)
def test_the_award_costs_those_below_its_minimum_and_pays_the_best_who_reach_it(lengths, points):
    scene = Scene(3, award="longest")
    for seat, length in enumerate(lengths):
        scene.build(seat, "S" * (length - 2))
    assert scene.lines("award") == points


def test_the_lines_add_up_and_a_tie_is_a_shared_win():
    scene = Scene(3, orders=[(5, 4), (5, 4)])
    scene.build(0, "SSS", "spicy spicy meaty pastry pastry")
    scene.build(1, "SLS", "meaty spicy spicy saucy pastry")
    scene.fill("heads", [])
    scene.build(2, "", heads=1)
    lines = {"cards": 5, "spicy": 2, "meaty": 4, "unfinished": 0, "orders": 4, "bonus": 0, "award": 4}
    assert scene.view["score_lines"][0] == lines
    assert (scene.table.scores(), scene.table.winners()) == ([19, 19, -2], [0, 1])
