import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from suite.cases import DEFAULTS, KUHN_CASE, every_game, every_variant, payoffs

import snackzoo
from snackzoo.envs.adapters.registration import register_all
from snackzoo.envs.registry import get_game


def registered(case, maker, **settings):
    register_all()
    env_id = f"snackzoo/{case.game}-v{get_game(case.game).version}"
    return maker(env_id, num_players=case.players, **{"opponents": "random", **settings}, **case.options)


def choose(masks, rng):
    return (masks + rng.random(masks.shape)).argmax(axis=-1)


def episode(env, seed):
    """The last table, and the learner's rewards."""
    observation, info = env.reset(seed=seed)
    rng, rewards, done = np.random.default_rng(0), [], False
    while not done:
        assert env.table.seat == env.seat == info["seat"]
        assert observation.tobytes() == env.table.observe(env.seat).tobytes()
        assert (
            info["action_mask"].tobytes() == env.action_masks().tobytes() == env.table.action_mask().tobytes()
        )
        observation, reward, done, _, info = env.step(choose(info["action_mask"], rng))
        rewards.append(reward)
    assert observation.tobytes() == env.table.observe(env.seat).tobytes()
    return env.table.clone(), rewards


@every_variant
def test_gymnasium_accepts_the_environment(case):
    env = registered(case, gymnasium.make, illegal_action="random")
    env.action_space.seed(0)
    env.reset(seed=0)
    check_env(env.unwrapped, skip_render_check=True)


@every_variant
@pytest.mark.parametrize("reward", ["win", "rank", "score"])
def test_the_learner_is_paid_once_whoever_moved(case, reward):
    env = case.make(snackzoo.make_gym, opponents="random", reward=reward)
    table, rewards = episode(env, seed=1)
    assert sum(rewards) == pytest.approx(payoffs(table, reward)[env.seat])
    assert reward == "score" or not any(rewards[:-1])


@every_game
def test_the_seed_fixes_the_deal_the_seat_and_the_opponents(case):
    env = case.make(snackzoo.make_gym, opponents="random")
    assert episode(env, seed=3) == episode(env, seed=3) != episode(env, seed=4)
    seats = set()
    for seed in range(40):
        env.reset(seed=seed)
        seats.add(env.seat)
        if env.seat == case.table(seed).seat:
            assert env.table == case.table(seed)
    assert seats == set(range(case.players))


@pytest.mark.parametrize("case", DEFAULTS, ids=str)
def test_an_environment_with_the_default_opponents_is_copied_and_pickled_in_mid_game(case):
    env = case.make(snackzoo.make_gym)
    env.reset(seed=0)
    env.step(env.table.legal_actions()[0])
    envs = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for each in envs:
        for _ in range(3):
            each.step(each.table.legal_actions()[0])
    assert envs[0].table == envs[1].table == envs[2].table


def test_a_list_as_long_as_the_other_seats_gives_each_agent_one_of_them():
    class Spy:
        def __init__(self):
            self.seats = set()

        def act(self, table):
            self.seats.add(table.seat)
            return table.legal_actions()[0]

    spies = [Spy(), Spy(), Spy()]
    env = DEFAULTS[0].make(snackzoo.make_gym, opponents=spies)
    episode(env, seed=0)
    assert sorted([[env.seat], *(list(spy.seats) for spy in spies)]) == [[0], [1], [2], [3]]


@every_game
@pytest.mark.parametrize("reward", ["win", "score"])
def test_the_vector_environment_pays_each_learner_and_deals_again_in_the_next_step(case, reward):
    vector = registered(case, gymnasium.make_vec, num_envs=3, reward=reward)
    env, rng = RecordEpisodeStatistics(vector), np.random.default_rng(0)
    _, info = env.reset(seed=0)
    finished, deals = np.zeros(3, bool), set()
    while len(deals) < 6:
        restarting = finished
        observations, rewards, finished, _, info = env.step(choose(info["action_mask"], rng))
        assert observations in env.observation_space
        assert not finished[restarting].any() and not rewards[restarting].any()
        for index, seat in enumerate(info["seat"]):
            table = vector.table(index)
            assert observations[index].tobytes() == table.observe(seat).tobytes()
            assert table.seat == (-1 if finished[index] else seat)
            if finished[index]:
                assert table.seed not in deals
                deals.add(table.seed)
                assert info["episode"]["r"][index] == pytest.approx(payoffs(table, reward)[seat])


@every_game
def test_the_vector_environment_is_seeded_and_replaces_only_illegal_actions(case):
    def run(seed):
        env = registered(case, gymnasium.make_vec, num_envs=2, illegal_action="random")
        _, info = env.reset(seed=seed)
        *_, info = env.step([info["action_mask"][0].argmax(), env.single_action_space.n - 1])
        assert info["illegal_action"].tolist() == [False, True]
        return env.table(0), env.table(1)

    assert run(0) == run(0) != run(1)


@pytest.mark.parametrize("kind", [bool, np.int8, int])
def test_a_reset_mask_deals_at_the_flagged_tables_only(kind):
    env = registered(KUHN_CASE, gymnasium.make_vec, num_envs=2)
    assert np.array_equal(env.reset(seed=np.array(3))[0], env.reset(seed=3)[0])
    with pytest.raises(snackzoo.InputError, match="2 booleans"):
        env.reset(options={"reset_mask": np.array([1], kind)})
    before = env.table(0), env.table(1)
    env.reset(options={"reset_mask": np.array([0, 1], kind)})
    assert env.table(0) == before[0] and env.table(1).seed != before[1].seed


def test_one_illegal_action_changes_no_table_of_a_vector():
    env = registered(KUHN_CASE, gymnasium.make_vec, num_envs=2)
    env.reset(seed=0)
    before = env.table(0), env.table(1)
    with pytest.raises(snackzoo.IllegalActionError, match=r"table 1: .*MaskableEvalCallback"):
        env.step([0, 2])
    assert (env.table(0), env.table(1)) == before


def test_an_opponent_that_fails_leaves_the_learner_to_move():
    broken = False

    def opponent(observation, action_mask):
        return len(action_mask) - 1 if broken else action_mask.argmax()

    env = DEFAULTS[0].make(snackzoo.make_gym, opponents=opponent)
    env.reset(seed=0)
    broken = True
    with pytest.raises(snackzoo.InputError, match="opponent"):
        for _ in range(3):
            before = env.table.clone()
            env.step(before.legal_actions()[0])
    assert env.table == before and env.table.seat == env.seat


def test_a_list_of_seeds_deals_each_table_as_a_single_environment_would():
    case, seeds = DEFAULTS[0], [7, 3, 7]
    env = registered(case, gymnasium.make_vec, num_envs=3)
    observations, _ = env.reset(seed=seeds)
    single = case.make(snackzoo.make_gym, opponents="random")
    assert observations.tolist() == [single.reset(seed=seed)[0].tolist() for seed in seeds]
    assert [env.table(row).seed for row in range(3)] == seeds
    assert env.reset(seed=[None, 3, None])[0][1].tolist() == observations[1].tolist()
    with pytest.raises(snackzoo.InputError, match="each of 3 tables"):
        env.reset(seed=[1, 2])


def test_max_episode_steps_truncates_each_game_and_deals_again():
    env = registered(DEFAULTS[0], gymnasium.make_vec, num_envs=2, max_episode_steps=3)
    (_, info), flags, deals = env.reset(seed=0), [], set()
    for _ in range(8):
        *_, terminated, truncated, info = env.step(info["action_mask"].argmax(axis=1))
        flags.append((terminated.any(), truncated.all()))
        deals.add(env.table(0).seed)
    assert flags == [(False, False), (False, False), (False, True), (False, False)] * 2 and len(deals) == 3
