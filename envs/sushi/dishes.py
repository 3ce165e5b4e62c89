"""Drawings of the dishes and utensils. Each fits a box of 56 by 48 round the origin."""

from snackzoo.envs.drawing.palette import INK, WHITE
from snackzoo.envs.drawing.svg import circle, ellipse, label, line, moved, path, rect

RICE = "#fffefa"
NORI = "#27402f"
SALMON = "#f78b5e"
TUNA = "#d9414e"
LEAF = "#79b748"
WOOD = "#d9a566"
LACQUER = "#b5332e"
SAUCE = "#5b3420"


def nigiri(topping: str) -> str:
    return rect(-21, -2, 42, 19, RICE, rx=9) + topping


def egg_nigiri() -> str:
    return nigiri(rect(-24, -13, 48, 15, "#ffd83d", rx=3) + rect(-5, -14, 10, 31.5, NORI, rx=1))


def salmon_nigiri() -> str:
    slab = path("M-26 5Q-25-14 0-14T26 5Q0-3-26 5Z", SALMON)
    return nigiri(slab + line("M-15-1l5-9M-5-2l6-9M6-2l5-7M16 0l3-5", "#ffe3d2", 1.8))


def squid_nigiri() -> str:
    arms = "M8-8q9-8 17-4M8-5q10-2 19 2M8-2q9 2 15 10"
    body = path("M-28-5l11-13 2 6L9-11q4 6 0 12l-24 1-2 6Z", "#f3e6f5")
    return nigiri(line(arms, INK, 5) + line(arms, "#f3e6f5", 2.8) + body + circle(3, -5, 1.3, INK))


def wasabi() -> str:
    heap = path("M-17 14q-5-10 5-13q-2-9 7-11q5-3 5-10q9 5 7 13q8 2 6 9q8 4 4 12Z", LEAF)
    return ellipse(0, 15, 25, 5.5, WHITE) + heap + line("M-12 1q9 5 19 2M-5-10q5 5 12 3", "#3f7424", 1.2)


def tempura() -> str:
    tail = path("M11-9l1-15 7 7 9-1-10 14Z", "#ee5d43")
    prawn = path(
        "M-24 12q-2-9 7-10q2-6 9-5q3-6 9-5q5-6 12-3q8 3 5 10q0 7-7 8q-2 7-10 7q-4 6-11 4q-11 5-14-6Z",
        "#f5c15d",
    )
    return tail + prawn + line("M-16 9l3 1M-6 4l3-1M-5 11h3M4-1l3 1M5 6l2-1", "#b47a1c", 1.4)


def sashimi() -> str:
    piece = path("M-8-15L7-18 8 13-7 16Z", TUNA) + line("M-5-6l9-6M-5 2l10-7M-4 10l9-7", "#f6b3b3", 1.2)
    leaf = path("M-28 10Q-10-6 28 10Q0 30-28 10Z", LEAF)
    return leaf + "".join(moved(piece, x=13 * at, y=abs(at) * 2 - 2, turn=14 * at) for at in (-1, 0, 1))


def dumpling() -> str:
    skin = path("M-26 9q0-10 7-12q1-8 9-8q4-7 10-4q6-3 10 4q8 0 9 8q7 2 7 12Q0 25-26 9Z", "#fbeccb")
    return skin + line("M-19-3l7 8M-10-11l4 12M0-15v14M10-11l-4 12M19-3l-7 8", "#a98a50", 1.2)


def rolls(roll: str, count: int) -> str:
    """One roll for each icon on the card."""
    places = {
        1: [(0, 0)],
        2: [(-13, 0), (13, 0)],
        3: [(0, -11), (-13, 11), (13, 11)],
        4: [(-12, -12), (12, -12), (-12, 12), (12, 12)],
        5: [(-11, -10), (11, -10), (-21, 10), (0, 10), (21, 10)],
    }
    return "".join(moved(roll, x=x, y=y, scale=0.85 if count == 5 else 1) for x, y in places[count])


def maki(icons: int) -> str:
    return rolls(circle(0, 0, 11.5, NORI) + circle(0, 0, 8.5, RICE) + circle(0, 0, 3.6, TUNA), icons)


def uramaki(icons: int) -> str:
    filling = rect(-5.5, -5.5, 11, 11, NORI, rx=3) + circle(0, 0, 3.4, SALMON, stroke="none")
    sesame = line("M-8-4v1.5M8 3v1.5M2-8h1.5M-4 8h1.5", INK, 1)
    return rolls(rect(-11, -11, 22, 22, RICE, rx=6) + filling + sesame, icons)


def temaki() -> str:
    filling = path("M-11-10l-3-14 9 5 3 9Z", LEAF) + rect(0, -25, 8, 17, SALMON, rx=2)
    cone = path("M-15-12Q0-4 15-12L0 26Z", NORI) + line("M11-8L-5 9", "#6c8f76", 1.2)
    return moved(ellipse(0, -12, 15, 7, RICE), filling, cone, turn=25)


def eel() -> str:
    body = "M-19-7q10-12 15 2t13 11t16-15"
    head = ellipse(-20, -5, 7.5, 6, "#8a6242") + circle(-22, -7, 1.7, WHITE) + line("M-27-3l5 1")
    return moved(line(body, INK, 11), line(body, "#8a6242", 8.8), line(body, "#c9a06c", 2), head, y=2)


def tofu() -> str:
    sides = path("M-20-8L0 1V21L-20 11Z", "#f3ead0") + path("M20-8L0 1V21L20 11Z", "#e2d5b0")
    return sides + path("M0-17L20-8 0 1-20-8Z", RICE) + line("M-6-9l3 1M2-11l3 1M1-6l3-1", "#4d8f2c", 2.2)


def onigiri(shape: str) -> str:
    rice = {
        "circle": circle(0, 0, 19, RICE),
        "triangle": path("M-5-18q5-7 10 0L23 11q3 8-6 8h-34q-9 0-6-8Z", RICE),
        "square": rect(-18, -17, 36, 36, RICE, rx=4),
        "rectangle": rect(-28, -3, 56, 22, RICE, rx=4),
    }
    lift = -7 if shape == "rectangle" else 0
    return moved(rice[shape], rect(-6, 5, 12, 14, NORI, rx=1), y=lift)


def edamame() -> str:
    pod = path("M-28 0q6-11 18-7q10-6 20 0q12-4 18 7q-6 11-18 7q-10 6-20 0q-12 4-18-7Z", "#5fa23c")
    return moved(pod, *(ellipse(x, 0, 6, 5, "#bfe388") for x in (-16, 0, 16)), turn=-28)


def steam(y: float) -> str:
    return line(f"M-6 {y}q-4-3 0-6t0-6M6 {y}q-4-3 0-6t0-6", "#7d7d85", 1.3)


def miso_soup() -> str:
    bowl = rect(-9, 16, 18, 6, NORI, rx=1) + path("M-24-3q1 22 24 22t24-22Z", LACQUER)
    cubes = rect(-12, -6, 5, 5, RICE) + rect(5, -5, 5, 5, RICE)
    return bowl + ellipse(0, -3, 24, 7, "#dca85c") + cubes + steam(-12)


def soy_sauce() -> str:
    flask = path("M-5-13h10q0 9 9 22q5 14-8 14h-12q-13 0-8-14q9-13 9-22Z", "#eef4f5")
    sauce = path("M-9 1h18l5 8q5 14-8 14h-12q-13 0-8-14Z", SAUCE)
    return flask + sauce + path("M-7-13v-5l-5-3 2-2h17v10Z", TUNA)


def tea() -> str:
    cup = path("M-15-6l2 23q1 5 6 5h14q5 0 6-5l2-23Z", "#7fa6a0")
    stripes = line("M-13 6q13 5 26 0M-12 12q12 5 24 0", WHITE)
    return cup + stripes + ellipse(0, -6, 15, 4.5, "#b9cf62") + steam(-12)


def chopsticks() -> str:
    stick = path("M-30-1l58-2v5l-58-1Z", WOOD) + rect(14, -3, 14, 5, LACQUER)
    return moved(stick, x=-2, y=-4, turn=-42) + moved(stick, x=2, y=5, turn=-27)


def spoon() -> str:
    body = path("M-28 0q2-12 17-10q8 1 13 6l25-1q4 5 0 9L2 4q-5 5-13 6q-15 2-17-10Z", WHITE)
    return moved(body, ellipse(-14, 0, 9.5, 6, "#a8c8e8"), line("M8 0h16", "#3f6fa8", 1.6), turn=-32)


def menu() -> str:
    pages = path("M0-15l-23-5v35l23 5Z", WHITE) + path("M0-15l23-5v35l-23 5Z", "#f3ead0")
    heading = line("M-18-11l13 3", LACQUER, 2.4)
    return pages + heading + line("M-18-3l13 3m-13 4l13 3M5-8l13-3M5 0l13-3M5 8l13-3")


def takeout_box() -> str:
    handle = line("M-15-5q-3-19 15-19t15 19", INK, 1.3)
    box = path("M-20-6l6-7h28l6 7Z", "#e9e2d4") + path("M-20-6h40l-6 28h-28Z", WHITE)
    return handle + box + path("M0 0l7 8-7 8-7-8Z", LACQUER)


def special_order() -> str:
    cover = circle(0, -14, 3.5, "#cfd5dc") + path("M-22 12a22 24 0 0 1 44 0Z", "#e6eaee")
    return cover + rect(-27, 12, 54, 5, "#cfd5dc", rx=2.5) + label(0, 8, "=", 21, anchor="middle", bold=True)


def pudding() -> str:
    custard = path("M-12-10h24l7 24q-19 7-38 0Z", "#ffdf8a")
    caramel = path("M-12-10q12-6 24 0l2 8q-4 4-7 0q-3 6-8 1q-4 4-7-1q-4 3-6 0Z", "#9a5422")
    return ellipse(0, 15, 26, 6, WHITE) + custard + caramel + circle(0, -16, 4, TUNA)


def green_tea_ice_cream() -> str:
    cone = path("M-11-1L0 25 11-1Z", WOOD) + line("M-7 6l10 9M7 6l-10 9M-2 2l8 8M2 2l-8 8", "#9a6a2e", 0.9)
    return cone + path("M-13-6a13.5 14.5 0 1 1 26 0q4 7-5 7q-4 4-8 0q-4 4-8 0q-9 0-5-7Z", "#a5cf72")


def fruit(letters: str) -> str:
    """Two of watermelon, orange and pineapple, by their initials."""
    seeds = line("M-5-2v1.5M0 1v1.5M5-2v1.5", INK, 1.5)
    melon = path("M-14-6a14 16 0 0 0 28 0Z", "#3f9142") + path("M-11-6a11 12.5 0 0 0 22 0Z", TUNA) + seeds
    orange = circle(0, 2, 11, "#f8981d") + path("M0-9q2-8 10-6q-2 7-10 6Z", LEAF)
    crown = path("M-4-6l-6-10 7 4 3-9 3 9 7-4-6 10Z", "#3f9142")
    scales = line("M-6-1L7 11M-8 6l10 9M6-1L-7 11M8 6l-10 9", "#a87a12", 0.9)
    kinds = {"w": melon, "o": orange, "p": crown + ellipse(0, 5, 9.5, 12, "#f7d046") + scales}
    return moved(kinds[letters[0]], x=-14, y=-3) + moved(kinds[letters[1]], x=14, y=5)


def waves() -> str:
    """The pattern on the back of a card."""
    arcs = "".join(
        f"M{x - r} {y}a{r} {r} 0 0 1 {2 * r} 0" for x, y in [(0, -2), (-13, 13), (13, 13)] for r in (12, 7, 2)
    )
    return line(arcs, "#dfe8f5", 1.6)
