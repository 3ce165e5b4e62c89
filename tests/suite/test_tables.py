import copy
import json
import pickle

import numpy as np
import pytest
from suite.cases import BUILT_IN, CASES, every_game, every_variant, payoffs, positions, random_game

import snackzoo
from snackzoo.envs.registry import get_game


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_variants_cover_every_player_count_and_option(name):
    game, cases = get_game(name), [case for case in CASES if case.game == name]
    assert {case.players for case in cases} == set(range(game.min_players, game.max_players + 1))
    assert {key for case in cases for key in case.options} == set(game.defaults)


@every_variant
def test_invariants_hold_at_every_step_of_random_play(case):
    for seed in range(3):
        moves, end = random_game(case, seed, seed % 2 == 1)
        passing = end.action_id("pass")
        assert passing == end.setup.num_actions - 1
        for table, _, _ in moves:
            case.check_invariants(table)
            assert table.seat == table.acting_seats[0] and table.winners() == []
            for seat in range(case.players):
                legal = table.legal_actions(seat)
                assert (legal and passing not in legal) if seat in table.acting_seats else legal == [passing]
        case.check_invariants(end)
        assert (end.seat, end.acting_seats, end.legal_actions()) == (-1, [], [])
        assert end.winners() == [seat for seat, share in enumerate(payoffs(end, "win")) if share >= 0]
        for kind in ("win", "rank", "score"):
            assert end.rewards(kind) == pytest.approx(payoffs(end, kind))


@every_variant
def test_observations_are_scaled_and_views_are_plain_json(case):
    for table in [*positions(case, 12), random_game(case, 0)[1]]:
        before = table.clone()
        for seat in range(case.players):
            observation, view = table.observe(seat), table.view(seat)
            assert observation.dtype == np.float32 and np.abs(observation).max() <= 5
            assert sum(block.size for block in table.decode(observation).values()) == len(observation)
            assert json.loads(json.dumps(view)) == view
        assert json.loads(json.dumps(table.view(None))) == table.view(None)
        assert table == before


@every_variant
def test_the_seed_and_the_actions_make_the_game(case):
    moves, end = random_game(case, 0)
    again = snackzoo.new_table(case.game, case.players, seed=0, **json.loads(json.dumps(end.options)))
    for table, _, action in moves:
        assert again == table
        again.step(action)
    assert again == end
    assert len({json.dumps(case.table(seed).view(None)) for seed in range(8)}) >= 3


@every_variant
@pytest.mark.parametrize(
    "duplicate",
    [snackzoo.Table.clone, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))],
    ids=["clone", "deepcopy", "pickle"],
)
def test_a_copy_is_independent_and_goes_on_identically(case, duplicate):
    moves, end = random_game(case, 0)
    start = len(moves) // 4
    original = moves[start][0].clone()
    twin = duplicate(original)
    for _, _, action in moves[start:]:
        twin.step(action)
    assert twin == end
    assert original == moves[start][0] != twin


@every_variant
def test_an_action_off_the_mask_is_refused_and_changes_nothing(case):
    for table in positions(case, 4):
        tried = table.clone()
        for seat in range(case.players):
            for action in np.flatnonzero(table.action_mask(seat) == 0)[seat::7]:
                with pytest.raises(snackzoo.IllegalActionError):
                    tried.step(action, seat)
        assert tried == table


@every_game
def test_actions_have_distinct_names(case):
    table = case.table(0)
    actions = list(range(table.setup.num_actions))
    assert [table.action_id(table.action_name(action)) for action in actions] == actions
