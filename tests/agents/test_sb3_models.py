"""Stable-Baselines3 models play as they learned to."""

import copy
import pickle

import numpy as np
import pytest
import torch
from sb3_contrib import ARS, QRDQN, MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.vec_env import VecNormalize

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents.base import Decisions
from snackzoo.envs.registry import make_setup
from snackzoo.training import SelfPlayVecEnv

SETUP = make_setup("sushi_go", 4, {})


def vec_env():
    return SelfPlayVecEnv("sushi_go", 8, opponents="random", seed=0, illegal_action="random")


def model_of(algorithm, env=None):
    sizes = {"buffer_size": 80} if algorithm in (DQN, QRDQN) else {"n_steps": 8}
    return algorithm("MlpPolicy", env or vec_env(), seed=0, device="cpu", **sizes)


def favouring_later_actions(algorithm):
    model = model_of(algorithm)
    head = [layer for layer in model.policy.modules() if isinstance(layer, torch.nn.Linear)]
    with torch.no_grad():
        for layer in [model.policy.action_net] if hasattr(model.policy, "action_net") else head:
            layer.weight.zero_()
            layer.bias.copy_(0.3 * (torch.arange(len(layer.bias)) % SETUP.num_actions))
    return model


def openings(deals):
    return Decisions(SETUP, SETUP.new_states(deals), np.arange(len(deals)), np.arange(len(deals)))


@pytest.mark.parametrize("algorithm", [MaskablePPO, PPO, A2C])
def test_a_model_samples_its_own_policy_from_the_decisions_seed(algorithm):
    agent, decisions = make_agent(favouring_later_actions(algorithm), 0), openings([0] * 4000)
    odds = np.exp(0.3 * np.arange(SETUP.num_actions)) * decisions.action_mask[0]
    actions = agent.act_batch(decisions)
    assert np.bincount(actions, minlength=len(odds)) / 4000 == pytest.approx(odds / odds.sum(), abs=0.025)
    torch.manual_seed(1)
    assert (agent.act_batch(openings([0] * 4000)) == actions).all()


@pytest.mark.parametrize(
    ("algorithm", "keywords"),
    [(MaskablePPO, {"temperature": 0}), (PPO, {"temperature": 0}), (DQN, {}), (QRDQN, {})],
)
def test_temperature_0_and_q_values_give_the_best_legal_move(algorithm, keywords):
    agent = pickle.loads(pickle.dumps(make_agent(favouring_later_actions(algorithm), 0, **keywords)))
    decisions = openings(range(30))
    assert agent.act_batch(decisions).tolist() == [mask.nonzero()[0][-1] for mask in decisions.action_mask]
    with pytest.raises(InputError, match="sushi_go for 2 has shape"):
        agent.act(snackzoo.new_table("sushi_go", 2, seed=0))


def test_any_network_takes_a_temperature_and_nothing_else_does():
    usual = make_agent("pretrained", 0)
    cold, hot = (make_agent(usual, temperature=each).act_batch(openings([0] * 200)) for each in (0, 100))
    assert (len(set(cold)), len(set(hot)), usual.temperature) == (1, openings([0]).action_mask.sum(), None)
    for spec, temperature in [
        ("heuristic", 1),
        ("pretrained", -1),
        ("pretrained", True),
        ("pretrained", np.nan),
    ]:
        with pytest.raises(InputError, match="temperature"):
            make_agent(spec, temperature=temperature)


@pytest.mark.parametrize("algorithm", [MaskablePPO, PPO, A2C])
def test_an_environment_with_a_model_for_opponent_is_copied_after_training_and_after_play(algorithm):
    env = snackzoo.make_gym("sushi_go", opponents=model_of(algorithm).learn(64))
    copy.deepcopy(env)
    env.reset(seed=0)
    env.step(env.action_masks().argmax())
    twin, action = copy.deepcopy(env), env.action_masks().argmax()
    assert (twin.step(action)[0] == env.step(action)[0]).all()


def test_a_model_of_random_search_plays_its_own_best_move():
    model, decisions = (
        ARS("MlpPolicy", vec_env(), zero_policy=False, seed=0, device="cpu"),
        openings(range(30)),
    )
    decisions.action_mask[:] = 1
    assert (make_agent(model).act_batch(decisions) == model.predict(decisions.observation)[0]).all()


def test_a_recurrent_model_is_refused_before_any_game():
    with pytest.raises(InputError, match="recurrent"):
        make_agent(RecurrentPPO("MlpLstmPolicy", vec_env(), n_steps=8, batch_size=8, device="cpu"))


def best_moves(model, observations, decisions):
    return model.predict(observations, action_masks=decisions.action_mask, deterministic=True)[0]


def test_a_model_under_vec_normalize_sees_what_it_saw_in_training():
    env = VecNormalize(vec_env())
    model, decisions = model_of(MaskablePPO, env).learn(256), openings(range(200))
    trained_on = best_moves(model, env.normalize_obs(decisions.observation), decisions)
    assert (trained_on != best_moves(model, decisions.observation, decisions)).any()
    table = snackzoo.new_table("sushi_go", seed=0)
    with torch.no_grad():  # so sharp that sampling, too, gives the best move
        model.policy.action_net.weight *= 1e9
        model.policy.action_net.bias *= 1e9
    agent = pickle.loads(pickle.dumps(make_agent(model, 0)))
    assert (agent.act_batch(decisions) == trained_on).all() and agent.act(table) == trained_on[0]


@pytest.mark.parametrize("algorithm", [MaskablePPO, DQN])
def test_a_model_loaded_without_its_statistics_is_refused(algorithm, tmp_path):
    env, table = VecNormalize(vec_env()), snackzoo.new_table("sushi_go", seed=0)
    model_of(algorithm, env).learn(64).save(tmp_path / "scaled")
    env.save(tmp_path / "statistics")
    for given in (None, vec_env()) if algorithm is MaskablePPO else [None]:  # DQN then keeps no trace
        with pytest.raises(InputError, match=r"VecNormalize\.load"):
            make_agent(algorithm.load(tmp_path / "scaled", given)).act(table)

    model_of(algorithm, VecNormalize(vec_env(), norm_obs=False)).learn(64).save(tmp_path / "rewards_only")
    model_of(algorithm).learn(64).save(tmp_path / "plain")
    whole = [("scaled", VecNormalize.load(tmp_path / "statistics", vec_env())), ("rewards_only", None)]
    for name, given in [*whole, ("plain", None), ("plain", vec_env())]:
        assert make_agent(algorithm.load(tmp_path / name, given)).act(table) in table.legal_actions()
