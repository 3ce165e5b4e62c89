"""A picture of Fruit Spy: the ring of boards, and the players beside it."""

from snackzoo.envs.drawing import furniture
from snackzoo.envs.drawing.furniture import MARGIN, WIDTH, caption, panel, seat_badge, seat_name, tag
from snackzoo.envs.drawing.palette import INK, MUTED, SEATS, WHITE
from snackzoo.envs.drawing.svg import Canvas, ellipse, label, line, moved, rect, spot
from snackzoo.envs.engine.game import View
from snackzoo.envs.fruit_spy import art

HEIGHT = 760
CENTRE_X, CENTRE_Y = 374, 400
BOARD_WIDTH, BOARD_HEIGHT = 222, 200
BOARD_CENTRES = ((0, -244), (247, -122), (247, 122), (0, 244), (-247, 122), (-247, -122))
SITES = {2: (0, 3), 3: (0, 2, 4), 4: (5, 1, 2, 4), 5: (0, 1, 2, 4, 5), 6: range(6)}  # by the boards in play
SEATS_LEFT = 748
SEAT_PITCH = 139
FIGURES = {"daly": ("Daly", art.DALY_COLOUR), "papa": ("Papa", art.PAPA_COLOUR)}


def draw(view: View) -> str:
    canvas = furniture.new_page("Fruit Spy", f"Seat {view['to_move']} to play", view, HEIGHT)
    canvas.add(ellipse(CENTRE_X, CENTRE_Y, 285, 272, "none", stroke="#e9dcc0", stroke_width=46))
    canvas.add(ellipse(CENTRE_X, CENTRE_Y, 285, 272, "none", stroke=WHITE, stroke_dasharray="7 9"))
    draw_legend(canvas, view)
    for board, site in enumerate(SITES[len(view["tokens"])]):
        x, y = BOARD_CENTRES[site]
        draw_board(canvas, view, board, CENTRE_X + x - BOARD_WIDTH / 2, CENTRE_Y + y - BOARD_HEIGHT / 2)
    for seat in range(view["num_players"]):
        draw_seat(canvas, view, seat, CENTRE_Y + 4 + (seat - view["num_players"] / 2) * SEAT_PITCH)
    return canvas.to_svg()


def draw_figure(canvas: Canvas, view: View, figure: str, x: float, y: float, scale: float) -> None:
    canvas.stamp(
        f"spy-{figure}", art.daly(view["daly_value"]) if figure == "daly" else art.papa(), x, y, scale
    )


def draw_legend(canvas: Canvas, view: View) -> None:
    """Which way each figure walks, and how far it is from ending the game."""
    notes = {"daly": f"is a token worth {view['daly_value']}", "papa": "spoils his board"}
    for side, (figure, (name, colour)) in zip((-1, 1), FIGURES.items(), strict=True):
        y = CENTRE_Y + side * 52
        left = len(view["tokens"]) - view[f"{figure}_moves"]
        way = f"{left} step{'' if left == 1 else 's'} from home" if left else "is home again"
        draw_figure(canvas, view, figure, CENTRE_X - 82, y, 1.3)
        canvas.add(
            label(CENTRE_X - 38, y - 12, name, 15, colour, bold=True),
            label(CENTRE_X - 38, y + 6, notes[figure], 12),
            label(CENTRE_X - 38, y + 23, way, 12),
            # Above the centre, clockwise is to the right; so is anticlockwise below it.
            line(f"M{CENTRE_X - 60} {CENTRE_Y + side * 104}q60 {side * 40} 120 0", colour, 3),
            moved(art.arrowhead(colour), x=CENTRE_X + 60, y=CENTRE_Y + side * 104, turn=-side * 32),
        )


def draw_board(canvas: Canvas, view: View, board: int, x: float, y: float) -> None:
    ground = "#e6e3dc" if view["papa"] == board else "#e8f2d8"
    canvas.add(rect(x, y, BOARD_WIDTH, BOARD_HEIGHT, ground, rx=16, stroke=INK, stroke_width=1.3))
    roof = "#c9a27a"
    for figure, (name, colour) in FIGURES.items():
        if view[f"{figure}_home"] == board:
            roof = colour
            canvas.add(label(x + 54, y + 26, f"{name}'s", 11.5, colour, bold=True))
            canvas.add(label(x + 54, y + 40, "home", 11.5, colour, bold=True))
    canvas.add(moved(art.farmhouse(board, roof), x=x + 29, y=y + 28))
    visitors = [figure for figure in FIGURES if view[figure] == board]
    for place, figure in enumerate(visitors):
        draw_figure(canvas, view, figure, x + BOARD_WIDTH - 33 - 48 * place, y + 29, 1)
    draw_tokens(canvas, view, board, x + 28, y + 75)
    draw_face_down(canvas, view["face_down"][board], x + 33, y + 145)
    draw_face_up(canvas, view, board, x + 66, y + 100)
    canvas.add(spot(x, y, BOARD_WIDTH, BOARD_HEIGHT, f"board_{board}"))


def draw_tokens(canvas: Canvas, view: View, board: int, x: float, y: float) -> None:
    """At the end, each token bears the seat that takes it."""
    awards = [(award["value"], award["seat"]) for award in view["awards"][board]] if view["awards"] else []
    for place, (value, taker) in enumerate(awards or [(value, None) for value in view["tokens"][board]]):
        middle = x + place * 40
        if value > len(art.RIPENESS):
            canvas.add(tag(middle, y, str(value), size=14))
        else:
            canvas.stamp(f"spy-token-{value}", art.fruit_token(value), middle, y)
        if taker is not None:
            canvas.add(seat_badge(middle + 13, y + 13, taker, 8))


def draw_card(
    canvas: Canvas, seat: int, name: str | None, face_down: bool, x: float, y: float, scale: float = 1
) -> None:
    side = "down" if face_down else "up"
    canvas.stamp(f"spy-{seat}-{name}-{side}", art.card(seat, name, face_down), x, y, scale)


def draw_face_down(canvas: Canvas, card: View | None, x: float, y: float) -> None:
    if card is None:
        canvas.add(rect(x - 21, y - 29, 42, 58, "none", rx=6, stroke="#a9a597", stroke_dasharray="3 4"))
        return
    draw_card(canvas, card["seat"], card["card"], True, x, y, 1.25)
    canvas.add(seat_badge(x - 18, y - 27, card["seat"], 9))
    canvas.add(label(x, y + 42, "face down", 9.5, MUTED, anchor="middle"))


def draw_face_up(canvas: Canvas, view: View, board: int, x: float, y: float) -> None:
    """A row for each seat that shows cards here, ending in its strength."""
    rows: dict[int, list[str]] = {}
    for card in view["face_up"][board]:
        rows.setdefault(card["seat"], []).append(card["card"])
    pitch = min(31, 95 / max(len(rows), 1))
    for row, (seat, names) in enumerate(rows.items()):
        middle = y + (row + 0.5) * pitch
        scale = min((pitch - 3) / art.CARD_HEIGHT, 96 / len(names) / (art.CARD_WIDTH + 5))
        canvas.add(seat_badge(x + 8, middle, seat, 8))
        for place, name in enumerate(names):
            across = x + 20 + (place + 0.5) * (art.CARD_WIDTH + 5) * scale
            draw_card(canvas, seat, name, False, across, middle, scale)
        strength = f"={view['strengths'][board][seat]}"
        canvas.add(label(x + 149, middle + 5, strength, 13, SEATS[seat], anchor="end", bold=True))


def draw_seat(canvas: Canvas, view: View, seat: int, y: float) -> None:
    x, width = SEATS_LEFT, WIDTH - MARGIN - SEATS_LEFT
    canvas.add(panel(x, y, width, SEAT_PITCH - 8, SEATS[seat] if seat == view["to_move"] else None))
    canvas.add(seat_name(x + 12, y + 25, seat))
    if view["done"]:
        score = furniture.points(view["scores"][seat])
        canvas.add(label(x + width - 12, y + 25, score, 15, anchor="end", bold=True))
    hand = view["hands"][seat]
    for place in range(view["hand_sizes"][seat]):
        name = hand[place] if hand else None
        draw_card(canvas, seat, name, hand is None, x + 27 + place * 37.4, y + 61, 0.97)
        if seat == view["seat"]:
            canvas.add(spot(x + 9.5 + place * 37.4, y + 37, 35, 48, f"card_{name}"))
    for row, note in enumerate(seat_notes(view, seat)):
        canvas.add(caption(x + 12, y + 104 + row * 16, note, room=width))


def seat_notes(view: View, seat: int) -> list[str]:
    notes = []
    if view["hands"][seat] is None and view["hand_sizes"][seat]:
        notes.append("Not yet shown: " + " ".join(view["may_hold"][seat]))
    if lost := view["lost_counts"][seat]:
        notes.append("Lost to a tool: " + " ".join(view["lost"][seat] or ["?"] * lost))
    return notes
