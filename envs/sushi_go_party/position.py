"""Setting up a position from card names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, entry
from snackzoo.envs.sushi.dealing import draw_cards
from snackzoo.envs.sushi.names import as_list, held_by, named_in, read_card_lists, read_cards
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.actions import COPYABLE, NEVER_ON_SHOW
from snackzoo.envs.sushi_go_party.cards import CARD_NAMES, FIRST_NUMBER, KIND, KIND_NAMES, Card, Kind
from snackzoo.envs.sushi_go_party.score_sheet import places_gone
from snackzoo.envs.sushi_go_party.scoring import value_tables
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, NO_CARD, SLOTS
from snackzoo.envs.sushi_go_party.tableau import URAMAKI_GOAL, URAMAKI_PLACES, form_on_arrival, lay
from snackzoo.support.checks import by_name, whole_number
from snackzoo.support.errors import InputError

KEYWORDS = ("hands", "tables", "round", "desserts", "scores", "discards", "uramaki_prize")
SCORE_RANGE = (-50, 300)
DISCARDABLE = (Kind.MISO_SOUP, Kind.URAMAKI, Kind.SPOON, Kind.MENU, Kind.TAKEOUT_BOX, Kind.SPECIAL_ORDER)
IS_DESSERT_SLOT = np.arange(SLOTS) >= FIRST_DESSERT_SLOT

# What a user may write: the printed card (any, for a flipped one), the form it lies in, and its number.
WORDS = {
    **{name: (card, card, 0) for card, name in enumerate(CARD_NAMES)},
    **{
        f"{CARD_NAMES[card]} #{number}": (card, card, number)
        for card in range(Card.CHOPSTICKS, Card.TAKEOUT_BOX + 1)
        for number in range(FIRST_NUMBER[card], FIRST_NUMBER[card] + 3)
    },
    **{f"copy_{cards.FORM_NAMES[form]}": (Card.SPECIAL_ORDER.value, form, 0) for form in COPYABLE},
    "flipped": (NO_CARD, Card.FLIPPED.value, 0),
}


@dataclass
class Piece:
    """A card that the position names. `slot` is filled in when it is taken from the box."""

    name: str
    card: int
    form: int
    number: int
    slot: int = NO_CARD


Pieces = list[list[Piece]]


def set_up(state: Record, position: Mapping[str, Any]) -> None:
    given = by_name(position, KEYWORDS, "position keyword")
    players = int(state["num_players"])
    state["round"] = whole_number(given.get("round", 1), "round", 1, cards.ROUNDS) - 1
    state["uramaki_places"] = places_gone(given.get("uramaki_prize", 8))
    scores = as_list(given.get("scores", [0] * players), "scores", "numbers", players, players)
    state["scores"][:players] = [whole_number(score, "a score", *SCORE_RANGE) for score in scores]
    tables = _read_lists(given.get("tables", [[]] * players), "tables", players)
    desserts = _read_lists(given.get("desserts", [[]] * players), "desserts", players)
    discards = _pieces(read_cards(given.get("discards", []), list(WORDS), "discards"))
    listed_hands = as_list(
        given.get("hands", [None] * players), "hands", "hands (one a seat)", players, players
    )
    hands = _read_lists(list(map(named_in, listed_hands)), "hands", players)

    _check_places(state, hands, tables, desserts, discards)
    turn = _count_turns(players, tables, discards)
    _check_history(state, turn, tables, desserts, discards)
    size = int(cards.HAND_SIZE[players]) - turn
    for seat, hand in enumerate(listed_hands):
        if hand is not None and len(hand) != size:
            raise InputError(
                f"after {turn} turns hands[{seat}] must hold {size} cards, not {len(hand)}. "
                "The tables and discards say how many turns were played; None deals a hand at random"
            )

    box = state["unplayed"].astype(np.int64)
    _take_named(state, box, list(_each(hands, tables, desserts, [discards])))
    _set_pile_aside(state, box)
    for piece in _each(tables):
        if piece.slot == NO_CARD:
            [piece.slot] = _take_at_random(state, box, ~np.isin(state["cards"], NEVER_ON_SHOW), 1)
    state["turn"], state["shift"] = turn, turn % players
    for seat, hand in enumerate(hands):
        slots = [piece.slot for piece in hand] + _take_at_random(state, box, True, size - len(hand))
        state["hands"][held_by(state, seat)] = _counts(slots)
    draw_cards(state, box, 0)  # what is left is the deck
    state["unplayed"] = box + state["pile"] + state["hands"].sum(axis=0)
    state["discards"] = _counts([piece.slot for piece in discards])
    for seat in range(players):
        _keep_desserts(state, seat, desserts[seat])
        _lay_table(state, seat, tables[seat])
    state["turn"] = turn
    _value_tables(state)


def _pieces(words: list[int]) -> list[Piece]:
    names = list(WORDS)
    return [Piece(names[word], *WORDS[names[word]]) for word in words]


def _read_lists(value: Any, what: str, players: int) -> Pieces:
    return [_pieces(words) for words in read_card_lists(value, list(WORDS), what, players, players)]


def _each(*groups: Pieces) -> Iterator[Piece]:
    return (piece for group in groups for pieces in group for piece in pieces)


def _counts(slots: list[int]) -> Array:
    return np.bincount(np.array(slots, np.int64), minlength=SLOTS)


def _check_places(
    state: Record, hands: Pieces, tables: Pieces, desserts: Pieces, discards: list[Piece]
) -> None:
    """Refuse a card that is off the menu, or in a place that it could not have reached."""
    for piece in _each(hands, tables, desserts, [discards]):
        shown = Card.TAKEOUT_BOX if piece.form == Card.FLIPPED else cards.FACE[piece.form]
        for card in {piece.card, shown} - {NO_CARD}:
            if state["slots"][card] == NO_CARD:
                menu = ", ".join(KIND_NAMES[kind] for kind in state["menu"])
                raise InputError(f"{piece.name} needs {KIND_NAMES[KIND[card]]} on the menu, which is {menu}")
    for piece in _each(hands, [discards]):
        if piece.card != piece.form:
            raise InputError(f"{piece.name} can lie on a table only: elsewhere, name the printed card")
    for piece in _each(tables):
        if piece.form in NEVER_ON_SHOW:
            raise InputError(f"no {piece.name} stays on a table: it is discarded, or a copy such as copy_tea")
    for piece in _each(desserts):
        if not cards.IS_DESSERT[piece.form] or state["round"] == 0:
            raise InputError(f"`desserts` are those kept from earlier rounds, so {piece.name} cannot be one")
    for piece in discards:
        if KIND[piece.card] not in DISCARDABLE:
            raise InputError(f"nothing discards {piece.name} during a round")


def _count_turns(players: int, tables: Pieces, discards: list[Piece]) -> int:
    """A turn puts one card a player on the tables or among the discards. A menu adds one from the deck."""
    played = sum(map(len, tables)) + sum(piece.card != Card.MENU for piece in discards)
    turn, sizes = played // players, [len(table) for table in tables]
    if played % players or max(sizes) > turn:
        raise InputError(
            f"each player plays one card a turn, but the tables hold {sizes} and the discards, menus apart, "
            f"{played - sum(sizes)}"
        )
    if turn >= cards.HAND_SIZE[players]:
        raise InputError(
            f"a round has {cards.HAND_SIZE[players]} turns, so fewer must have been played, not {turn}"
        )
    return turn


def _check_history(state: Record, turn: int, tables: Pieces, desserts: Pieces, discards: list[Piece]) -> None:
    """Refuse what the turns and rounds so far could not have led to."""
    forms = [piece.form for piece in _each(tables)]
    if forms.count(Card.MISO_SOUP) > turn:
        raise InputError(f"soups of one turn spoil each other, so the tables hold at most {turn} miso_soup")
    if Card.FLIPPED in forms and not any(piece.card == Card.TAKEOUT_BOX for piece in discards):
        raise InputError("a flipped card needs a takeout_box among the discards")
    if state["uramaki_places"] and state["menu"][cards.ROLL] != Kind.URAMAKI:
        raise InputError("uramaki_prize needs uramaki on the menu")
    kept = sum(piece.card == piece.form for piece in _each(desserts))
    added = _desserts_added(state, state["round"])
    if kept > added:
        raise InputError(f"{kept} desserts are kept, but the earlier rounds had only {added}")


def _desserts_added(state: Record, rounds: int) -> int:
    return int(cards.DESSERTS_ADDED[int(state["num_players"] >= cards.LARGE_PARTY), :rounds].sum())


def _take_named(state: Record, box: Array, pieces: list[Piece]) -> None:
    """Cards with a number go first. The others get the lowest numbers left: hands, then tables."""
    for piece in sorted(pieces, key=lambda piece: not piece.number):
        if piece.card == NO_CARD:
            continue
        slots = np.flatnonzero(state["cards"] == piece.card)
        if piece.number:
            slots = slots[[piece.number - FIRST_NUMBER[piece.card]]]
        if not box[slots].any():
            name = piece.name if piece.number else CARD_NAMES[piece.card]
            raise InputError(
                f"the position needs more {name} cards than the game's {state['unplayed'][slots].sum()}"
            )
        piece.slot = int(slots[box[slots] > 0][0])
        box[piece.slot] -= 1


def _set_pile_aside(state: Record, box: Array) -> None:
    added = _desserts_added(state, state["round"] + 1)
    named = (state["unplayed"] - box)[IS_DESSERT_SLOT].sum()
    if named > added:
        raise InputError(f"the position has {named} desserts, but only {added} are in play by that round")
    in_pile = state["unplayed"][IS_DESSERT_SLOT].sum() - added
    state["pile"] = _counts(_take_at_random(state, box, IS_DESSERT_SLOT, in_pile))


def _take_at_random(state: Record, box: Array, among: Array, number: int) -> list[int]:
    if (box * among).sum() < number:
        raise InputError("too few cards are left for the hands and the flipped cards")
    slots = draw_cards(state, box * among, number)
    box -= _counts(slots)
    return slots


def _keep_desserts(state: Record, seat: int, pieces: list[Piece]) -> None:
    for piece in pieces:
        state["players"][seat]["desserts"][piece.form] += 1
        state["dessert_icons"][:, seat] += cards.DESSERT_ICONS[piece.form]
        state["kept"][piece.slot] += 1
    state["tiebreak"][seat] = len(pieces)


def _lay_table(state: Record, seat: int, pieces: list[Piece]) -> None:
    player = state["players"][seat]
    for turn, piece in enumerate(pieces):
        if piece.form >= cards.ON_WASABI and not player["forms"][Card.WASABI]:
            raise InputError(f"{piece.name} needs a free wasabi before it on the table")
        number = 0
        if FIRST_NUMBER[piece.form]:
            slots = (
                [piece.slot] if piece.card == piece.form else [p.slot for p in pieces if p.card == piece.form]
            )
            # The model of a copy may have been used since.
            first = state["slots"][piece.form]
            number = int(FIRST_NUMBER[piece.form] + min(slots, default=first) - first)
        state["turn"] = turn
        _lay_card(state, seat, piece.slot, piece.form, number)
    state["soups"] = 0
    if state["amounts"][Kind.URAMAKI, seat] >= URAMAKI_GOAL and state["uramaki_places"] < URAMAKI_PLACES:
        raise InputError(
            f"tables[{seat}] has {URAMAKI_GOAL} uramaki icons, which would have won a prize and gone"
        )


@entry
def _value_tables(state: Record) -> None:
    value_tables(state)


@entry
def _lay_card(state: Record, seat: int, slot: int, form: int, number: int) -> None:
    is_original = state.cards[slot] == form
    lay(state, seat, slot, form_on_arrival(state.players[seat], form) if is_original else form, number)
