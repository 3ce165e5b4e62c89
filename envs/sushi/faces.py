"""The faces of the Sushi cards: a drawing, a name and a reminder, on the colour of the kind."""

import functools
from typing import NamedTuple

from snackzoo.envs.drawing.palette import INK, WHITE
from snackzoo.envs.drawing.svg import Canvas, label, moved, outlined, path, rect
from snackzoo.envs.sushi import dishes

WIDTH = 70
HEIGHT = 92
BACK = "back"

NIGIRI = "#fdeaa0"
BACK_COLOUR = "#3d5a86"


class Face(NamedTuple):
    title: str
    reminder: str
    colour: str
    art: str


FACES = {
    "egg_nigiri": Face("Egg", "nigiri · 1", NIGIRI, dishes.egg_nigiri()),
    "salmon_nigiri": Face("Salmon", "nigiri · 2", NIGIRI, dishes.salmon_nigiri()),
    "squid_nigiri": Face("Squid", "nigiri · 3", NIGIRI, dishes.squid_nigiri()),
    "wasabi": Face("Wasabi", "next nigiri ×3", NIGIRI, dishes.wasabi()),
    **{f"maki_{n}": Face(f"Maki {n}", "most icons", "#f5a9a0", dishes.maki(n)) for n in (1, 2, 3)},
    **{f"uramaki_{n}": Face(f"Uramaki {n}", "first to 10", "#c3dd8c", dishes.uramaki(n)) for n in (3, 4, 5)},
    "temaki": Face("Temaki", "most / fewest", "#cfa5c8", dishes.temaki()),
    "tempura": Face("Tempura", "pair = 5", "#dccbf0", dishes.tempura()),
    "sashimi": Face("Sashimi", "three = 10", "#dff0b8", dishes.sashimi()),
    "dumpling": Face("Dumpling", "1 3 6 10 15", "#b4cdf0", dishes.dumpling()),
    "eel": Face("Eel", "−3, two = 7", "#bfb9e6", dishes.eel()),
    "tofu": Face("Tofu", "2, 6, then 0", "#b5dcae", dishes.tofu()),
    **{
        f"onigiri_{shape}": Face("Onigiri", shape, "#f3b0cf", dishes.onigiri(shape))
        for shape in ("circle", "triangle", "square", "rectangle")
    },
    "edamame": Face("Edamame", "1 per rival", "#e3c6e8", dishes.edamame()),
    "miso_soup": Face("Miso soup", "3 if alone", "#a5ded3", dishes.miso_soup()),
    "soy_sauce": Face("Soy sauce", "most colours", "#fbcb8e", dishes.soy_sauce()),
    "tea": Face("Tea", "largest colour", "#e0c3a8", dishes.tea()),
    "chopsticks": Face("Chopsticks", "take two", "#c4ebf2", dishes.chopsticks()),
    "spoon": Face("Spoon", "call a card", "#d3d6da", dishes.spoon()),
    "menu": Face("Menu", "one of four", "#f0edc8", dishes.menu()),
    "takeout_box": Face("Takeout", "flip cards", "#d8c8b8", dishes.takeout_box()),
    "special_order": Face("Special", "copy a card", "#f7d9c4", dishes.special_order()),
    "pudding": Face("Pudding", "most / fewest", "#fbd3dc", dishes.pudding()),
    "green_tea_ice_cream": Face("Ice cream", "four = 12", "#cfe4fa", dishes.green_tea_ice_cream()),
    **{
        f"fruit_{pair}": Face(f"Fruit {pair.upper()}", "icons by kind", "#ffd9cf", dishes.fruit(pair))
        for pair in ("ww", "oo", "pp", "wo", "wp", "op")
    },
    "flipped": Face("Flipped", "2 points", BACK_COLOUR, dishes.waves()),
}
# Menus and score sheets name kinds, so a kind that has several cards gets a face too.
FACES |= {
    "nigiri": FACES["salmon_nigiri"]._replace(title="Nigiri", reminder="1, 2 or 3"),
    "maki": FACES["maki_2"]._replace(title="Maki"),
    "uramaki": FACES["uramaki_3"]._replace(title="Uramaki"),
    "onigiri": FACES["onigiri_triangle"]._replace(reminder="1 4 9 16"),
    "fruit": FACES["fruit_wp"]._replace(title="Fruit"),
}


@functools.cache
def card_art(name: str) -> str:
    if name == BACK:
        blank = rect(0, 0, WIDTH, HEIGHT, BACK_COLOUR, rx=7, stroke=INK, stroke_width=1.2)
        border = rect(5, 5, WIDTH - 10, HEIGHT - 10, "none", rx=4, stroke="#dfe8f5")
        return blank + border + moved(dishes.waves(), x=WIDTH / 2, y=HEIGHT / 2)
    face = FACES[name]
    return "".join(
        [
            rect(0, 0, WIDTH, HEIGHT, face.colour, rx=7),
            path(f"M0 62h{WIDTH}v23q0 7-7 7H7q-7 0-7-7Z", WHITE),
            rect(0, 0, WIDTH, HEIGHT, "none", rx=7, stroke=INK, stroke_width=1.2),
            moved(outlined(face.art), x=WIDTH / 2, y=32),
            label(WIDTH / 2, 75, face.title, 11, anchor="middle", bold=True, room=WIDTH - 7),
            label(WIDTH / 2, 86, face.reminder, 8.5, anchor="middle", room=WIDTH + 2),
        ]
    )


def draw_card(canvas: Canvas, name: str, x: float, y: float, scale: float = 1) -> None:
    """A card with its top left corner at x, y."""
    canvas.stamp(f"sushi-{name}", card_art(name), x, y, scale)
