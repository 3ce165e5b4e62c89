import pytest

from snackzoo.envs.sushi_go import score_desserts, score_round


def alone(cards):
    return score_round([cards.split(), []])[0]


def maki(*icons, **options):
    return score_round([["maki_1"] * count for count in icons], **options)


def puddings(*counts, **options):
    return score_desserts([["pudding"] * count for count in counts], **options)


@pytest.mark.parametrize(
    ("card", "points"),
    [
        ("tempura", [0, 0, 5, 5, 10, 10, 15]),
        ("sashimi", [0, 0, 0, 10, 10, 10, 20]),
        ("dumpling", [0, 1, 3, 6, 10, 15, 15]),
        ("egg_nigiri", [0, 1, 2, 3]),
        ("salmon_nigiri", [0, 2, 4, 6]),
        ("squid_nigiri", [0, 3, 6, 9]),
        ("wasabi", [0, 0, 0]),
        ("chopsticks", [0, 0, 0]),
        ("pudding", [0, 0, 0]),
    ],
)
def test_points_by_number_of_cards(card, points):
    assert [alone(f"{card} " * count) for count in range(len(points))] == points


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("wasabi egg_nigiri", 3),
        ("wasabi salmon_nigiri", 6),
        ("wasabi tempura squid_nigiri", 9),
        ("squid_nigiri wasabi", 3),
        ("wasabi egg_nigiri squid_nigiri", 6),
        ("wasabi wasabi squid_nigiri", 9),
        ("wasabi wasabi squid_nigiri salmon_nigiri", 15),
    ],
)
def test_a_wasabi_triples_the_next_nigiri_alone(cards, points):
    assert alone(cards) == points


def test_the_rulebooks_examples():
    assert maki(5, 3, 3, 2) == [6, 1, 1, 0]
    assert puddings(4, 3, 0, 0) == [6, 0, -3, -3]


def test_maki_counts_icons_and_not_cards():
    assert score_round([["maki_3"], ["maki_1", "maki_1"], ["maki_2", "maki_2"]]) == [3, 0, 6]


def test_a_maki_prize_takes_at_least_one_icon():
    assert maki(1, 0, 0) == [6, 0, 0]
    assert maki(0, 0) == [0, 0]


def test_a_tie_for_most_maki_leaves_no_second_place():
    assert maki(3, 3, 1) == [3, 3, 0]


def test_ties_drop_the_remainder_towards_zero():
    assert maki(2, 2, 2, 2, 1) == [1, 1, 1, 1, 0]
    assert maki(2, 1, 1, 1, 1) == [6, 0, 0, 0, 0]
    assert puddings(1, 0, 0, 0, 0) == [6, -1, -1, -1, -1]
    assert puddings(2, 2, 2, 2, 1) == [1, 1, 1, 1, -6]


@pytest.mark.parametrize("ties", ["split", "full"])
def test_level_puddings_score_nothing(ties):
    assert puddings(2, 2, 2, ties=ties) == [0, 0, 0]
    assert puddings(1, 1, ties=ties) == [0, 0]


def test_two_players_have_no_pudding_penalty():
    assert puddings(0, 1) == [0, 6]


def test_full_ties_give_each_the_whole_prize_and_leave_a_second_place():
    assert maki(5, 5, 3, 3, 1, ties="full") == [6, 6, 3, 3, 0]
    assert puddings(2, 2, 1, 0, 0, ties="full") == [6, 6, 0, -6, -6]


@pytest.mark.parametrize(
    ("tables", "points"),
    [
        (["soy_sauce tempura", "sashimi"], [4, 0]),
        (["soy_sauce", "sashimi"], [4, 0]),
        (["soy_sauce", "sashimi tempura"], [0, 0]),
        (["soy_sauce soy_sauce", "sashimi"], [4, 0]),
        (["soy_sauce soy_sauce", "soy_sauce"], [2, 2]),
        (["soy_sauce", "soy_sauce", "soy_sauce"], [1, 1, 1]),
        (["soy_sauce pudding", "soy_sauce"], [4, 0]),
        (["soy_sauce chopsticks", "soy_sauce"], [4, 0]),
        (["soy_sauce", "egg_nigiri squid_nigiri wasabi"], [4, 4]),
        (["soy_sauce", "maki_1 maki_2 maki_3"], [4, 6]),
    ],
)
@pytest.mark.parametrize("ties", ["split", "full"])
def test_soy_sauce_holders_whom_nobody_exceeds_divide_four(tables, points, ties):
    assert score_round([table.split() for table in tables], ties=ties) == points


def test_the_longest_lists_do_not_overflow():
    assert score_round([["maki_3"] * 120, ["maki_1"], ["squid_nigiri"] * 120]) == [6, 3, 360]


@pytest.mark.parametrize(
    ("tableaus", "message"),
    [
        ([["tempora"], []], "Did you mean 'tempura'"),
        ([[3], []], "unknown card"),
        (["tempura", "sashimi"], "must be a list of card names"),
        ("tempura", "must be a list"),
        ([], "1 to 5"),
        ([[]] * 6, "1 to 5"),
        ([["tempura"] * 121], "0 to 120"),
    ],
)
@pytest.mark.parametrize("helper", [score_round, score_desserts])
def test_bad_tableaus_are_refused(helper, tableaus, message):
    with pytest.raises(ValueError, match=message):
        helper(tableaus)
