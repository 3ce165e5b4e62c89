"""The fixed split of the menus into `train` and `test`. Records and policies depend on it."""

from itertools import combinations, product

import numpy as np

from snackzoo.envs.engine.kernel import Record, kernel
from snackzoo.envs.engine.rng import below
from snackzoo.envs.sushi_go_party.cards import BANNED, COURSES, ROLL, Kind

# A test menu serves one of these pairs, whose cards change each other's worth. No preset does.
HELD_OUT = (
    (Kind.EEL, Kind.TAKEOUT_BOX),
    (Kind.MISO_SOUP, Kind.CHOPSTICKS),
    (Kind.SASHIMI, Kind.SPECIAL_ORDER),
)

_choices = [combinations(range(first, end), wanted) for wanted, first, end in COURSES[1:3]]
# Every choice of appetizers and specials.
MIDDLES = np.array([appetizers + specials for appetizers, specials in product(*_choices)], np.int8)
_is_test = np.any([np.isin(MIDDLES, pair).sum(axis=1) == 2 for pair in HELD_OUT], axis=0)
_served = ~np.asarray(BANNED[:, None, MIDDLES].any(axis=3)) & [~_is_test, _is_test]
# By number of players, then train or test: how many of those are served, and their rows first.
SIZES, ROWS = _served.sum(axis=2), np.argsort(~_served, axis=2, kind="stable").astype(np.int16)


@kernel
def keep_to_split(state: Record, half: int) -> None:
    """Draw a random menu's appetizers and specials again, from the training menus (0) or the test ones."""
    row = ROWS[state.num_players, half, below(state, SIZES[state.num_players, half])]
    for place in range(MIDDLES.shape[1]):
        state.menu[ROLL + 1 + place] = MIDDLES[row, place]
