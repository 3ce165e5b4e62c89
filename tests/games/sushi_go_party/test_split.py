import numpy as np
import pytest
from scipy import stats

import snackzoo
from snackzoo.envs.sushi_go_party.menus import kinds_of, presets

HELD_OUT = [{"eel", "takeout_box"}, {"miso_soup", "chopsticks"}, {"sashimi", "special_order"}]
GAME = "sushi_go_party"


def menus(players, menu, count):
    setup = snackzoo.new_table(GAME, players, menu=menu).setup
    return setup.new_states(np.arange(count)).view(setup.game.state_dtype)["menu"][:, 0]


def is_held_out(menu):
    return any(set(kinds_of(list(pair))) <= set(menu) for pair in HELD_OUT)


@pytest.mark.parametrize(("players", "sizes"), [(2, (480, 255)), (4, (1145, 423)), (8, (636, 204))])
def test_the_halves_part_all_the_menus_between_them_and_draw_evenly(players, sizes):
    drawn = [menus(players, menu, 20_000) for menu in ("train", "test", "random")]
    (train, counts), (test, _), (every, _) = (
        np.unique(own[:, 1:6], axis=0, return_counts=True) for own in drawn
    )
    assert (len(train), len(test), len(every)) == (*sizes, sum(sizes))
    assert not any(map(is_held_out, train.tolist())) and all(map(is_held_out, test.tolist()))
    assert set(drawn[0].flat) == set(drawn[1].flat) == set(drawn[2].flat)
    assert stats.chisquare(counts).pvalue > 0.001


def test_every_preset_is_a_training_menu():
    assert not any(map(is_held_out, presets().values()))


def test_the_split_deals_as_it_always_has():
    assert [
        snackzoo.new_table(GAME, seed=1, menu=menu).view(0)["menu"][1:6] for menu in ("train", "test")
    ] == [
        ["eel", "miso_soup", "onigiri", "special_order", "soy_sauce"],
        ["eel", "edamame", "onigiri", "takeout_box", "soy_sauce"],
    ]
