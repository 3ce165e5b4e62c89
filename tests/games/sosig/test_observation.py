"""The look-ahead blocks of an observation tell the truth."""

import random

import numpy as np
import pytest
from games.sosig.scene import Scene
from games.sosig.support import BUSY_DECK, lively_action

from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.envs.sosig.outlook import TAKE_JOINS, YES, Outcome, Summary
from snackzoo.envs.tables import new_table


def blocks(table, seat=None):
    return table.decode(table.observe(table.seat if seat is None else seat))


def positions(phase, **options):
    for seed in range(2):
        table, rng = new_table("sosig", 3, seed=seed, **options), random.Random(seed)
        while not table.done:
            if table.view(0)["phase"] == phase:
                yield table
            table.step(lively_action(table, rng))


@pytest.mark.parametrize("deck", ["house", BUSY_DECK])
def test_each_join_leads_to_what_its_row_says(deck):
    for table in positions("place", deck=deck, claim="on_completion"):
        seat, before, moves = table.seat, table.view(0), legal_moves(table)
        for action, row in enumerate(
            blocks(table)["joins"].reshape(-1, len(Outcome)), table.action_id("join_0_0")
        ):
            assert row[Outcome.LEGAL] == YES * (action in moves)
            if action in moves:
                other = table.clone()
                other.step(action)
                after = other.view(0)
                gain = {
                    line: points - before["score_lines"][seat][line]
                    for line, points in after["score_lines"][seat].items()
                }
                assert row[Outcome.POINTS] == gain["cards"] + gain["spicy"] + gain["unfinished"]
                assert row[Outcome.ORDER_POINTS] == gain["orders"]
                assert row[Outcome.MEATY_GAIN] == after["meaty_cards"][seat] - before["meaty_cards"][seat]
                assert row[Outcome.EXTRA_TURN] == YES * moves[action]["extra_turn"]
                assert row[Outcome.COMPLETES] == YES * (moves[action]["heads"] == 2)
                if row[Outcome.COMPLETES]:
                    assert (
                        row[Outcome.AWARD_GAIN]
                        == after["award_progress"][seat] - before["award_progress"][seat]
                    )


def test_each_market_card_shows_the_best_of_what_taking_it_offers():
    for table in positions("take"):
        for slot, row in enumerate(blocks(table)["takes"]):
            other = table.clone()
            other.step(slot)
            then = blocks(other)
            best = then["joins"][:TAKE_JOINS].max(axis=(0, 1))
            best[Outcome.MYSTERY_MEAT] = max(best[Outcome.MYSTERY_MEAT], YES * then["spots"][0, :, 1].max())
            assert np.array_equal(row, best)


def test_ends_come_alive_then_headed_then_longest_and_show_how_near_an_order_is():
    scene = Scene(orders=[("SLS", 3)])
    scene.build(0, "SL", heads=1)
    scene.build(0, "SSS", heads=0, x=1)
    scene.build(0, "SSS", heads=1, x=2)
    ends = blocks(scene.table, 0)["ends"]
    assert ends[:, Summary.LENGTH].tolist() == [4, 3, 3, 3, 0, 0]
    assert ends[:, Summary.HEADED].tolist() == [YES, YES, 0, 0, 0, 0]
    assert ends[:, Summary.NEAR_ORDER].tolist() == [0, 3, 0, 0, 0, 0]


def test_a_join_that_points_at_another_ends_cell_is_crowded():
    scene = Scene()
    scene.build(0, "S", heads=1)
    scene.build(0, "S", heads=1, x=1)
    scene.hold(0, "meaty bend")
    assert blocks(scene.table)["joins"][:2, :, Outcome.CROWDED].tolist() == [[0, YES], [YES, 0]]


def test_bodies_to_burn_come_by_the_points_that_they_cost():
    scene = Scene(meat=["burn"])
    scene.build(1, "SSS", "spicy saucy meaty spicy", heads=1)
    scene.spin(0)
    scene.choose(victim=1)
    assert [move["y"] for move in legal_moves(scene.table).values()] == [3, 2, 1]
    assert blocks(scene.table)["target_harm"].tolist() == [[3, 0], [1, 2], [1, 0], [0, 0]]
