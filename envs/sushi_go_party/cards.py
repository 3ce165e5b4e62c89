"""The cards of Sushi Go Party!, the kinds that a menu is made of, and the forms a card takes on a table."""

from enum import IntEnum

import numpy as np

from snackzoo.envs.sushi.scoring import WASABI_FACTOR


class Kind(IntEnum):
    """What a menu lists. Onigiri is the last appetizer so that its four shapes lie side by side."""

    NIGIRI = 0
    MAKI = 1
    TEMAKI = 2
    URAMAKI = 3
    TEMPURA = 4
    SASHIMI = 5
    DUMPLING = 6
    EEL = 7
    TOFU = 8
    EDAMAME = 9
    MISO_SOUP = 10
    ONIGIRI = 11
    CHOPSTICKS = 12
    SPOON = 13
    MENU = 14
    TAKEOUT_BOX = 15
    SPECIAL_ORDER = 16
    WASABI = 17
    SOY_SAUCE = 18
    TEA = 19
    PUDDING = 20
    GREEN_TEA_ICE_CREAM = 21
    FRUIT = 22
    FLIPPED = 23  # on no menu, but scored like a kind


class Card(IntEnum):
    """The printed cards, and after them the other forms in which a card can lie on a table."""

    EGG_NIGIRI = 0
    SALMON_NIGIRI = 1
    SQUID_NIGIRI = 2
    MAKI_1 = 3
    MAKI_2 = 4
    MAKI_3 = 5
    TEMAKI = 6
    URAMAKI_3 = 7
    URAMAKI_4 = 8
    URAMAKI_5 = 9
    TEMPURA = 10
    SASHIMI = 11
    DUMPLING = 12
    EEL = 13
    TOFU = 14
    EDAMAME = 15
    MISO_SOUP = 16
    ONIGIRI_CIRCLE = 17
    ONIGIRI_TRIANGLE = 18
    ONIGIRI_SQUARE = 19
    ONIGIRI_RECTANGLE = 20
    CHOPSTICKS = 21
    SPOON = 22
    MENU = 23
    TAKEOUT_BOX = 24
    SPECIAL_ORDER = 25
    WASABI = 26
    SOY_SAUCE = 27
    TEA = 28
    PUDDING = 29
    GREEN_TEA_ICE_CREAM = 30
    FRUIT_WW = 31
    FRUIT_OO = 32
    FRUIT_PP = 33
    FRUIT_WO = 34
    FRUIT_WP = 35
    FRUIT_OP = 36
    FLIPPED = 37
    EGG_NIGIRI_ON_WASABI = 38
    SALMON_NIGIRI_ON_WASABI = 39
    SQUID_NIGIRI_ON_WASABI = 40
    WASABI_UNDER_EGG_NIGIRI = 41
    WASABI_UNDER_SALMON_NIGIRI = 42
    WASABI_UNDER_SQUID_NIGIRI = 43


NUM_KINDS, NUM_CARDS, NUM_FORMS = len(Kind), Card.FLIPPED.value, len(Card)
KIND_NAMES = tuple(kind.name.lower() for kind in Kind)
FORM_NAMES = tuple(form.name.lower() for form in Card)
CARD_NAMES = FORM_NAMES[:NUM_CARDS]

# Add one of these to a nigiri for its form on a wasabi, and for the form of the wasabi below.
ON_WASABI, UNDER_NIGIRI = Card.EGG_NIGIRI_ON_WASABI.value, Card.WASABI_UNDER_EGG_NIGIRI.value

COPIES_OF_KIND = {
    Kind.NIGIRI: (4, 5, 3),
    Kind.MAKI: (4, 5, 3),
    Kind.TEMAKI: (12,),
    Kind.URAMAKI: (4, 4, 4),
    **{Kind(kind): (8,) for kind in range(Kind.TEMPURA, Kind.ONIGIRI)},
    Kind.ONIGIRI: (2, 2, 2, 2),
    **{Kind(kind): (3,) for kind in range(Kind.CHOPSTICKS, Kind.PUDDING)},
    Kind.PUDDING: (15,),
    Kind.GREEN_TEA_ICE_CREAM: (15,),
    Kind.FRUIT: (2, 2, 2, 3, 3, 3),
}
COPIES = np.array([count for counts in COPIES_OF_KIND.values() for count in counts])
# The cards of a kind are `range(FIRST_CARD[kind], FIRST_CARD[kind + 1])`.
FIRST_CARD = np.cumsum([0, *map(len, COPIES_OF_KIND.values())])

# The tables below have an entry for each form.
FACE = np.array([*range(NUM_CARDS + 1), *range(3), *[Card.WASABI] * 3])
KIND = np.array([*(kind for kind, counts in COPIES_OF_KIND.items() for _ in counts), Kind.FLIPPED])[FACE]
COLOUR = np.where(KIND == Kind.WASABI, Kind.NIGIRI, KIND)

# What a form adds to its owner's amount of its kind: points for nigiri, icons for rolls, otherwise one.
AMOUNT = np.ones(NUM_FORMS, np.int64)
AMOUNT[KIND == Kind.NIGIRI] = [1, 2, 3, WASABI_FACTOR, 2 * WASABI_FACTOR, 3 * WASABI_FACTOR]
AMOUNT[KIND == Kind.MAKI] = [1, 2, 3]
AMOUNT[KIND == Kind.URAMAKI] = [3, 4, 5]

# Desserts count in three columns: watermelon, orange and pineapple. The other desserts use the first.
IS_DESSERT = (KIND >= Kind.PUDDING) & (KIND <= Kind.FRUIT)
DESSERT_ICONS = np.zeros((NUM_FORMS, 3), np.int64)
DESSERT_ICONS[IS_DESSERT, 0] = 1
DESSERT_ICONS[KIND == Kind.FRUIT] = [[2, 0, 0], [0, 2, 0], [0, 0, 2], [1, 1, 0], [1, 0, 1], [0, 1, 1]]

# An action card's three copies have the priority numbers from this one up. Other cards have none.
FIRST_NUMBER = np.zeros(NUM_FORMS, np.int64)
FIRST_NUMBER[Card.CHOPSTICKS : Card.TAKEOUT_BOX + 1] = [1, 4, 7, 10]

MIN_PLAYERS, MAX_PLAYERS = 2, 8
ROUNDS = 3
HAND_SIZE = np.array([0, 0, 10, 10, 9, 9, 8, 8, 7])  # by number of players
LARGE_PARTY = 6  # from this many players there are more desserts and more maki prizes
DESSERTS_ADDED = np.array([[5, 3, 2], [7, 5, 3]])  # by large party, then by round
MENU_DRAW = 4

# The kinds that may not be served, by number of players.
BANNED = np.zeros((MAX_PLAYERS + 1, NUM_KINDS), np.bool_)
BANNED[2, [Kind.SPOON, Kind.EDAMAME]] = True
BANNED[7:, [Kind.MENU, Kind.SPECIAL_ORDER]] = True

# A menu's courses: how many kinds each has, its first kind, and the kind after its last.
COURSE_NAMES = ("roll", "appetizer", "special", "dessert")
COURSES = np.array(
    [
        [1, Kind.MAKI, Kind.TEMPURA],
        [3, Kind.TEMPURA, Kind.CHOPSTICKS],
        [2, Kind.CHOPSTICKS, Kind.PUDDING],
        [1, Kind.PUDDING, Kind.FLIPPED],
    ]
)
MENU_SIZE = 7
ROLL, DESSERT = 0, MENU_SIZE - 1  # places on a menu
