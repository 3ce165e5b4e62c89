import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

import snackzoo
from snackzoo.training import SelfPlayCallback, SelfPlayVecEnv


def first_legal(observation, mask):
    return int(mask.argmax())


def started(game="sushi_go", **keywords):
    env = SelfPlayVecEnv(game, **{"num_envs": 8, "opponents": "random", "seed": 0, **keywords})
    return env, env.reset()


@pytest.mark.parametrize("game", snackzoo.games())
def test_stock_maskable_ppo_trains_and_its_model_plays_in_the_arena(game):
    env, _ = started(game)
    model = MaskablePPO("MlpPolicy", env, n_steps=16, batch_size=64, n_epochs=1, seed=0).learn(256)
    returns, _ = evaluate_policy(model, env, 8, return_episode_rewards=True, warn=False)
    assert all(-0.25 <= value <= 0.75 for value in returns) and any(returns)
    assert snackzoo.evaluate(game, [model, *["random"] * 3], games=4).complete


def test_rewards_from_any_seats_move_reach_the_learner_once():
    env, _ = started(opponents=first_legal, reward="score")
    tables = [env.table(row) for row in range(8)]
    seats = [table.seat for table in tables]
    assert len(set(seats)) > 1
    for table in tables:
        while not table.done:
            table.step(table.legal_actions()[0])
    earned, playing = np.zeros(8), np.ones(8, bool)
    while playing.any():
        _, rewards, done, infos = env.step(env.action_masks().argmax(1))
        earned += rewards * playing
        for row in np.flatnonzero(done & playing):
            assert (infos[row]["terminal_observation"] == tables[row].observe(seats[row])).all()
            assert infos[row]["episode"]["r"] == earned[row]
        playing &= ~done
    assert earned.tolist() == [table.scores()[seat] for table, seat in zip(tables, seats, strict=True)]


def test_an_earlier_observation_is_never_overwritten():
    env, first = started()
    kept = first.copy()
    for _ in range(3):
        latest, *_ = env.step(env.action_masks().argmax(1))
    assert (first == kept).all() and (latest != kept).any()


def test_seeds_decide_the_deals():
    env, first = started(seed=3)
    assert (started(seed=3)[1] == first).all() and (started(seed=4)[1] != first).any()
    env.seed(3)
    assert (env.reset() == first).all()


def test_new_opponents_take_over_at_once():
    env, _ = started(opponents=["random", "heuristic", "random", "random"])
    asked = []
    env.set_opponents([lambda observation, mask: asked.append(1) or mask.argmax()])
    env.step(env.action_masks().argmax(1))
    assert len(asked) >= 8 * 3


def test_an_unmasked_action_is_refused_with_advice_and_changes_nothing():
    env, _ = started()
    before, actions = env.table(0), env.action_masks().argmax(1)
    actions[5] = env.action_space.n - 1
    with pytest.raises(snackzoo.IllegalActionError, match=r"table 5.*MaskableEvalCallback"):
        env.step(actions)
    assert env.table(0) == before


def test_a_method_acts_on_the_given_tables_alone():
    env, _ = started()
    before = [env.table(row) for row in range(8)]
    ((observation, info),) = env.env_method("reset", indices=[2])
    assert [row for row in range(8) if env.table(row) != before[row]] == [2] and info == {}
    assert (observation == env.table(2).observe(env.table(2).seat)).all()
    assert np.array_equal(env.env_method("action_masks", indices=[5, 1]), env.action_masks()[[5, 1]])
    with pytest.raises(snackzoo.InputError, match="every table at once"):
        env.env_method("set_opponents", "heuristic", indices=0)
    assert env.env_method("table", 2, indices=[0]) == [env.table(2)]


def test_a_method_may_be_the_first_to_deal_and_takes_its_seed_by_position():
    env, twin = (SelfPlayVecEnv("sushi_go", 2, opponents="random") for _ in range(2))
    env.env_method("reset", 1)
    twin.env_method("reset", seed=1)
    assert env.table(1) == twin.table(1)


def test_an_attribute_is_set_for_the_given_tables_alone():
    env, _ = started(num_envs=3)
    env.set_attr("level", 1)
    env.set_attr("level", 2, indices=[1])
    assert env.get_attr("level") == [1, 2, 1] and env.get_attr("level", 1) == [2]
    env.set_attr("level", 3)
    env.level = 4
    assert env.get_attr("level") == [4, 4, 4]


def test_options_go_to_the_next_reset_alone():
    env, _ = started()
    env.set_options({"ties": "full"})
    with pytest.raises(snackzoo.InputError, match="give ties when you make"):
        env.reset()
    env.set_options({"a key of some tool": 1})
    env.reset()
    assert env._options == [{}] * 8


def test_evaluate_policy_reports_true_returns_under_vec_normalize():
    def mean_return(wrap):
        env = wrap(started(reward="score")[0])
        model = MaskablePPO("MlpPolicy", env, n_steps=8, seed=0)
        return evaluate_policy(model, env, 16, warn=False)[0]

    plain = mean_return(lambda env: env)
    assert mean_return(lambda env: VecNormalize(env, norm_obs=False)) == plain > 15


def test_the_callback_seats_the_model_beside_frozen_copies_of_its_past():
    env, callback = SelfPlayVecEnv("sushi_go", 8, seed=0), SelfPlayCallback(every=1, past=2, others="random")
    model = MaskablePPO("MlpPolicy", env, n_steps=8, batch_size=64, n_epochs=1, seed=0, device="cpu")
    model.learn(4 * 64, callback=callback)
    live, other, *past = env._tables.agents
    assert live.policy is model.policy and other.name == "random" and past == list(callback.pool)
    assert len({agent.probabilities(env.table(0)).tobytes() for agent in (live, *past)}) == 3
    with pytest.raises(snackzoo.InputError, match="SelfPlayVecEnv"):
        MaskablePPO("MlpPolicy", snackzoo.make_gym("sushi_go")).learn(1, callback=callback)
