"""Draw the pictures of the README and the game pages: `python docs/make_images.py`."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import snackzoo
from snackzoo.envs.drawing.raster import to_rgb

FOLDER = Path(__file__).parent / "images"
TILE = (1080, 780)

# For each game: what `new_table` is given, and how many moves the heuristic then plays.
SCENES: dict[str, tuple[dict[str, Any], int]] = {
    "sushi_go": ({"num_players": 5, "seed": 4}, 50),
    "sushi_go_party": ({"num_players": 4, "seed": 2, "menu": "master_menu"}, 60),
    "fruit_spy": ({"num_players": 4, "seed": 1}, 20),
    "sosig": ({"num_players": 4, "seed": 3}, 90),
}


def picture(game: str) -> str:
    arguments, moves = SCENES[game]
    table = snackzoo.new_table(game, **arguments)
    agent = snackzoo.make_agent("heuristic", seed=0)
    for _ in range(moves):
        table.step(agent.act(table))
    return table.to_svg(table.seat)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    tiles = []
    for game in SCENES:
        svg = picture(game)
        (FOLDER / f"{game}.svg").write_text(svg + "\n", encoding="utf-8")
        tiles.append(to_rgb(svg, TILE))
    sheet = np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])
    Image.fromarray(sheet).save(FOLDER / "games.png", optimize=True)


if __name__ == "__main__":
    main()
