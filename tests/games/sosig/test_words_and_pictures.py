"""What a person is shown: the table in text, the choices, and what happened."""

import random
import re

from games.sosig.scene import Scene
from games.sosig.support import BUSY_DECK, lively_action

import snackzoo
from snackzoo.envs.sosig.game import GAME
from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.envs.sosig.text import draw_area
from snackzoo.envs.tables import new_table


def offer(table):
    return GAME.offer(table.state, table.seat, table.legal_actions())


def test_an_area_is_drawn_north_up_with_its_openings_spinners_and_damage():
    scene = Scene(meat=["chomp"])
    scene.lay(1, "meaty head S", 0, 0, "N")
    scene.lay(1, "spicy bend", 0, 1, "ES")
    scene.spin(0)
    scene.choose()
    scene.choose()
    assert draw_area(scene.view["areas"][1], {(1, 0): "7"}) == [
        "    ┌───┐",
        "  1 │spiX",
        "    └─║─┘",
        "    ┌─║─┐",
        "  0 │MEA│  7",
        "    └─@─┘",
        "      0    1",
    ]
    assert "│spiX" in scene.table.to_text(0)


def test_a_placement_is_shown_by_its_number_in_its_cell_and_by_the_card_as_turned():
    scene = Scene(orders=[(2, 1)])
    scene.lay(0, "meaty head", 0, 0, "N")
    scene.hold(0, "spicy head")
    choices, picture = offer(scene.table)
    assert choices[0].text == "(0, 1) open S: completes a Sosig of 2, meets length 2 for 1 point"
    assert "  1        1\n" in picture
    assert "  0  8-10│MEA│ 2-4\n" in picture
    gallery = picture.partition("turned:\n")[2].splitlines()
    assert [line[:5].rstrip() for line in gallery] == ["  1", "┌───┐", "│SPI│", "└─║─┘"]


def test_every_decision_is_offered_whole_and_every_step_is_reported():
    table, rng = new_table("sosig", 3, seed=1, deck=BUSY_DECK), random.Random(1)
    while not table.done:
        before, (choices, picture) = table.view(0), offer(table)
        assert [choice.action for choice in choices] == table.legal_actions()
        if before["phase"] in ("place", "target"):
            assert len({choice.text for choice in choices}) == len(choices)
            assert re.search(rf"\b{len(choices)}\b", picture)
            cells = [(move["x"], move["y"]) for move in legal_moves(table).values()]
            runs = [cell for index, cell in enumerate(cells) if cells[index - 1 : index] != [cell]]
            assert before["phase"] == "target" or len(runs) == len(set(cells))
        assert f"Seat {table.seat}" in table.to_text(None).splitlines()[0]
        table.step(lively_action(table, rng))
    told = GAME.render_events(table.history(0), 0)
    placed = sorted((card for area in table.view(0)["areas"] for card in area), key=lambda c: c["number"])
    for card, line in zip(placed, [line for line in told if "places" in line], strict=True):
        assert card["chomped"] or line.endswith(f"({card['x']}, {card['y']}), open to {card['open']}.")
    for event in ("takes a", "completes", "claims an order", "Mystery Meat", "chomps", "burns", "goes again"):
        assert any(event in line for line in told), event
    assert told[-3].startswith(f"Seat 0 (you): {table.scores()[0]} point")
    assert "The game is over" in table.to_text(0)


def test_a_bonus_and_a_sabotage_with_no_target_are_reported():
    for card, words in ((2, "a bonus of 2 points"), ("burn", "a burn, with no target")):
        scene = Scene(meat=[card])
        scene.lay(0, "pastry head S", 0, 0, "N")
        scene.hold(0, "pastry head S")
        table = scene.table = snackzoo.Table(scene.table.setup, scene.table.memory)  # its history starts here
        scene.choose(spinners=1)
        assert GAME.render_events(table.history(None), None) == [
            "Seat 0 places it at (0, -1), open to S.",
            f"Seat 0 draws Mystery Meat: {words}.",
        ]
