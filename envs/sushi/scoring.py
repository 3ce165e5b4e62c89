"""Card scoring that both games use.

In the contests, `counts[player]` is what each has collected and prizes are added to `points[player]`.
With `split`, tied players divide a prize, dropping the remainder towards zero; otherwise each gets it all.
"""

import numpy as np

from snackzoo.envs.engine.kernel import Array, inlined, kernel

DUMPLING_POINTS = np.array([0, 1, 3, 6, 10, 15], np.int8)
WASABI_FACTOR = 3
PUDDING_PRIZE = 6


@inlined
def tempura_points(count: int) -> int:
    return 5 * (count // 2)


@inlined
def sashimi_points(count: int) -> int:
    return 10 * (count // 3)


@inlined
def dumpling_points(count: int) -> int:
    points: int = DUMPLING_POINTS[min(count, 5)]
    return points


@kernel
def highest_below(counts: Array, players: int, limit: int) -> int:
    """The highest count under `limit`, or 0 if there is none."""
    highest = 0
    for player in range(players):
        highest = max(highest, counts[player] * (counts[player] < limit))
    return highest


@kernel
def count_range(counts: Array, players: int) -> tuple[int, int]:
    """The fewest and the most that anyone has."""
    fewest = most = counts[0] + 0
    for player in range(1, players):
        fewest = min(fewest, counts[player])
        most = max(most, counts[player])
    return fewest, most


@kernel
def award(counts: Array, players: int, level: int, prize: int, split: bool, points: Array) -> int:
    """Give a prize, or a penalty if negative, to all whose count is `level`. Returns how many they are."""
    tied = 0
    for player in range(players):
        tied += counts[player] == level
    share = int(prize / tied) if split and tied > 1 else prize
    for player in range(players):
        points[player] += share * (counts[player] == level)
    return tied


@kernel
def award_places(counts: Array, players: int, prizes: Array, split: bool, points: Array) -> None:
    """Maki: `prizes` go to the highest counts in turn, and it takes at least one to win any.

    A tie that divides its prize leaves no lower place; a tie that does not divide skips none.
    """
    level = count_range(counts, players)[1]
    for prize in prizes:
        if level == 0:
            return
        tied = award(counts, players, level, prize, split, points)
        if split and tied > 1:
            return
        level = highest_below(counts, players, level)


@kernel
def award_extremes(counts: Array, players: int, prize: int, split: bool, points: Array) -> None:
    """Pudding and temaki: the most win `prize`, and with over two players the fewest lose as much."""
    fewest, most = count_range(counts, players)
    award(counts, players, most, prize, split, points)
    if players > 2:
        award(counts, players, fewest, -prize, split, points)
