"""Set-up, taking, placing, extra turns and the end, a sentence of the rules at a time."""

from collections import Counter

import pytest
from games.sosig.scene import Scene

from snackzoo.envs.tables import new_table
from snackzoo.support.errors import IllegalActionError, InputError


def act(table, name):
    table.step(table.action_id(name))


def test_set_up_shows_a_head_two_bodies_two_orders_and_an_award():
    table = new_table("sosig", 3, seed=0)
    view = table.view(0)
    assert [card["shape"] == "head" for card in view["market"]] == [True, False, False]
    assert all(view["orders"]) and len(view["orders"]) == 2
    assert view["stacks"] == {"heads": 23, "bodies": 38, "orders": 13, "mystery_meat": 12}
    assert (table.seat, view["areas"], view["held"], table.scores()) == (0, [[], [], []], None, [0, 0, 0])


def test_each_of_the_nine_awards_can_be_dealt():
    assert len({new_table("sosig", 2, seed=seed).view(0)["award"] for seed in range(80)}) == 9


@pytest.mark.parametrize("players", [1, 5])
def test_sosig_is_for_two_to_four(players):
    with pytest.raises(InputError, match="from 2 to 4"):
        new_table("sosig", players, seed=0)


@pytest.mark.parametrize(("option", "allowed"), [("claim", "on_completion"), ("spicy", "per_sosig")])
def test_an_unknown_reading_is_refused(option, allowed):
    with pytest.raises(InputError, match=allowed):
        new_table("sosig", seed=0, **{option: "other"})


@pytest.mark.parametrize(("slot", "name"), [(0, "take_head"), (1, "take_body_0"), (2, "take_body_1")])
def test_a_face_up_card_is_replaced_at_once_from_its_own_stack(slot, name):
    table, stack = new_table("sosig", 2, seed=1), "bodies" if slot else "heads"
    before = table.view(1)
    act(table, name)
    after = table.view(1)
    assert after["held"] == before["market"][slot]
    before["unseen"][stack].remove(after["market"][slot])
    assert after["unseen"] == before["unseen"]


@pytest.mark.parametrize(("stack", "name"), [("heads", "draw_head"), ("bodies", "draw_body")])
def test_a_blind_draw_leaves_the_market_alone_and_is_shown_to_all(stack, name):
    table = new_table("sosig", 2, seed=1)
    before = table.view(1)
    act(table, name)
    after = table.view(1)
    before["unseen"][stack].remove(after["held"])
    assert (after["market"], after["unseen"]) == (before["market"], before["unseen"])


def test_a_stack_has_one_order_whatever_is_drawn_from_the_others():
    def heads_drawn(takes):
        table, heads = new_table("sosig", 4, seed=5), []
        for take in takes:
            act(table, take)
            heads += [table.view(0)["held"]] * (take == "draw_head")
            table.step(table.legal_actions()[0])
        return heads

    assert heads_drawn(["draw_head"] * 2) == heads_drawn(["draw_body", "draw_head"] * 2)


def test_resampling_makes_every_face_down_card_as_likely_to_come_next():
    table, drawn = new_table("sosig", 2, seed=2), Counter()
    for seed in range(920):
        other = table.resample(0, seed)
        act(other, "draw_head")
        drawn[int(other.state["held"])] += 1
    stack = Counter(table.state["heads"]["cards"][:23].tolist())
    assert all(0.6 < drawn[face] / (40 * copies) < 1.4 for face, copies in stack.items())


@pytest.mark.parametrize(
    ("card", "ways"),
    [
        ("meaty head", ["E", "N", "S", "W"]),
        ("meaty bend", ["ES", "NE", "NW", "SW"]),
        ("meaty straight", ["EW", "NS"]),
        ("meaty straight E", ["EW", "EW", "NS", "NS"]),
        ("meaty straight EW", ["EW", "NS"]),
    ],
)
def test_the_first_card_goes_on_the_origin_turned_any_way(card, ways):
    scene = Scene()
    scene.hold(0, card)
    assert scene.moves("x", "y", "open") == [(0, 0, sides) for sides in ways]


def test_a_card_is_turned_but_never_flipped():
    scene = Scene()
    scene.hold(0, "meaty bend S")
    assert scene.moves("open", "spinner") == [("ES", "W"), ("NE", "S"), ("NW", "E"), ("SW", "N")]


def test_a_later_card_joins_an_open_side_or_lies_closed_against_a_closed_one():
    scene = Scene()
    scene.lay(0, "meaty head", 0, 0, "N")
    scene.hold(0, "meaty straight")
    assert scene.moves("x", "y", "open") == [(-1, 0, "NS"), (0, -1, "EW"), (0, 1, "NS"), (1, 0, "NS")]


def test_an_open_side_may_not_be_blocked():
    scene = Scene()
    scene.build(0, "", heads=1)
    scene.build(0, "S", heads=1, x=1)
    scene.hold(0, "meaty bend")
    assert [sides for x, y, sides in scene.moves("x", "y", "open") if (x, y) == (0, 1)] == ["SW"]
    with pytest.raises(IllegalActionError):
        act(scene.table, "join_1_1")


def test_one_card_can_join_two_sosigs():
    scene = Scene()
    scene.build(0, "R", heads=1)
    scene.build(0, "", heads=1, x=1)
    scene.lay(0, "meaty bend", 1, 1, "SW")
    assert [(sosig["length"], sosig["heads"]) for sosig in scene.view["sosigs"][0]] == [(4, 2)]


def test_a_ring_of_bodies_is_legal():
    scene = Scene()
    scene.build(0, "RRRR", heads=0)
    assert scene.view["sosigs"][0] == [{"number": 0, "length": 4, "heads": 0, "spoilt": True, "order": None}]


@pytest.mark.parametrize(
    ("flavours", "next_seat"),
    [("saucy saucy", 0), ("saucy meaty", 1), ("meaty saucy", 1), ("spicy spicy", 1)],
)
def test_a_saucy_card_that_joins_a_saucy_card_gives_another_turn(flavours, next_seat):
    scene = Scene()
    scene.build(0, "S", flavours, heads=1)
    assert scene.table.seat == next_seat


def test_saucy_cards_that_only_touch_give_no_turn():
    scene = Scene()
    scene.build(0, "", "saucy", heads=1)
    scene.build(0, "", "saucy", heads=1, x=1)
    assert scene.table.seat == 1


def test_joining_two_saucy_cards_gives_one_turn():
    scene = Scene()
    scene.build(0, "R", "saucy", heads=1)
    scene.build(0, "", "saucy", heads=1, x=1)
    scene.lay(0, "saucy bend", 1, 1, "SW")
    assert scene.table.seat == 0
    act(scene.table, "draw_head")
    scene.choose(length=1)
    assert scene.table.seat == 1


@pytest.mark.parametrize(
    ("take", "turns"), [("take_head", 23), ("draw_head", 23), ("take_body_1", 38), ("draw_body", 38)]
)
def test_the_game_ends_after_the_turn_that_empties_a_stack(take, turns):
    table = new_table("sosig", 4, seed=0)
    while not table.done:
        table.step(table.action_id(take) if table.view(0)["phase"] == "take" else table.legal_actions()[0])
    assert sum(map(len, table.view(0)["areas"])) == turns


def test_an_extra_turn_is_lost_at_the_end():
    scene = Scene()
    scene.build(0, "", "saucy", heads=1)
    scene.fill("bodies", [])
    scene.lay(0, "saucy straight", 0, 1, "NS")
    assert scene.table.done
