"""The rules in words, for a person or a language model."""

from snackzoo.envs.engine.game import Options, View
from snackzoo.envs.sosig.deck import deck_data
from snackzoo.envs.sosig.words import counted

CLAIM = {"any_turn": "a complete Sosig of yours", "on_completion": "the Sosig that you have just completed"}
SPICY = {"per_card": "each spicy card in a Sosig that has", "per_sosig": "each Sosig whose spicy cards are"}


def rulebook(num_players: int, options: Options, view: View | None) -> list[str]:
    deck = deck_data(options["deck"])
    heads, bodies, orders = (
        sum(entry.get("count", 1) for entry in deck[stack]) for stack in ("heads", "bodies", "orders")
    )
    meats = ", ".join(
        f"{entry.get('count', 1)} {entry['card']}" + (f" of {entry['points']}" if "points" in entry else "")
        for entry in deck["mystery_meat"]
    )
    return [
        "Each player lays square cards in an area of their own, where x runs east and y north. A head has "
        "one open side. A body has two: opposite ones for a straight, and adjacent ones for a bend. A closed "
        "side may carry half a spinner, and two halves that touch make a whole one. "
        "Each card is meaty, pastry, saucy or spicy. Cards that are joined "
        "through open sides are one Sosig, which is complete when it has two heads.",
        f"The stacks hold {heads} heads, {bodies} bodies and {counted(orders, 'order')}. One head, two "
        "bodies, two orders and an award lie face up. A turn goes:",
        "1. Take a face-up card, or the top card of the head stack or the body stack.",
        "2. Place it, turned as you like, beside one of your cards. Wherever it touches a card, both sides "
        "must be open or both closed.",
        f"3. You claim each face-up order that {CLAIM[options['claim']]} meets. A Sosig claims once. A "
        "length counts the heads too. A shape spells the bodies from either head, as they are or mirrored: "
        "S straight on, L left, R right.",
        "4. You draw a Mystery Meat for each whole spinner that you made, and each claimed order that has "
        f"one. Their stack holds {meats}. A bonus scores its points. A chomp closes an open end of an "
        "opponent's Sosig, which can then never be complete. A burn takes the flavour and the point from a "
        "body in an opponent's incomplete Sosig. Pastry cards are safe from both.",
        "5. If you joined a saucy card to a saucy card, you go again, once.",
        "The game ends after the turn in which the head stack or the body stack runs out. Single cards and "
        "Sosigs with no head are then discarded, and you score:",
        "- 1 for each unburnt card.",
        f"- 1 more for {SPICY[options['spicy']]} two or more.",
        "- 4 for the most meaty cards, and 2 for the second most, with at least one. Tied players score in "
        "full, and a tie for the most leaves no second place.",
        "- -2 for each Sosig with only one head.",
        "- Your orders and bonuses.",
        "- The award, which counts complete Sosigs: its penalty if you are below its minimum, and its prize "
        "if you are the best of those who reach it.",
        "The highest total wins, and a tie is shared.",
    ]
