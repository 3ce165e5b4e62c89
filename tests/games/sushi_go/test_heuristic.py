import numpy as np
import pytest
from games.heuristic_parts import chosen, estimates, picks
from games.random_play import random_moves
from games.sushi_go.support import VARIANTS, play, set_up

from snackzoo.envs.tables import new_table, position


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_both_forms_play_legally_from_what_the_seat_knows(players, options):
    for move, table in enumerate(random_moves(new_table("sushi_go", players, seed=5, **options), 5)):
        before = table.clone()
        assert set(picks(table)) <= set(table.legal_actions())
        assert picks(table) == picks(table.resample(table.seat, move))
        assert table == before


@pytest.mark.parametrize("form", [0, 1])
def test_both_forms_beat_three_random_players(form):
    rng, wins = np.random.default_rng(0), 0
    for seed in range(40):
        table = new_table("sushi_go", 4, seed=seed)
        while not table.done:
            table.step(picks(table)[form] if table.seat == 0 else rng.choice(table.legal_actions()))
        wins += table.winners() == [0]
    assert wins >= 34


NO_SETS = "dumpling dumpling dumpling dumpling maki_3 maki_3 maki_3"
OTHER_NO_SETS = "dumpling dumpling dumpling dumpling dumpling dumpling maki_1 maki_1"


@pytest.mark.parametrize(
    ("coming", "best"), [("sashimi sashimi", "sashimi"), ("wasabi wasabi", "egg_nigiri")]
)
def test_it_goes_for_a_set_only_if_the_cards_will_come(coming, best):
    assert chosen(set_up(["sashimi egg_nigiri", coming], [f"{NO_SETS} sashimi", OTHER_NO_SETS])) == best


@pytest.mark.parametrize(
    ("theirs", "best"), [("sashimi sashimi", "sashimi"), ("maki_2 maki_2", "egg_nigiri")]
)
def test_it_takes_what_the_next_player_needs(theirs, best):
    tables = [f"{NO_SETS} maki_3", "dumpling " * 6 + theirs]
    assert chosen(set_up(["sashimi egg_nigiri", "wasabi wasabi"], tables)) == best


def test_it_uses_chopsticks_for_a_wasabi_and_then_a_squid():
    table = set_up(["squid_nigiri wasabi maki_1", "wasabi " * 3], ["chopsticks", ""])
    for move in ("use_chopsticks", "wasabi", "squid_nigiri"):
        assert chosen(table) == move
        play(table, move)


@pytest.mark.parametrize(
    ("theirs", "best"), [("sashimi sashimi", "sashimi"), ("maki_2 maki_2", "squid_nigiri")]
)
def test_it_gives_the_dummy_what_the_rival_needs(theirs, best):
    tables = ["", "dumpling " * 5 + theirs, ""]
    table = set_up(["pudding sashimi squid_nigiri", "wasabi wasabi"], tables, {"dummy": True}, round=2)
    play(table, "pudding")
    assert chosen(table) == best


def test_the_estimate_counts_pudding_prospects_and_ends_as_the_score():
    table = position("sushi_go", 3, round=3, scores=[30, 30, 30], puddings=[4, 2, 0])
    most, middle, fewest = estimates(table)
    assert 3 < most - middle <= 6
    assert 3 < middle - fewest <= 6
    for _ in random_moves(table, 0):
        pass
    assert estimates(table) == table.scores()
