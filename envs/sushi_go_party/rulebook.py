"""The rules in words, for a person or a language model."""

from snackzoo.envs.engine.game import Options, View
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.cards import CARD_NAMES, COPIES, FIRST_CARD, KIND_NAMES, Kind
from snackzoo.envs.sushi_go_party.menus import RULE, kinds_of

KINDS = {
    Kind.NIGIRI: "egg 1 point, salmon 2, squid 3",
    Kind.MAKI: "the most icons score {maki}. It takes at least one icon, and a tie skips no place",
    Kind.TEMAKI: "the most score +4{fewest_temaki}",
    Kind.URAMAKI: "whoever reaches 10 icons discards them at once for the next of the prizes 8, 5 and 2. "
    "When the round ends, the most icons left take the next prize",
    Kind.TEMPURA: "5 points for each pair",
    Kind.SASHIMI: "10 points for each set of three",
    Kind.DUMPLING: "1, 3, 6, 10 or 15 points in all for one, two, three, four, or five and more",
    Kind.EEL: "-3 for one, and 7 in all for two or more",
    Kind.TOFU: "2 points for one, 6 for two, and 0 for three or more",
    Kind.EDAMAME: "each scores 1 for every opponent who has any, up to 4",
    Kind.MISO_SOUP: "3 points, but if two or more are played in one turn, they are all discarded",
    Kind.ONIGIRI: "1, 4, 9 or 16 points for each set of one to four different shapes",
    Kind.CHOPSTICKS: "in a later turn of the round, answer use_chopsticks before you pick. After the reveal "
    "you play a second card, and the chopsticks go into that hand",
    Kind.SPOON: "in a later turn of the round, answer use_spoon before you pick. After the reveal you call a "
    "kind or a card. The first opponent to your left who holds one gives it to you to play, and takes the "
    "spoon into their hand. If nobody has one, the spoon is discarded",
    Kind.MENU: "you see four cards of the deck, and play one that is not a menu. The menu is discarded",
    Kind.TAKEOUT_BOX: "flip any of your cards from earlier turns of the round, and then answer done. Each is "
    "now worth 2 points and nothing else. The box is discarded",
    Kind.SPECIAL_ORDER: "becomes a copy of a card on your table from this round, or else is discarded",
    Kind.WASABI: "your next nigiri this round goes on it, and scores three times as much",
    Kind.SOY_SAUCE: "each scores 4 if nobody has more colours on the table than you. {colours}",
    Kind.TEA: "each scores 1 for every card of the commonest colour on your table. {colours}",
    Kind.PUDDING: "a dessert. The most score +6{fewest_pudding}",
    Kind.GREEN_TEA_ICE_CREAM: "a dessert. 12 points for each set of four",
    Kind.FRUIT: "a dessert. Each of watermelon (w), orange (o) and pineapple (p) scores -2, 0, 1, 3, 6 or 10 "
    "for none, one, two, three, four, or five and more icons",
}


def rulebook(num_players: int, options: Options, view: View | None) -> list[str]:
    served = kinds_of(view["menu"] if view else options["menu"])
    kinds = [Kind.NIGIRI, *served] if served else [k for k in KINDS if not cards.BANNED[num_players, k]]
    large = num_players >= cards.LARGE_PARTY
    details = {
        "maki": "6, the second most 4 and the third most 2" if large else "6 and the second most 3",
        "fewest_temaki": " and the fewest -4" * (num_players > 2),
        "fewest_pudding": " and the fewest -6" * (num_players > 2),
        "colours": "Each kind is a colour, and wasabi counts as nigiri",
    }
    return [
        f"The game has {cards.ROUNDS} rounds, and a round deals {cards.HAND_SIZE[num_players]} cards to each "
        "player. In a turn everyone picks one card of their hand in secret, the picks are laid face up "
        "together, any cards with a # act from the lowest number up, and each hand passes to the next seat "
        "up (left). When the hands are empty, the cards on the table score, and are shuffled back.",
        "Desserts are different: {}, {} and {} of them join the deck before the rounds, they stay with "
        "whoever played them, and they score when the game ends.".format(*cards.DESSERTS_ADDED[int(large)]),
        "The kinds on the menu:"
        if served
        else f"Each game draws a menu from these kinds. {RULE}, and nigiri.",
        *(f"- {_with_copies(kind)}: {KINDS[Kind(kind)].format_map(details)}." for kind in kinds),
        "Tied players each get the whole prize or penalty, and having none counts as having the fewest.",
        "The highest total wins. Between equal totals the most desserts win, and a further tie is shared.",
    ]


def _with_copies(kind: int) -> str:
    own = range(FIRST_CARD[kind], FIRST_CARD[kind + 1])
    counts = [f"{COPIES[card]} {CARD_NAMES[card] if len(own) > 1 else 'cards'}" for card in own]
    return f"{KIND_NAMES[kind]} ({', '.join(counts)})"
