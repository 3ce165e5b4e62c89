"""The rules in words, for a person or a language model."""

from snackzoo.envs.engine.game import Options, View
from snackzoo.envs.sushi_go.options import printed

CARDS = {
    "tempura": "5 points for each pair",
    "sashimi": "10 points for each set of three",
    "dumpling": "1, 3, 6, 10 or 15 points in all for one, two, three, four, or five and more",
    "egg_nigiri": "1 point",
    "salmon_nigiri": "2 points",
    "squid_nigiri": "3 points",
    "maki_1": "1 maki icon",
    "maki_2": "2 maki icons",
    "maki_3": "3 maki icons",
    "wasabi": "your next nigiri this round goes on it, and scores three times as much",
    "chopsticks": "no points. In a later turn of the round you may answer use_chopsticks, and then pick two "
    "cards, one after the other. The chopsticks go into that hand, and are passed on",
    "pudding": "kept until the game ends, when the most puddings score +6{penalty}. "
    "If everyone has as many, nobody scores",
    "soy_sauce": "its holders divide 4 points if nobody has more colours on the table than they do. Nigiri "
    "and wasabi are one colour, all maki are one, and each other kind is its own",
}
TIES = {
    "split": "Tied players divide a prize or penalty, rounding towards zero. "
    "A tie for the most maki leaves no second place.",
    "full": "Tied players each get the whole prize or penalty for maki or pudding. "
    "A tie for the most maki leaves a second place.",
}
DUMMY = (
    "A dummy plays too, from a face-down pile. The players control it in turn: the controller draws its "
    "top card into their hand, picks for themselves, and then picks for the dummy. It competes for prizes, "
    "never uses chopsticks, and cannot win."
)


def rulebook(num_players: int, options: Options, view: View | None) -> list[str]:
    options = printed(num_players, options) | options
    deck, rounds = options["deck"], options["rounds"]
    penalty = " and the fewest -6" * (num_players + options["dummy"] > 2)
    passing = "to the next seat up (left)" + ", but down in even rounds" * options["pass_both_ways"]
    return [
        f"The deck is shuffled once. The game has {rounds} round{'s' * (rounds > 1)}, and a round deals "
        f"{options['hand_size']} cards to each player. In a turn everyone picks one card of their hand in "
        f"secret, the picks are laid face up together, and each hand passes {passing}. When the hands are "
        "empty, the cards on the table score, and are then discarded.",
        *[DUMMY] * options["dummy"],
        "The cards, with their copies in the deck:",
        *(f"- {name} ({copies}): {CARDS[name].format(penalty=penalty)}." for name, copies in deck.items()),
        *["Each round, the most maki icons score 6 and the second most 3. It takes at least one icon."]
        * any(name.startswith("maki") for name in deck),
        TIES[options["ties"]],
        "The highest total wins. Between equal totals the most puddings win, and a further tie is shared.",
    ]
