"""A desk and a server for the tests, and a person who clicks."""

import random
import re
import threading
from contextlib import contextmanager

from snackzoo.play.desk import Desk
from snackzoo.play.lobby import Lobby
from snackzoo.play.server import Server
from snackzoo.play.start import Start, load_agents

PATIENCE = 300
SEED = 987654321012


def open_desk(saves, game, against="heuristic", players=None, seat=0, seed=SEED, offer=(), **options):
    start = Start(game, *load_agents(against, offer), players, seat, seed, options)
    return Desk(Lobby(start, saves), start.opening, 200)


def settled(desk):
    state = desk.state
    while state["busy"]:
        state = desk.state_after(state["serial"], PATIENCE)
    return state


def send(desk, kind, **details):
    desk.handle({"type": kind, "turn": settled(desk)["turn"], **details})
    return settled(desk)


@contextmanager
def serving(desk):
    with Server(0) as server:
        server.desk = desk
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def status(page):
    """Once the page waits for the person."""
    waiting = part(page, "status").filter(has_text=re.compile("Your move|choose where|that right|seed was"))
    return waiting.inner_text()


def click_to_the_end(page, surface="picture"):
    """Clicks in the picture where it can. Returns the names of all that was clicked there."""
    dice, clicked = random.Random(0), []
    while "seed was" not in (asked := status(page)):
        lit = part(page, surface).locator(".lit[data-name^=board]" if "where" in asked else ".lit")
        if "right" in asked:
            part(page, "place").click()
        elif count := lit.count():
            clicked.append((target := lit.nth(dice.randrange(count))).get_attribute("data-name"))
            target.click()
        else:
            part(page, "moves").locator("button").first.click()
    return clicked
