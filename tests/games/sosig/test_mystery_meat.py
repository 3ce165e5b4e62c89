import pytest
from games.sosig.scene import Scene

from snackzoo.envs.sosig.pieces import BURN


def sabotaged(card, shape, flavours, heads=1):
    """Seat 1 has built one Sosig, and seat 0 has drawn the card."""
    scene = Scene(meat=[card])
    scene.build(1, shape, flavours, heads)
    scene.spin(0)
    if scene.view["sabotage"]:
        scene.choose(victim=1)
    return scene


def test_a_whole_spinner_draws_one_and_a_bonus_scores_its_points():
    scene = Scene(meat=[2, 2])
    scene.spin(0)
    assert (scene.lines("bonus"), scene.view["extra_points"]) == ([2, 0], [2, 0])


def test_half_a_spinner_against_a_plain_side_draws_nothing():
    scene = Scene(meat=[2])
    scene.lay(0, "pastry head S", 0, 0, "N")
    scene.lay(0, "pastry head S", 0, -1, "E")
    assert scene.lines("bonus") == [0, 0]


@pytest.mark.parametrize(("cards", "drawn"), [(4, 2), (1, 1), (0, 0)])
def test_two_spinners_draw_two_while_the_stack_lasts(cards, drawn):
    scene = Scene(meat=[1] * cards)
    scene.lay(0, "pastry head S", 0, 0, "N")
    scene.lay(0, "pastry head", 1, 0, "N")
    scene.lay(0, "pastry head S", 1, -1, "E")
    scene.lay(0, "pastry bend SW", 0, -1, "SW")
    assert (scene.lines("bonus"), scene.table.seat) == ([drawn, 0], 1)


@pytest.mark.parametrize("symbol", [False, True])
def test_an_order_draws_one_only_if_it_bears_the_symbol(symbol):
    scene = Scene(orders=[("L", 1, symbol)], meat=[2, 2])
    scene.build(0, "L")
    assert scene.lines("bonus") == [2 * symbol, 0]


def test_each_is_resolved_before_the_next_is_drawn_and_before_the_game_ends():
    scene = Scene(orders=[(2, 1, True), (7, 6)], meat=["chomp"] * 3)
    scene.build(1, "S", "meaty", heads=0)
    scene.lay(0, "pastry head", 0, 0, "N")
    scene.lay(0, "pastry head", 1, 0, "E")
    scene.lay(0, "pastry head S", 1, 1, "E")
    scene.fill("heads", [])
    scene.lay(0, "pastry head W", 0, 1, "S")
    for left in (2, 1):
        assert (scene.table.seat, scene.view["stacks"]["mystery_meat"]) == (0, left)
        scene.choose(victim=1)
        scene.choose()
    assert scene.table.done and scene.view["areas"][1][0]["chomped"] == "NS"


def test_only_opponents_with_a_target_can_be_chosen_and_one_must_be():
    scene = Scene(4, meat=["chomp"])
    for seat, flavour in ((0, "meaty"), (2, "pastry"), (3, "spicy")):
        scene.build(seat, "", flavour, heads=1)
    scene.lay(1, "meaty head S", 0, 0, "N")
    scene.lay(1, "meaty head S", 0, -1, "S")
    assert scene.moves("victim") == [(0,), (3,)]
    assert [scene.table.action_name(action) for action in scene.table.legal_actions()] == [
        "victim_2",
        "victim_3",
    ]


def test_a_chomp_closes_an_unjoined_side_and_takes_up_no_cell():
    scene = sabotaged("chomp", "S", "meaty")
    assert scene.moves("x", "y", "side") == [(0, 1, "N")]
    scene.choose()
    assert [(card["open"], card["spinner"]) for card in scene.view["areas"][1]] == [("N", ""), ("S", "")]
    scene.hold(1, "meaty head")
    assert [sides for x, y, sides in scene.moves("x", "y", "open") if y == 2] == ["E", "N", "W"]
    assert scene.lines("unfinished") == [0, -2]


def test_a_chomped_sosig_can_grow_and_be_hit_again_but_never_be_complete():
    scene = sabotaged("chomp", "S", "meaty", heads=0)
    scene.choose(side="S")
    scene.lay(1, "meaty head", 0, 1, "S")
    assert scene.view["sosigs"][1] == [{"number": 0, "length": 2, "heads": 1, "spoilt": True, "order": None}]
    scene.fill("mystery_meat", [BURN])
    scene.lay(0, "pastry straight E", 0, 1, "NS", spinner="E")
    scene.lay(0, "pastry head S", 1, 1, "E")
    scene.choose(victim=1)
    assert scene.moves("x", "y") == [(0, 0)]


@pytest.mark.parametrize(
    ("card", "shape", "flavours", "heads"),
    [
        ("chomp", "S", "meaty pastry", 1),
        ("burn", "S", "meaty pastry", 1),
        ("burn", "", "meaty", 1),
        ("burn", "S", "meaty", 2),
        ("chomp", "S", "meaty", 2),
        ("chomp", "RRRR", "meaty", 0),
    ],
)
def test_with_no_target_the_card_is_discarded(card, shape, flavours, heads):
    view = sabotaged(card, shape, flavours, heads).view
    assert (view["phase"], view["turn"], view["stacks"]["mystery_meat"]) == ("take", 1, 0)


@pytest.mark.parametrize("shape", ["S", "SL", "RRRR"])
def test_single_cards_headless_sosigs_and_rings_can_be_burnt(shape):
    assert len(sabotaged("burn", shape, "meaty", heads=0).moves("x", "y")) == len(shape)


def test_a_burnt_card_has_no_flavour_and_no_point():
    scene = sabotaged("burn", "SS", "spicy spicy meaty")
    assert (scene.lines("cards")[1], scene.lines("spicy")[1]) == (3, 2)
    scene.choose(y=1)
    assert (scene.lines("cards")[1], scene.lines("spicy")[1]) == (2, 0)
    scene = sabotaged("burn", "S", "saucy")
    scene.choose()
    scene.lay(1, "saucy straight", 0, 2, "NS")
    assert scene.table.seat == 0


def test_a_burnt_card_keeps_its_shape_its_spinner_and_its_length_and_burns_once():
    scene = Scene(orders=[("L", 3)], meat=["burn", "burn"])
    scene.build(1, "", heads=1)
    scene.lay(1, "meaty bend S", 0, 1, "SW")
    scene.spin(0)
    scene.choose(victim=1)
    scene.choose()
    scene.lay(0, "pastry straight E", 0, 1, "NS", spinner="E")
    scene.lay(0, "pastry head S", 1, 1, "E")
    assert (scene.view["phase"], scene.view["stacks"]["mystery_meat"]) == ("take", 0)
    scene.fill("mystery_meat", [2])
    scene.lay(1, "pastry head", -1, 1, "E")
    scene.lay(1, "pastry head S", 0, 2, "N")
    assert (scene.lines("orders"), scene.lines("bonus")) == ([0, 3], [0, 2])
