"""The page and the widget, in real Chromium."""

import os
import re
import secrets
import signal
import subprocess
import sys
import threading

import nbformat
import pytest
from play.hosts import PATIENCE, SEED, click_to_the_end, open_desk, part, send, serving, settled, status

import snackzoo

WIDE, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
AWKWARD = '<img src=x onerror="window.broken = 1">'


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport=WIDE), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda error: errors.append(error))
    page.errors = errors
    yield page
    page.close()


@pytest.fixture
def sit(page, tmp_path, request):
    """Opens the page on a game, and checks afterwards that it neither failed nor went anywhere else."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def sit(*arguments, **keywords):
        served = serving(open_desk(tmp_path, *arguments, **keywords))
        server = served.__enter__()
        request.addfinalizer(lambda: served.__exit__(None, None, None))
        page.goto(server.address)
        return server.desk

    yield sit
    assert not page.errors and all(url.startswith(("data:", requests[0])) for url in requests)


@pytest.mark.parametrize(
    ("game", "screen", "options"),
    [
        ("sushi_go", PHONE, {"dummy": True, "players": 2, "seat": 1}),
        ("sushi_go_party", WIDE, {"menu": "master_menu", "players": 8, "seat": 2}),
        ("fruit_spy", PHONE, {}),
        ("sosig", WIDE, {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_is_played_to_its_end_by_clicking(sit, page, game, screen, options):
    page.set_viewport_size(screen)
    desk = sit(game, **options)
    clicked = click_to_the_end(page, "closeUp" if screen is PHONE else "picture")
    table = desk.sitting.record().replay()
    assert table.done and len(clicked) >= 12 and str(SEED) in status(page)
    assert [
        int(cell.split()[-1]) for cell in page.locator("td:last-child").all_inner_texts()
    ] == table.scores()
    assert part(page, "story").locator("p").all_text_contents() == desk.state["game"]["story"]
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def test_a_sosig_piece_turns_and_previews_before_it_is_placed(sit, page):
    desk, previews = sit("sosig"), []
    page.click("[data-part=picture] [data-name=take_head]")
    page.click("[data-part=picture] [data-name=seat_0_cell_0_0]")
    for _ in range(5):
        previews.append(part(page, "picture").locator(".preview").inner_html())
        part(page, "turn").click()
    assert len(set(previews)) == 4 and previews[0] == previews[4] and len(desk.sitting.actions) == 1
    shown = part(page, "moves").locator(".main").inner_text()
    part(page, "place").click()
    status(page)
    assert shown.startswith(f"(0, 0) open {desk.sitting.table.view(0)['areas'][0][0]['open']}")


def test_the_keyboard_alone_plays_hints_and_undoes(sit, page):
    desk = sit("fruit_spy")
    status(page)
    page.keyboard.press("h")
    page.get_by_text("chance of winning").wait_for()
    assert part(page, "moves").locator("b").count() == 48
    for key in ["ArrowRight", "ArrowRight", "Enter", "ArrowLeft", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    page.get_by_text("Seat 3 plays").wait_for()
    assert desk.sitting.table.action_name(desk.sitting.actions[0]) == "2@5"
    page.keyboard.press("u")
    page.get_by_text("Seat 3 plays").wait_for(state="detached")
    assert desk.sitting.actions == []


def test_a_double_click_plays_once_and_a_reload_loses_nothing(sit, page):
    desk = sit("sushi_go")
    status(page)
    box = part(page, "picture").locator(".lit").last.bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 30)
    for count in (1, 2):  # with time between them for the next hand to arrive
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.get_by_text("Seat 3 plays").first.wait_for()
    status(page)
    before = page.locator(".snackzoo").inner_text()
    page.reload()
    status(page)
    assert page.locator(".snackzoo").inner_text() == before and len(desk.sitting.actions) == 4
    send(desk, "move", action=desk.state["game"]["choices"][0]["action"])
    page.get_by_text("Seat 3 plays").nth(1).wait_for()
    status(page)
    part(page, "undo").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.get_by_text("Seat 3 plays").nth(1).wait_for(state="detached")
    part(page, "hint").click()  # Its answer shows that the clicks before it have been dealt with.
    page.get_by_text("chance of winning").wait_for()
    assert len(desk.sitting.actions) == 4


def test_the_page_stays_live_while_a_rival_thinks(sit, page):
    released = threading.Event()
    desk = sit("fruit_spy", lambda observation, mask: released.wait() and mask.argmax())
    part(page, "moves").locator("button").first.click()
    page.get_by_text("are thinking").wait_for()
    part(page, "showRules").click()
    assert "Farmer Papa" in part(page, "rules").inner_text()
    page.keyboard.press("Escape")
    part(page, "undo").click()
    status(page)
    released.set()
    assert send(desk, "hint")["hint"] and desk.sitting.actions == []


def test_a_new_game_is_chosen_saved_and_resumed_and_names_stay_text(sit, page, tmp_path):
    rival = snackzoo.make_agent("random")
    rival.name = AWKWARD
    desk = sit("sushi_go", offer=[rival])
    part(page, "showForm").click()
    for name, label in {
        "Game": "Sushi Go Party!",
        "Players": "3",
        "Your seat": "1",
        "menu": "big_banquet",
    }.items():
        page.select_option(f'[name="{name}"]', label=label)
    page.select_option('[name="Seat 2"]', label=AWKWARD)
    part(page, "start").click()
    page.get_by_text("The menu is nigiri, maki, tempura, dumpling, eel").wait_for()
    part(page, "moves").locator("button").first.click()
    page.get_by_text("Seat 2 plays").first.wait_for()
    status(page)
    part(page, "save").click()
    page.get_by_text("The game is kept in").wait_for()
    record = desk.sitting.record()
    assert snackzoo.GameRecord.load(*tmp_path.iterdir()) == record and record.names == [
        "heuristic",
        "human",
        AWKWARD,
    ]
    assert send(desk, "rematch")["game"]["names"] == record.names and desk.sitting.record() != record
    part(page, "showForm").click()
    page.get_by_role("button", name="Resume").click()
    page.get_by_text("Seat 2 plays").first.wait_for()
    assert desk.sitting.record() == record and AWKWARD in part(page, "seats").inner_text()
    assert page.locator("img").count() == 0


def test_a_finished_game_is_reviewed_from_any_seat(sit, page):
    desk = sit("fruit_spy", players=3)
    while choices := settled(desk)["game"]["choices"]:
        send(desk, "move", action=choices[0]["action"])
    part(page, "review").click()
    page.get_by_text("Chance of winning, by pretrained").wait_for()
    record = desk.sitting.record()
    worst = snackzoo.review(record, 0).mistakes(0)[0]
    part(page, "mistakes").get_by_text(f"Move {worst.move}: {worst.played} gave up").first.click()
    page.get_by_text(f"Move {worst.move - 1} of").wait_for()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("1")
    table, network = list(record.tables())[worst.move], snackzoo.make_agent("pretrained", temperature=1)
    page.get_by_text(f"pretrained for seat 1: {network.value(table):.0%} to win").wait_for()
    chances = network.probabilities(table)
    likeliest = f"{chances.max():.0%}{table.action_name(chances.argmax())}"
    assert part(page, "thoughts").locator("p").first.text_content() == likeliest
    page.keyboard.press("2")
    page.get_by_text("pretrained for seat 2").wait_for()


def test_the_command_serves_the_page_until_ctrl_c(page, tmp_path):
    command = [sys.executable, "-m", "snackzoo", "play", "fruit_spy", "--web", "--record", "game.json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heeds_ctrl_c = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, cwd=tmp_path, **pipes, **heeds_ctrl_c) as served:
        try:
            page.goto(re.search(r"http://127.0.0.1:\d+/", served.stdout.readline())[0])
            part(page, "moves").get_by_text("7@2").click()
            page.get_by_text("Seat 3 plays").wait_for()
            status(page)
        finally:
            served.send_signal(signal.SIGINT)
        assert "Traceback" not in served.communicate(timeout=PATIENCE)[1] and served.returncode == 0
    page.get_by_text("The server does not answer").wait_for()
    assert len(snackzoo.GameRecord.load(tmp_path / "game.json").actions) == 4


def run_cell(page, number):
    """Jupyter ignores the keys while its kernel starts, and does not show when that is over."""
    for _ in range(PATIENCE):
        page.locator(".cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(1000)
        if page.locator(".jp-InputPrompt").nth(number).inner_text() != "[ ]:":
            return
    pytest.fail("Jupyter never ran the cell")


def test_a_game_is_played_to_its_end_in_jupyter(page, tmp_path):
    cells = [
        'import snackzoo\ngame = snackzoo.widget("fruit_spy", "random", seed=1)\ngame',
        "print(game.record.replay())",
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel)
    nbformat.write(notebook, tmp_path / "play.ipynb")
    token = secrets.token_hex(16)
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    variables = {**os.environ, **dict.fromkeys(own, str(tmp_path / ".own")), "JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, cwd=tmp_path, env=variables, stderr=subprocess.PIPE, text=True) as jupyter:
        try:
            address = next(
                found[0]
                for line in jupyter.stderr
                if (found := re.search(r"http://127.0.0.1:[1-9]\d*", line))
            )
            threading.Thread(target=jupyter.stderr.read, daemon=True).start()
            page.route(lambda url: not url.startswith((address, "blob:")), lambda route: route.abort())
            page.goto(f"{address}/notebooks/play.ipynb?token={token}")
            run_cell(page, 0)
            assert len(click_to_the_end(page)) >= 8
            run_cell(page, 1)
            page.get_by_text("4 players, over").wait_for()
            assert "The seed was 1." in status(page)
        finally:
            jupyter.terminate()
