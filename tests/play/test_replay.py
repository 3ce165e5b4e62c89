"""The replay page, in real Chromium."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from pictures.random_games import random_record
from typer.testing import CliRunner

import snackzoo
from snackzoo.cli.main import app
from snackzoo.play.replay import replay_page

NAMES = [
    "</script><script>window.broken = 1</script>",
    '<img src=x onerror="window.broken = 1">',
    "<!--$data&amp;",
]
SHAPES_SHOWN = """[...document.querySelectorAll("[data-part=picture] svg *")].map((shape) => [
    shape.tagName,
    Object.fromEntries([...shape.attributes].map((a) => [a.name, a.value])),
    shape.textContent,
])"""


@pytest.fixture
def open_replay(browser, tmp_path):
    """Makes a page with the command, and checks afterwards that it neither failed nor fetched anything."""
    page, errors, requests = browser.new_page(), [], []
    page.set_default_timeout(300_000)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    address = (tmp_path / "game.html").as_uri()

    def open_replay(record, *arguments):
        record.save(tmp_path / "game.json")
        result = CliRunner().invoke(app, ["replay", str(tmp_path / "game.json"), *arguments])
        assert result.exit_code == 0, result.output
        page.goto(address)
        return page

    yield open_replay
    page.close()
    assert not errors
    assert {url for url in requests if not url.startswith("data:")} == {address}


def shows(page, table, seat):
    _, *shapes = ElementTree.fromstring(table.to_svg(seat)).iter()
    drawn = [
        [shape.tag.partition("}")[2], shape.attrib, "".join(shape.itertext()).replace("\n", "")]
        for shape in shapes
    ]
    return page.evaluate(SHAPES_SHOWN) == drawn


@pytest.mark.parametrize("game", snackzoo.games())
def test_the_page_shows_the_tables_of_the_game(game, open_replay, tmp_path):
    record, last = random_record(game)
    tables = list(record.tables())
    page = open_replay(record)
    assert shows(page, tables[0], None)
    page.locator("[data-part=slider]").fill("11")
    page.select_option("[data-part=view]", label="Seat 2")
    assert shows(page, tables[11], 2)
    assert not shows(page, tables[11], 1)
    page.click("[data-part=last]")
    assert shows(page, last, 2)
    assert page.locator("[data-part=seats] .winner td:first-child").all_inner_texts() == [
        f"Seat {s}" for s in last.winners()
    ]
    assert (tmp_path / "game.html").stat().st_size < 600_000


def test_buttons_and_keys_step_and_change_the_view(open_replay):
    record, _ = random_record("fruit_spy")
    tables, end = list(record.tables()), len(record.actions)
    page = open_replay(record, "--seat", "1")
    for button, move in [
        ("back", 0),
        ("next", 1),
        ("last", end),
        ("next", end),
        ("back", end - 1),
        ("first", 0),
    ]:
        page.click(f"[data-part={button}]")
        assert page.inner_text("[data-part=counter]") == f"Move {move} of {end}"
        assert shows(page, tables[move], 1)
    presses = [("End", end, 1), ("ArrowLeft", end - 1, 1), ("r", end - 1, None), ("Home", 0, None)]
    for key, move, seat in [*presses, ("ArrowRight", 1, None), ("2", 1, 2), ("7", 1, 2)]:
        page.keyboard.press(key)
        assert shows(page, tables[move], seat)


def test_a_move_is_named_only_to_its_seat_and_the_referee(open_replay):
    record, table = random_record("fruit_spy")
    page = open_replay(record)
    page.keyboard.press("ArrowRight")
    for key, told in [("r", True), ("0", True), ("1", False)]:
        page.keyboard.press(key)
        assert (table.action_name(record.actions[0]) in page.inner_text("[data-part=caption]")) == told
        assert ("Seat 0 plays a card face down" in page.inner_text("[data-part=caption]")) != told


def test_space_plays_an_unfinished_record_to_its_end(open_replay):
    record, _ = random_record("fruit_spy")
    page = open_replay(replace(record, actions=record.actions[:2]))
    page.keyboard.press("Space")
    page.get_by_text("The record stops here.").wait_for()
    assert (page.inner_text("[data-part=counter]"), page.inner_text("[data-part=play]")) == (
        "Move 2 of 2",
        "Play",
    )


def test_names_stay_text(open_replay):
    page = open_replay(random_record("fruit_spy", names=NAMES)[0])
    assert page.locator("[data-part=seats] td:nth-child(2)").all_text_contents() == NAMES
    assert page.locator("[data-part=view] option").all_text_contents()[1] == f"Seat 0: {NAMES[0]}"
    assert page.locator("img").count() == 0
    assert page.evaluate("window.broken") is None


def test_a_seat_that_is_not_at_the_table_is_refused():
    with pytest.raises(snackzoo.InputError, match="seat must be a whole number from 0 to 2"):
        replay_page(random_record("fruit_spy")[0], seat=3)
