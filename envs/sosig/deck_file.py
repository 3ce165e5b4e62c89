"""What a deck file may say. Its limits are what keeps compiled code inside the state's arrays."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from snackzoo.envs.sosig import pieces
from snackzoo.envs.sosig.pieces import Award, Flavour, Shape, names, side_bits, side_letters
from snackzoo.envs.sosig.sosigs import TURNS
from snackzoo.support.checks import one_of, shown
from snackzoo.support.models import Format1, Model, Whole


def among(allowed: Iterable[str], what: str) -> BeforeValidator:
    return BeforeValidator(lambda value: one_of(value, allowed, what))


def _sides(value: object) -> str:
    letters = value.strip().upper() if isinstance(value, str) else "?"
    if len(letters) != len(side_letters(side_bits(letters))):
        raise ValueError(f"unknown sides {shown(value)}. Give letters of {pieces.SIDES}, each at most once")
    return side_letters(side_bits(letters))


def order_shape(value: object) -> str:
    letters = value.strip().upper() if isinstance(value, str) else ""
    if not (1 <= len(letters) <= pieces.MAX_SHAPE and set(letters) <= set(TURNS)):
        raise ValueError(
            f"unknown order shape {shown(value)}. Give 1 to {pieces.MAX_SHAPE} of the letters S, L and R"
        )
    return letters


def _holding(fewest: int, most: int) -> AfterValidator:
    def check(entries: Sequence[Any]) -> Sequence[Any]:
        cards = sum(getattr(entry, "count", 1) for entry in entries)
        if not fewest <= cards <= most:
            size = f"has {cards:,}" if cards else "is empty"
            raise ValueError(f"this stack needs from {fewest} to {most} cards, but it {size}")
        return entries

    return AfterValidator(check)


Sides = Annotated[str, BeforeValidator(_sides)]
Points = Annotated[Whole, Field(ge=0, le=pieces.MAX_POINTS)]


class _Copies(Model):
    count: Whole = Field(1, ge=1, le=pieces.MAX_STACK)


class HeadEntry(_Copies):
    shape: Annotated[str, among(["head"], "shape of head")] = "head"
    flavour: Annotated[str, among(names(Flavour), "flavour")]
    spinner: Sides = ""

    @model_validator(mode="after")
    def _spinners_are_on_closed_sides(self) -> Self:
        open_sides = pieces.UPRIGHT[Shape[self.shape.upper()]]
        if side_bits(self.spinner) & open_sides:
            closed = side_letters(~open_sides)
            raise ValueError(f"a spinner needs a closed side, and an upright {self.shape} has only {closed}")
        return self


class BodyEntry(HeadEntry):
    shape: Annotated[str, among(["straight", "bend"], "shape of body")] = Field()


class OrderEntry(_Copies):
    length: Annotated[Whole, Field(ge=2, le=pieces.MAX_AREA)] | None = None
    shape: Annotated[str, BeforeValidator(order_shape)] | None = None
    points: Points
    mystery_meat: bool = False

    @model_validator(mode="after")
    def _asks_for_one_thing(self) -> Self:
        if (self.length is None) == (self.shape is None):
            raise ValueError("an order has either a length or a shape")
        return self


class MysteryMeatEntry(_Copies):
    card: Annotated[str, among([*pieces.SABOTAGE_NAMES.values(), "bonus"], "Mystery Meat")]
    points: Points = 0

    @model_validator(mode="after")
    def _only_a_bonus_has_points(self) -> Self:
        if (self.card == "bonus") != (self.points > 0):
            raise ValueError(
                f"a bonus has from 1 to {pieces.MAX_POINTS} points, and a chomp or a burn has none"
            )
        return self


class AwardEntry(Model):
    name: Annotated[str, among(names(Award), "award")]
    minimum: Whole = Field(ge=1, le=pieces.MAX_AREA)
    prize: Points
    penalty: Points


class DeckFile(Model):
    version: Format1 = 1
    # Turning up the market must leave a card face down in both stacks.
    heads: Annotated[list[HeadEntry], _holding(2, pieces.MAX_STACK)]
    bodies: Annotated[list[BodyEntry], _holding(3, pieces.MAX_STACK)]
    orders: Annotated[list[OrderEntry], _holding(1, pieces.MAX_ORDERS)]
    mystery_meat: Annotated[list[MysteryMeatEntry], _holding(1, pieces.MAX_MYSTERY_MEAT)]
    awards: Annotated[list[AwardEntry], _holding(1, pieces.MAX_AWARDS)]

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        tiles = [*self.heads, *self.bodies]
        cards = sum(entry.count for entry in tiles)
        saucy = sum(entry.count for entry in tiles if entry.flavour == "saucy")
        if cards > pieces.MAX_DECK or cards + saucy > pieces.MAX_DECK_SAUCY_TWICE:
            raise ValueError(
                f"heads and bodies are {cards} cards, {saucy} of them saucy. The limit is {pieces.MAX_DECK}, "
                f"and {pieces.MAX_DECK_SAUCY_TWICE} with each saucy card counted twice"
            )
        return self
