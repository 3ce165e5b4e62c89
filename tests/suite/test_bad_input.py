"""A mistake gets an error that says what is allowed, and changes nothing."""

import numpy as np
import pytest
from suite.cases import DEFAULTS, every_game, play_out

import snackzoo
from snackzoo import IllegalActionError, InputError
from snackzoo.envs.registry import get_game

MAKERS = [snackzoo.new_table, snackzoo.make_batch, snackzoo.make, snackzoo.make_parallel, snackzoo.make_gym]
NOT_ACTIONS = [-1, 10**4, 2**70, np.uint64(2**63), 0.0, np.float32(1), True, "0", None, [0], np.zeros(2, int)]
GAME = DEFAULTS[0].game


def started(case, maker, **settings):
    env = case.make(maker, **settings, **({"opponents": "random"} if maker is snackzoo.make_gym else {}))
    env.reset(seed=0)
    return env


@pytest.mark.parametrize("maker", MAKERS)
def test_an_unknown_game_lists_the_games(maker):
    with pytest.raises(InputError, match=f"Did you mean '{GAME}'.*Allowed: {GAME}"):
        maker(GAME + "o")


@every_game
@pytest.mark.parametrize("maker", MAKERS)
def test_a_wrong_player_count_or_option_says_what_is_allowed(case, maker):
    game = get_game(case.game)
    for players in (game.min_players - 1, game.max_players + 1, 2.0, "2"):
        with pytest.raises(InputError, match=f"num_players.*{game.max_players}"):
            maker(case.game, num_players=players)
    with pytest.raises(InputError, match=f"'colour'.*Allowed: {next(iter(game.defaults), 'none')}"):
        case.make(maker, colour="red")


@every_game
def test_no_option_takes_nonsense(case):
    for option in get_game(case.game).defaults:
        for value in ("no such thing", -7, 10**30, 1.5, float("nan"), [[]], {"a": 1}, b"x", object()):
            with pytest.raises(InputError):
                case.make(snackzoo.new_table, seed=0, **{option: value})


@pytest.mark.parametrize(
    ("maker", "setting", "allowed"),
    [
        *[(maker, {"reward": "points"}, "win, rank, score") for maker in MAKERS[1:]],
        *[(maker, {"illegal_action": "skip"}, "raise, random") for maker in MAKERS[2:]],
        *[(maker, {"render_mode": "svg"}, "ansi, rgb_array, human") for maker in MAKERS[2:]],
        *[
            (maker, {"seed": seed}, "whole number from 0")
            for maker in MAKERS[:2]
            for seed in (-1, 2**64, 0.5)
        ],
        *[(snackzoo.make_batch, {"num_tables": size}, "1 to 1,000,000") for size in (0, 10**12)],
        (snackzoo.make_batch, {"threads": 0}, "1 to 256"),
        (snackzoo.make_gym, {"opponents": "randon"}, "random, heuristic"),
        (snackzoo.make_gym, {"opponents": []}, "at least one"),
    ],
)
def test_a_wrong_setting_says_what_is_allowed(maker, setting, allowed):
    with pytest.raises(InputError, match=allowed):
        maker(GAME, **setting)


@every_game
def test_a_table_refuses_what_is_not_an_action_or_a_seat(case):
    table = case.table(0)
    for action in NOT_ACTIONS:
        with pytest.raises(IllegalActionError, match=r"Legal: \d|whole number from 0"):
            table.step(action)
    legal = table.legal_actions()[0]
    for call in (
        table.observe,
        table.view,
        table.legal_actions,
        table.resample,
        lambda s: table.step(legal, s),
    ):
        for seat in (-1, case.players, 0.0, "player_0", True):
            with pytest.raises(InputError, match=f"seat must be .* 0 to {case.players - 1}"):
                call(seat)
    assert table == case.table(0)
    with pytest.raises(IllegalActionError, match="game is over"):
        play_out(table, seed=0).step(legal)


@every_game
@pytest.mark.parametrize("illegal_action", ["raise", "random"])
@pytest.mark.parametrize("maker", MAKERS[2:])
def test_an_environment_refuses_what_is_not_an_action(case, maker, illegal_action):
    env = started(case, maker, illegal_action=illegal_action)
    before = env.table.clone()
    off_the_mask = [before.action_id("pass")] if illegal_action == "raise" else []
    for action in NOT_ACTIONS + off_the_mask:
        if maker is snackzoo.make_parallel:  # the seats before the last acting one choose well
            actions = {f"player_{seat}": before.legal_actions(seat)[0] for seat in before.acting_seats}
            action = {**actions, f"player_{before.acting_seats[-1]}": action}
        with pytest.raises(IllegalActionError, match=r"Legal: \d|whole number from 0"):
            env.step(action)
        assert env.table == before


@every_game
def test_parallel_refuses_unknown_agents_missing_actions_and_moves_out_of_turn(case):
    env = started(case, snackzoo.make_parallel)
    table = env.table.clone()
    good = {f"player_{seat}": table.legal_actions(seat)[0] for seat in table.acting_seats}
    wrong = [({**good, "player_9": 0}, "Allowed: player_0"), ({}, "no action was given"), ([0], "a dict")]
    wrong += [({**good, agent: 0}, "may only pass") for agent in env.agents if agent not in good]
    for actions, cause in wrong:
        with pytest.raises(InputError, match=cause):
            env.step(actions)
    assert env.table == table


@pytest.mark.parametrize("maker", MAKERS[1:])
def test_a_step_before_the_first_reset_says_so(maker):
    with pytest.raises(InputError, match=r"call reset\(\)"):
        maker(GAME).step(0)


@pytest.mark.parametrize("maker", MAKERS[2:])
def test_a_step_after_the_end_says_so(maker):
    env = started(DEFAULTS[0], maker)
    play_out(env.table, seed=0)
    if maker is snackzoo.make:
        env.table = env.table
        with pytest.raises(IllegalActionError, match="must step None"):
            env.step(0)
        for _ in env.agent_iter():
            env.step(None)
    with pytest.raises(InputError, match=r"game is over: call reset\(\)"):
        env.step(0)


@pytest.mark.parametrize("maker", MAKERS[2:])
def test_a_refused_reset_keeps_the_game(maker):
    env = started(DEFAULTS[0], maker)
    before, option = env.table.clone(), next(iter(get_game(GAME).defaults))
    with pytest.raises(InputError, match="seed must be"):
        env.reset(seed=-1)
    with pytest.raises(InputError, match=f"give {option} when you make"):
        env.reset(options={option: "another"})
    assert env.table == before


def test_a_keyword_in_two_spellings_is_refused():
    with pytest.raises(InputError, match="ties is given twice"):
        snackzoo.new_table("sushi_go", ties="full", Ties="split")
    with pytest.raises(InputError, match="round is given twice"):
        snackzoo.position("sushi_go", round=1, Round=2)


def test_an_environment_takes_only_a_table_of_its_own_kind():
    with pytest.raises(InputError, match="needs a table of"):
        snackzoo.make(GAME, 4).table = snackzoo.new_table(GAME, 3, seed=0)
