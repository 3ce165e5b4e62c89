"""A picture of Sosig: the market, the orders and the award above each player's sausages."""

from snackzoo.envs.drawing import furniture
from snackzoo.envs.drawing.furniture import MARGIN, TOP, WIDTH, caption, panel, seat_name, tag
from snackzoo.envs.drawing.palette import INK, SEATS, WHITE
from snackzoo.envs.drawing.svg import Canvas, label, moved, rect, spot
from snackzoo.envs.engine.game import View
from snackzoo.envs.sosig import art
from snackzoo.envs.sosig.actions import DRAW_BODY, DRAW_HEAD, NAMES
from snackzoo.envs.sosig.pieces import STEP_X, STEP_Y
from snackzoo.envs.sosig.words import award_name

HEIGHT = 880
GAP = 8
COUNTER_HEIGHT = 124
AREAS_TOP = TOP + COUNTER_HEIGHT + GAP
AREAS_HEIGHT = HEIGHT - AREAS_TOP - 46


def draw(view: View) -> str:
    canvas = furniture.new_page("Sosig", status(view), view, HEIGHT)
    draw_market(canvas, view, MARGIN)
    draw_orders(canvas, view, MARGIN + 400)
    draw_award(canvas, view, MARGIN + 800)
    players = view["num_players"]
    columns, rows = (players, 1) if players < 4 else (2, 2)
    width, height = (WIDTH - 2 * MARGIN + GAP) / columns, (AREAS_HEIGHT + GAP) / rows
    for seat in range(players):
        row, column = divmod(seat, columns)
        x, y = MARGIN + column * width, AREAS_TOP + row * height
        draw_area(canvas, view, seat, x, y, width - GAP, height - GAP)
        if view["phase"] == "victim":
            canvas.add(spot(x, y, width - GAP, height - GAP, f"seat_{seat}"))
    draw_key(canvas)
    return canvas.to_svg()


def status(view: View) -> str:
    task = "place a card" if view["held"] else "take a card"
    if view["sabotage"]:
        task = view["sabotage"] + (" a rival" if view["victim"] is None else f" seat {view['victim']}")
    return f"Seat {view['turn']} to {task}"


def looks_of(card: View) -> tuple[str, ...]:
    flavour, chomped = "burnt" if card.get("burnt") else card["flavour"], card.get("chomped", "")
    return card["shape"], flavour, card["open"] + chomped, card["spinner"], chomped


def draw_card(canvas: Canvas, card: View, x: float, y: float, size: float) -> None:
    looks = looks_of(card)
    canvas.stamp("sosig-card-" + "-".join(looks), art.card(*looks), x, y, size / art.SIZE)


def preview(card: View) -> str:
    return moved(art.card(*looks_of(card)), x=0.5, y=0.5, scale=1 / art.SIZE)


def cell_spot(seat: int, x: int, y: int) -> str:
    return f"seat_{seat}_cell_{x}_{y}"


def draw_market(canvas: Canvas, view: View, x: float) -> None:
    stacks = view["stacks"]
    canvas.add(
        panel(x, TOP, 400 - GAP, COUNTER_HEIGHT),
        caption(x + 12, TOP + 20, f"Market · face down: heads {stacks['heads']}, bodies {stacks['bodies']}"),
    )
    places = [(x + 50 + 84 * place, card) for place, card in enumerate(view["market"])]
    if view["held"]:
        places.append((x + 340, view["held"]))
        canvas.add(caption(x + 340, TOP + 20, "In hand", "middle"))
        canvas.add(rect(x + 303, TOP + 27, 74, 74, SEATS[view["turn"]], rx=4))
    for middle, card in places:
        draw_card(canvas, card, middle, TOP + 64, 68)
        canvas.add(label(middle, TOP + 115, card["flavour"], 12, anchor="middle"))
    if view["phase"] == "take":
        canvas.add(*(spot(middle - 34, TOP + 30, 68, 68, NAMES[at]) for at, (middle, _) in enumerate(places)))
        for top, action in ((TOP + 30, DRAW_HEAD), (TOP + 67, DRAW_BODY)):
            canvas.add(
                rect(x + 274, top, 106, 31, WHITE, rx=4, stroke=INK),
                label(x + 327, top + 20, NAMES[action].replace("_", " a "), 13, anchor="middle"),
                spot(x + 274, top, 106, 31, NAMES[action]),
            )


def draw_orders(canvas: Canvas, view: View, x: float) -> None:
    stacks = view["stacks"]
    heading = f"Orders · face down: orders {stacks['orders']}, Mystery Meat {stacks['mystery_meat']}"
    canvas.add(panel(x, TOP, 400 - GAP, COUNTER_HEIGHT), caption(x + 12, TOP + 20, heading))
    for place, order in enumerate(view["orders"]):
        if order is None:
            continue
        left = x + 12 + place * 188
        canvas.add(rect(left, TOP + 30, 180, 82, WHITE, rx=4, stroke=INK))
        if order["shape"]:
            canvas.add(moved(art.order_shape(order["shape"], 48), x=left + 39, y=TOP + 71))
        else:
            colour = art.SKINS["meaty"]
            canvas.add(label(left + 39, TOP + 83, order["length"], 34, colour, anchor="middle", bold=True))
        wanted = f"Shape {order['shape']}" if order["shape"] else f"Length {order['length']}"
        canvas.add(label(left + 78, TOP + 57, wanted, 13, bold=True, room=94))
        canvas.add(label(left + 78, TOP + 77, furniture.points(order["points"]), 13))
        if order["mystery_meat"]:
            canvas.add(caption(left + 78, TOP + 96, "+ Mystery Meat"))


def draw_award(canvas: Canvas, view: View, x: float) -> None:
    terms = view["award_terms"]
    name, _, _ = award_name(view["award"], view["award_terms"]).partition(" (")
    canvas.add(
        panel(x, TOP, WIDTH - MARGIN - x, COUNTER_HEIGHT),
        caption(x + 12, TOP + 20, "Award · complete Sosigs only"),
        label(x + 12, TOP + 54, name[0].upper() + name[1:], 17, bold=True, room=236),
        label(x + 12, TOP + 78, f"The best: {furniture.points(terms['prize'])}", 13),
        label(x + 12, TOP + 98, f"Below {terms['minimum']}: {furniture.points(-abs(terms['penalty']))}", 13),
    )


def draw_area(canvas: Canvas, view: View, seat: int, x: float, y: float, width: float, height: float) -> None:
    extras = (
        f"Orders and bonuses: {view['extra_points'][seat]} · for the award: {view['award_progress'][seat]}"
    )
    canvas.add(
        panel(x, y, width, height, SEATS[seat] if seat == view["turn"] else None),
        seat_name(x + 12, y + 25, seat),
        label(x + width - 12, y + 25, furniture.points(view["scores"][seat]), 14, anchor="end"),
        caption(x + 12, y + height - 10, extras),
    )
    cards = view["areas"][seat]
    cells = {(card["x"], card["y"]) for card in cards}
    if view["held"] and seat == view["turn"] == view["seat"]:  # with room for wherever it may go
        steps = list(zip(STEP_X.tolist(), STEP_Y.tolist(), strict=True))
        cells |= {(x + east, y + north) for x, y in cells for east, north in steps} or {(0, 0)}
    if not cells:
        return
    xs, ys = zip(*cells, strict=True)
    size = min(art.SIZE, (width - 20) // (max(xs) - min(xs) + 1), (height - 62) // (max(ys) - min(ys) + 1))
    # The game's y runs north, and a picture's runs down.
    origin_x = x + width / 2 - size * (min(xs) + max(xs)) / 2
    origin_y = y + height / 2 + 4 + size * (min(ys) + max(ys)) / 2
    for card in cards:
        draw_card(canvas, card, origin_x + card["x"] * size, origin_y - card["y"] * size, size)
    for sosig in view["sosigs"][seat]:
        if sosig["order"]:
            head = next(
                card for card in cards if card["sosig"] == sosig["number"] and card["shape"] == "head"
            )
            corner = origin_x + (head["x"] + 0.3) * size, origin_y - (head["y"] + 0.36) * size
            canvas.add(tag(*corner, f"+{sosig['order']['points']}", size=max(7, size / 5.5)))
    if view["phase"] in ("place", "target") and seat == view["turn" if view["held"] else "victim"]:
        for east, north in sorted(cells, key=lambda cell: (-cell[1], cell[0])):
            left, top = origin_x + (east - 0.5) * size, origin_y - (north + 0.5) * size
            canvas.add(spot(left, top, size, size, cell_spot(seat, east, north)))


def draw_key(canvas: Canvas) -> None:
    y = HEIGHT - 23
    plain = {"shape": "straight", "flavour": "meaty", "open": "EW", "spinner": ""}
    samples = {
        **{flavour: plain | {"flavour": flavour} for flavour in art.SKINS},
        "chomped": plain | {"open": "W", "chomped": "E"},
        "half a spinner": plain | {"spinner": "N"},
    }
    for place, (name, card) in enumerate(samples.items()):
        x = MARGIN + 18 + place * 122
        draw_card(canvas, card, x, y, 34)
        canvas.add(label(x + 24, y + 4, name, 12))
    canvas.add(tag(WIDTH - 146, y, "+3"), label(WIDTH - 126, y + 4, "claimed order", 12))
