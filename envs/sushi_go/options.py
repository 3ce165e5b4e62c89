"""The rule options. A number that is as printed is left out, so that one set of rules has one spelling."""

from collections.abc import Mapping
from types import MappingProxyType

from snackzoo.envs.engine.game import Options
from snackzoo.envs.engine.kernel import Record
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import NAMES
from snackzoo.envs.sushi_go.state import TIES
from snackzoo.support.checks import by_name, flag, one_of, shown, whole_number
from snackzoo.support.errors import InputError

FLAGS = ("pass_both_ways", "soy_sauce", "dummy")
DEFAULTS = MappingProxyType(
    {"ties": "split", **dict.fromkeys(FLAGS, False), "deck": None, "hand_size": None, "rounds": cards.ROUNDS}
)


def printed(num_players: int, options: Options) -> Options:
    deck = dict(zip(NAMES, cards.COPIES.tolist(), strict=True))
    return {
        "deck": {name: copies for name, copies in deck.items() if name != "soy_sauce" or options[name]},
        "hand_size": int(cards.HAND_SIZE[num_players + options["dummy"]]),
        "rounds": cards.ROUNDS,
    }


def _read_deck(deck: object, soy_sauce: bool) -> dict[str, int]:
    if not isinstance(deck, Mapping):
        raise InputError(f'deck must count every card, like {{"tempura": 4, "wasabi": 2}}, not {shown(deck)}')
    given = by_name(deck, NAMES, "card in deck")
    counts = {
        name: whole_number(given.get(name, 0), f"{name} in deck", 0, cards.MOST_COPIES) for name in NAMES
    }
    if sum(counts.values()) > cards.MOST_CARDS:
        raise InputError(f"a deck holds at most {cards.MOST_CARDS} cards, not {sum(counts.values())}")
    if bool(counts["soy_sauce"]) != soy_sauce:
        raise InputError("soy_sauce=True and soy_sauce cards in deck go together: give both, or neither")
    return {name: copies for name, copies in counts.items() if copies}


def check_options(num_players: int, options: Options) -> Options:
    flags = {name: flag(options[name], name) for name in FLAGS}
    if flags["dummy"] and num_players != 2:
        raise InputError(f"dummy=True is allowed with 2 players only, not {num_players}")
    usual = printed(num_players, flags)
    deck, size, rounds = (usual[name] if options[name] is None else options[name] for name in usual)
    if deck is not usual["deck"]:
        deck = _read_deck(deck, flags["soy_sauce"])
    size = whole_number(size, "hand_size", 1, cards.LARGEST_HAND)
    rounds = whole_number(rounds, "rounds", 1, cards.MOST_ROUNDS)
    hands = num_players + flags["dummy"]
    if hands * size * rounds > sum(deck.values()):
        raise InputError(
            f"{hands} hands × hand_size {size} × rounds {rounds} need {hands * size * rounds} cards, "
            f"but the deck has {sum(deck.values())}"
        )
    numbers = {"deck": deck, "hand_size": size, "rounds": rounds}
    changed = {name: number for name, number in numbers.items() if number != usual[name]}
    return {"ties": one_of(options["ties"], TIES, "ties"), **flags, **changed}


def configure(state: Record, options: Options) -> None:
    options = printed(int(state["num_players"]), options) | options
    state["full_ties"] = options["ties"] == "full"
    for name in (*FLAGS, "hand_size", "rounds"):
        state[name] = options[name]
    state["copies"] = [options["deck"].get(name, 0) for name in NAMES]
