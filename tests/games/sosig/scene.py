"""A table on which a test lays whatever cards it likes."""

from games.sosig import referee
from games.sosig.support import HOUSE_DECK

from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.envs.sosig.pieces import BURN, CHOMP, FACES, Face, Flavour, Shape, side_bits
from snackzoo.envs.sosig.sosigs import spell_path
from snackzoo.envs.sosig.state import NO_ORDER, Phase
from snackzoo.envs.tables import new_table


def _order_entry(wanted, points, symbol=False):
    return {
        "shape" if isinstance(wanted, str) else "length": wanted,
        "points": points,
        "mystery_meat": symbol,
    }


def _face(card):
    """`card` is a flavour, a shape, and perhaps the sides of its spinner halves when upright."""
    flavour, shape, *spinner = card.upper().split()
    return FACES.index(Face(Shape[shape], Flavour[flavour], side_bits("".join(spinner))))


class Scene:
    """`orders` are (length or shape, points[, symbol]): two face up, then the stack. `meat` is that stack."""

    def __init__(self, players=2, orders=(), meat=(), award="longest", **options):
        deck = {**HOUSE_DECK, "awards": [entry for entry in HOUSE_DECK["awards"] if entry["name"] == award]}
        deck["orders"] = [_order_entry(*order) for order in orders] or deck["orders"]
        self.table = new_table("sosig", players, seed=0, deck=deck, **options)
        state = self.table.state
        kinds = [
            (spell_path(path) or length, points)
            for path, _, length, points, _ in state["order_kinds"].tolist()
        ]
        numbers = [kinds.index(order[:2]) for order in orders]
        state["orders"] = [*numbers, NO_ORDER, NO_ORDER][:2]
        self.fill("order_stack", numbers[2:])
        self.fill("mystery_meat", [{"chomp": CHOMP, "burn": BURN}.get(card, card) for card in meat])

    def fill(self, name, cards):
        stack = self.table.state[name]
        stack["size"], stack["cards"][: len(cards)] = len(cards), sorted(cards)

    @property
    def view(self):
        return self.table.view(None)

    def lines(self, line):
        return [lines[line] for lines in self.view["score_lines"]]

    def _give_turn(self, seat, phase):
        state = self.table.state
        assert self.view["phase"] in ("take", "place")
        state["seat"], state["acting"], state["phase"] = seat, 1 << seat, phase

    def show(self, seat, market):
        self._give_turn(seat, Phase.TAKE)
        self.table.state["market"] = [_face(card) for card in market]

    def hold(self, seat, card):
        self._give_turn(seat, Phase.PLACE)
        self.table.state["held"] = _face(card)

    def moves(self, *keys):
        return sorted(tuple(move[key] for key in keys) for move in legal_moves(self.table).values())

    def choose(self, **wanted):
        moves = legal_moves(self.table).items()
        self.table.step(next(action for action, move in moves if wanted.items() <= move.items()))

    def lay(self, seat, card, x, y, sides, **wanted):
        self.hold(seat, card)
        self.choose(x=x, y=y, open=sides, **wanted)

    def build(self, seat, shape, flavours="pastry", heads=2, x=0):
        """A Sosig that starts northwards at (x, 0). `flavours` names each card's in turn, or all at once."""
        kinds = ["head"] * (heads > 0) + list(shape) + ["head"] * (heads > 1)
        flavours = flavours.split() if " " in flavours else [flavours] * len(kinds)
        cell, heading = (x, 0), "N"
        for index, (kind, flavour) in enumerate(zip(kinds, flavours, strict=True)):
            back = referee.OPPOSITE[heading]
            heading = "NESW"[("NESW".index(heading) + {"L": -1, "R": 1}.get(kind, 0)) % 4]
            sides = (back if index else heading) if kind == "head" else back + heading
            name = {"head": "head", "S": "straight"}.get(kind, "bend")
            self.lay(seat, f"{flavour} {name}", *cell, "".join(side for side in "NESW" if side in sides))
            cell = referee.beside(cell, heading)

    def spin(self, seat):
        """Make a whole spinner of two pastry heads, back to back, as a seat's first cards."""
        self.lay(seat, "pastry head S", 0, 0, "N")
        self.lay(seat, "pastry head S", 0, -1, "S")
