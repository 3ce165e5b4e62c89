"""Draw the pictures of the README and the game pages: `python -m docs.make_images`."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import snackzoo
from benchmarks.clicks import CLICK, my_move, page_of
from snackzoo.envs.drawing.raster import to_rgb

FOLDER = Path(__file__).parent / "images"
TILE = (1080, 780)

# For each game: what `new_table` is given, and how far through a game between heuristics to look.
SCENES: dict[str, tuple[dict[str, Any], float]] = {
    "sushi_go": ({"num_players": 5, "seed": 4}, 0.48),
    "sushi_go_party": ({"num_players": 4, "seed": 2, "menu": "master_menu"}, 0.47),
    "fruit_spy": ({"num_players": 4, "seed": 1}, 0.65),
    "sosig": ({"num_players": 2, "seed": 3}, 0.92),
}


def picture(game: str) -> str:
    arguments, progress = SCENES[game]
    table = snackzoo.new_table(game, **arguments)
    agent = snackzoo.make_agent("heuristic", seed=0)
    history = []
    while not table.done:
        history.append(table.clone())
        table.step(agent.act(table))
    scene = history[int(progress * len(history))]
    return scene.to_svg(scene.seat)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    tiles = []
    for game in SCENES:
        svg = picture(game)
        (FOLDER / f"{game}.svg").write_text(svg + "\n", encoding="utf-8")
        tiles.append(to_rgb(svg, TILE))
    sheet = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    Image.fromarray(sheet).save(FOLDER / "games.png", optimize=True)
    with page_of("sosig", "--against", "pretrained", "--players", "2", "--seed", "5") as page:
        for move in range(26):  # by the hints, to a card that is about to be placed
            my_move(page)
            page.keyboard.press("h")
            page.get_by_text("chance of winning").wait_for()
            if move < 25:
                page.evaluate(CLICK, 0)
        page.locator("[data-part=picture] .hinted").click()
        page.screenshot(path=FOLDER / "page.png")


if __name__ == "__main__":
    main()
