import itertools

import pytest
from games.sosig.scene import Scene


def claims(scene, seat=0):
    return [sosig["order"] and sosig["order"]["points"] for sosig in scene.view["sosigs"][seat]]


@pytest.mark.parametrize(
    ("shape", "heads", "points"), [("SS", 2, 3), ("S", 2, 0), ("SSS", 2, 0), ("SSS", 1, 0)]
)
def test_a_length_order_wants_a_complete_sosig_of_exactly_that_many_cards(shape, heads, points):
    scene = Scene(orders=[(4, 3)])
    scene.build(0, shape, heads=heads)
    assert scene.view["extra_points"] == [points, 0]


@pytest.mark.parametrize(
    ("order", "meeting"),
    [
        ("L", {"L", "R"}),
        ("SL", {"SL", "SR", "LS", "RS"}),
        ("LL", {"LL", "RR"}),
        ("LR", {"LR", "RL"}),
        ("LSL", {"LSL", "RSR"}),
        ("LLS", {"LLS", "RRS", "SLL", "SRR"}),
    ],
)
def test_a_shape_is_met_from_either_head_as_it_is_or_mirrored(order, meeting):
    met = set()
    for shape in {"".join(letters) for letters in itertools.product("SLR", repeat=len(order))} - {
        "LLL",
        "RRR",
    }:
        scene = Scene(orders=[(order, 1)])
        scene.build(0, shape)
        met |= {shape} if claims(scene) == [1] else set()
    assert met == meeting


@pytest.mark.parametrize(
    ("shape", "points"), [("SLSRSL", 1), ("SLSRSR", None), ("SLSRSLS", None), ("SLSRS", None)]
)
def test_a_shape_wants_exactly_its_bodies_even_at_the_longest(shape, points):
    scene = Scene(orders=[("SLSRSL", 1)])
    scene.build(0, shape)
    assert claims(scene) == [points]


def test_a_claimed_order_is_replaced_in_its_place_while_the_stack_lasts():
    scene = Scene(orders=[(7, 6), (3, 2), (4, 3)])
    scene.build(0, "S")
    assert [order["length"] for order in scene.view["orders"]] == [7, 4]
    scene.build(1, "SS")
    assert scene.view["orders"][1] is None


def test_one_sosig_claims_one_order_ever():
    scene = Scene(orders=[(3, 2), (3, 2), (3, 2)])
    scene.build(0, "S")
    scene.build(0, "", heads=1, x=1)
    assert scene.lines("orders") == [2, 0]


@pytest.mark.parametrize(
    ("orders", "left"),
    [([("S", 1), (3, 2)], 0), ([(3, 2), ("S", 2)], 0), ([("S", 2), (3, 2)], 1), ([(3, 2), (3, 2)], 1)],
)
def test_of_two_orders_it_takes_the_richer_then_the_shape_then_the_first(orders, left):
    scene = Scene(orders=orders)
    scene.build(0, "S")
    assert [slot for slot, order in enumerate(scene.view["orders"]) if order] == [left]


def test_the_sosig_completed_first_claims_first_and_claims_can_chain():
    scene = Scene(orders=[(2, 1), (7, 6), (3, 2)])
    scene.build(0, "S", heads=1)
    scene.build(0, "S", x=1)
    scene.lay(0, "pastry head", 0, 2, "S")
    scene.build(0, "", x=2)
    assert claims(scene) == [None, 2, 1]


@pytest.mark.parametrize(("claim", "points"), [("any_turn", 2), ("on_completion", 0)])
def test_an_old_sosig_claims_in_its_owners_next_turn_unless_the_reading_is_strict(claim, points):
    scene = Scene(orders=[(2, 1), (7, 6), (3, 2)], claim=claim)
    scene.build(0, "S")
    scene.build(1, "")
    assert scene.lines("orders") == [0, 1]
    scene.build(0, "", heads=1, x=1)
    assert scene.lines("orders") == [points, 1]
