"""Setting up a position. The cards are laid one by one, by the rules' own code."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from snackzoo.envs.engine.kernel import Record, entry
from snackzoo.envs.sosig import pieces
from snackzoo.envs.sosig.deck import order_kind
from snackzoo.envs.sosig.deck_file import Sides, among, order_shape
from snackzoo.envs.sosig.grid import lay_card
from snackzoo.envs.sosig.orders import cards_missing
from snackzoo.envs.sosig.pieces import (
    BURN,
    CHOMP,
    FACES,
    OPEN,
    SPINNER,
    Award,
    Flavour,
    Shape,
    names,
    side_bits,
)
from snackzoo.envs.sosig.sabotage import burn, chomp, list_targets
from snackzoo.envs.sosig.scoring import update_scores
from snackzoo.envs.sosig.state import NO_ORDER, Phase
from snackzoo.support.checks import by_name, whole_number
from snackzoo.support.errors import InputError
from snackzoo.support.models import Model, Whole, validate


class Order(Model):
    length: Whole | None = None
    shape: Annotated[str, BeforeValidator(order_shape)] | None = None
    points: Whole | None = None
    mystery_meat: bool | None = None


class Card(Model):
    """As it lies, by its open sides; or upright, by its shape."""

    flavour: Annotated[str, among(names(Flavour), "flavour")]
    shape: Annotated[str, among(names(Shape), "shape")] | None = None
    open: Sides = ""
    spinner: Sides = ""


class Laid(Card):
    x: Whole
    y: Whole
    burnt: bool = False
    chomped: Sides = ""
    order: Order | None = None
    number: Any = None  # These two are in a view, and follow from the rest.
    sosig: Any = None


class Position(Model):
    areas: list[list[Laid] | None] | None = None
    turn: Whole | None = None
    market: list[Card | None] = Field([None] * 3, min_length=3, max_length=3)
    held: Card | None = None
    sabotage: Annotated[str, among(pieces.SABOTAGE_NAMES.values(), "sabotage")] | None = None
    orders: list[Order | None] = Field([None] * 2, min_length=2, max_length=2)
    award: Annotated[str, among(names(Award), "award")] | None = None
    bonuses: list[list[Annotated[Whole, Field(ge=1)]]] | None = None


@entry
def _lay(state: Record, seat: int, rank: int, face: int, rotation: int, chomped: int, burnt: bool) -> None:
    lay_card(state, seat, rank, face, rotation)
    number = state.num_cards - 1
    for side in range(4):
        if chomped >> side & 1:
            chomp(state, state.cards[number], 4 * number + side)
    if burnt:
        burn(state, state.cards[number])


@entry
def _settle(state: Record, targets: Any) -> None:
    if state.num_cards:  # as in play, where all scores are 0 until then
        update_scores(state)
    for victim in range(state.num_players):
        if state.sabotage and victim != state.seat and list_targets(state, victim, targets):
            state.victims |= 1 << victim


@entry
def _meets(state: Record, kind: int, number: int) -> bool:
    return cards_missing(state.order_kinds[kind], state.sosigs[number].tally, state.sosigs[number].path) == 0


class _Box:
    """The whole deck, from which the position takes its cards."""

    def __init__(self, state: Record) -> None:
        self._state, self._dice = state, np.random.default_rng(int(state["rng"]))
        stacks = ("heads", "bodies", "order_stack", "mystery_meat")
        self.left = {name: state[name]["cards"][: state[name]["size"]].tolist() for name in stacks}
        head, *bodies = state["market"].tolist()
        self.left["heads"].append(head)
        self.left["bodies"] += bodies
        self.left["order_stack"] += [kind for kind in state["orders"].tolist() if kind != NO_ORDER]

    def take(self, stack: str, fitting: list[int], what: str) -> int:
        if not (found := [card for card in fitting if card in self.left[stack]]):
            raise InputError(f"the deck has no {what}, or not so many")
        self.left[stack].remove(found[0])
        return found[0]

    def draw(self, stack: str) -> int:
        return self.take(stack, self._dice.permutation(sorted(self.left[stack])).tolist(), f"more {stack}")

    def tile(self, card: Card) -> tuple[int, int]:
        """Its face and rotation."""
        ends = side_bits(card.open + getattr(card, "chomped", ""))
        if not (ends or card.shape):
            raise InputError(f"a {card.flavour} card needs its open sides, or its shape")
        ends = ends or pieces.UPRIGHT[Shape[str(card.shape).upper()]]
        fits = (OPEN == ends) & (SPINNER == side_bits(card.spinner))
        fits &= (pieces.FLAVOUR == Flavour[card.flavour.upper()])[:, None]
        faces = [
            face
            for face in fits.any(axis=1).nonzero()[0]
            if card.shape in (None, FACES[face].shape.name.lower())
        ]
        what = f"{card.flavour} {card.shape or 'card'} that is open to {pieces.side_letters(ends)}"
        what += f" with half a spinner to {card.spinner}" if card.spinner else " with no spinner"
        face = self.take("heads" if ends.bit_count() == 1 else "bodies", list(map(int, faces)), what)
        return face, int(fits[face].argmax())

    def order(self, order: Order) -> int:
        if order.length is None and order.shape is None:
            raise InputError("an order needs its length or its shape")
        shape = order.shape or ""
        _, from_heads, length, _, _ = order_kind({"shape": shape, "points": 0})
        wanted = (set(from_heads), length if shape else order.length, order.points, order.mystery_meat)
        kinds = [
            kind
            for kind, (_, heads, *rest) in enumerate(self._state["order_kinds"].tolist())
            if kind and all(one in (None, own) for one, own in zip(wanted, (set(heads), *rest), strict=True))
        ]
        if len(kinds) > 1:
            # The same shape from its other end, or mirrored, may be an order of its own.
            path = order_kind({"shape": shape, "points": 0})[0]
            kinds = [kind for kind in kinds if self._state["order_kinds"][kind]["path"] == path] or kinds
        if len(kinds) > 1:
            raise InputError(
                f"the deck has several such orders: give the points of {order.model_dump(exclude_none=True)}"
            )
        return self.take("order_stack", kinds, f"order {order.model_dump(exclude_none=True)}")

    def put_back(self) -> None:
        state = self._state
        state["unseen"] = 0
        for name, cards in self.left.items():
            state[name]["size"], state[name]["cards"] = len(cards), 0
            state[name]["cards"][: len(cards)] = sorted(cards)
        for face in self.left["heads"] + self.left["bodies"]:
            state["unseen"][FACES[face].shape, FACES[face].flavour] += 1


def set_up(state: Record, position: Mapping[str, Any]) -> None:
    given = validate(Position, by_name(position, Position.model_fields, "position keyword"), "the position")
    players, box = int(state["num_players"]), _Box(state)
    areas = [area or [] for area in given.areas or [None] * players]
    bonuses = given.bonuses or [[]] * players
    if len(areas) != players or len(bonuses) != players:
        raise InputError(f"areas and bonuses need a list for each of {players} seats")
    if given.held and given.sabotage:
        raise InputError("a seat has a card to place, or a sabotage to aim, and not both")
    _set_turn(state, areas, given)
    if given.award:
        awards = state["awards"][: state["num_awards"]]
        if not len(named := awards[awards["kind"] == Award[given.award.upper()]]):
            raise InputError(f"the deck has no award {given.award}")
        state["award"] = named[0]
    for seat, area in enumerate(areas):
        _lay_area(state, box, seat, area)
        for points in bonuses[seat]:
            state["areas"][seat]["points"]["bonus"] += box.take(
                "mystery_meat", [points], f"bonus of {points}"
            )
    if given.held:
        state["held"], state["phase"] = box.tile(given.held)[0], Phase.PLACE
    if given.sabotage:
        code = CHOMP if given.sabotage == "chomp" else BURN
        state["sabotage"], state["phase"] = box.take("mystery_meat", [code], given.sabotage), Phase.VICTIM
    _turn_up(state, box, given)
    box.put_back()
    _settle(state, np.zeros(pieces.MAX_TARGETS, np.int32))
    if given.sabotage and not state["victims"]:
        raise InputError(f"no rival has a card for the {given.sabotage} to hit")
    if state["phase"] == Phase.TAKE and not (box.left["heads"] and box.left["bodies"]):
        raise InputError("a stack is empty, so the game is over")


def _set_turn(state: Record, areas: list[list[Laid]], given: Position) -> None:
    """Each turn lays a card, and only a saucy one gives another. That keeps an area within its limits."""
    sizes = [len(area) for area in areas]
    seat = (
        sizes.index(min(sizes)) if given.turn is None else whole_number(given.turn, "turn", 0, len(areas) - 1)
    )
    played = np.arange(len(areas)) < seat + bool(given.sabotage)
    most = sizes - played.astype(int)
    fewest = most - [sum(card.flavour == "saucy" for card in area[1:]) for area in areas]
    if max(0, *fewest) > min(most) or max(sizes) > pieces.MAX_AREA:
        raise InputError(f"with seat {seat} to move, the seats cannot have laid {sizes} cards")
    state["seat"], state["acting"], state["round"] = seat, 1 << seat, min(most)


def _lay_area(state: Record, box: _Box, seat: int, cards: list[Laid]) -> None:
    area, claims = state["areas"][seat], {}
    # A closed side may lie against a chomped end, so such ends go first.
    waiting = sorted(((card, *box.tile(card)) for card in cards), key=lambda each: not each[0].chomped)
    while waiting:
        sites = state["sites"][area["sites"][: area["num_sites"]]]
        for card, face, rotation in waiting:
            ends, chomped = int(OPEN[face, rotation]), side_bits(card.chomped)
            here = (sites["x"].astype(int) == card.x) & (sites["y"].astype(int) == card.y)
            fits = (
                here
                & (ends & (sites["open"] | sites["closed"]) == sites["open"])
                & (sites["open"] & chomped == 0)
            )
            if fits.any():
                break
        else:
            raise InputError(
                f"seat {seat}'s card at ({waiting[0][0].x}, {waiting[0][0].y}) cannot be laid. An area "
                "begins at (0, 0), its cards touch, and where they do both sides are open or both closed"
            )
        waiting.remove((card, face, rotation))
        if (card.flavour == "pastry" and (chomped or card.burnt)) or (card.burnt and ends.bit_count() == 1):
            raise InputError(
                f"no pastry card is chomped or burnt, and no head burnt, as at ({card.x}, {card.y})"
            )
        for code in [CHOMP] * chomped.bit_count() + [BURN] * card.burnt:
            box.take("mystery_meat", [code], pieces.SABOTAGE_NAMES[code])
        if card.order:
            claims[int(state["num_cards"])] = box.order(card.order)
        _lay(state, seat, int(fits.argmax()), face, rotation, chomped, card.burnt)
    may_claim = area["waiting"][: area["num_waiting"]].tolist()
    for number, kind in claims.items():
        card = state["cards"][number]
        if (sosig := int(card["sosig"])) not in may_claim or not _meets(state, kind, sosig):
            raise InputError(
                f"the Sosig at ({card['x']}, {card['y']}) is not one that could claim that order"
            )
        may_claim.remove(sosig)
        state["sosigs"][sosig]["order"] = kind
        area["points"]["orders"] += state["order_kinds"][kind]["points"]
    may_claim *= not state["claim_on_completion"]
    area["num_waiting"], area["waiting"] = len(may_claim), 0
    area["waiting"][: len(may_claim)] = may_claim


def _turn_up(state: Record, box: _Box, given: Position) -> None:
    """Those that are named first, so that no draw takes one of them."""
    market = [box.tile(card)[0] if card else None for card in given.market]
    orders = [box.order(order) if order else None for order in given.orders]
    for slot, face in enumerate(market):
        if face is not None and (FACES[face].shape == Shape.HEAD) != (slot == 0):
            raise InputError("the market holds a head, and then two bodies")
        state["market"][slot] = box.draw("bodies" if slot else "heads") if face is None else face
    state["orders"] = [
        kind or (box.draw("order_stack") if box.left["order_stack"] else NO_ORDER) for kind in orders
    ]
