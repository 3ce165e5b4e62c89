"""Stable-Baselines3 models play as they learned to."""

import copy
import pickle

import numpy as np
import pytest
import torch
from gymnasium.wrappers import FlattenObservation, FrameStackObservation
from sb3_contrib import ARS, QRDQN, MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents.base import Decisions
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup
from snackzoo.training import SelfPlayVecEnv

SETUP = make_setup("sushi_go", 4, {})
QUICK = {"n_steps": 8, "batch_size": 8, "seed": 0, "device": "cpu"}
SMALL_LSTM = {"lstm_hidden_size": 12, "n_lstm_layers": 2}


def vec_env(**keywords):
    return SelfPlayVecEnv("sushi_go", 8, opponents="random", seed=0, illegal_action="random", **keywords)


def scaled(env):
    env = VecNormalize(env, norm_reward=False)
    env.reset()
    env.training = False
    return env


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


def stacked_by_gymnasium(**keywords):
    env = snackzoo.make_gym("sushi_go", "random", illegal_action="random")
    return FrameStackObservation(env, 3, **keywords)


WITH_MEMORY = {
    "lstm": lambda: RecurrentPPO("MlpLstmPolicy", vec_env(), policy_kwargs=SMALL_LSTM, **QUICK),
    "stack": lambda: PPO("MlpPolicy", VecFrameStack(vec_env(), 3), **QUICK),
    "stack of scaled": lambda: PPO("MlpPolicy", VecFrameStack(scaled(vec_env()), 2), **QUICK),
    "scaled stack": lambda: PPO("MlpPolicy", scaled(VecFrameStack(vec_env(), 2)), **QUICK),
    "gymnasium": lambda: PPO("MlpPolicy", stacked_by_gymnasium(), **QUICK),
    "zeros, flat": lambda: PPO(
        "MlpPolicy", FlattenObservation(stacked_by_gymnasium(padding_type="zero")), **QUICK
    ),
    "history": lambda: RecurrentPPO(
        "MlpLstmPolicy", VecFrameStack(vec_env(history=5), 2), policy_kwargs=SMALL_LSTM, **QUICK
    ),
}


@pytest.mark.parametrize("kind", WITH_MEMORY)
def test_a_model_with_memory_plays_as_it_does_in_its_own_environment(kind):
    model = WITH_MEMORY[kind]()
    env, agent, state = model.get_env(), pickle.loads(pickle.dumps(make_agent(model, 0))), None
    seen, starts = env.reset(), np.ones(env.num_envs, bool)
    for _ in range(27):  # into the second game
        with torch.no_grad():
            inputs = [torch.tensor(seen)]
            if hasattr(model.policy, "lstm_actor"):
                inputs += [state or model._last_lstm_states, torch.tensor(starts).float()]
            _, values, _, *states = model.policy(*inputs)
        state, odds = (*states, None)[0], model.policy.action_dist.distribution.probs.numpy()
        for row in {0, env.num_envs - 1}:
            table = env.unwrapped.table(row) if env.num_envs > 1 else env.get_attr("table")[0]
            plain = Table(SETUP, table.memory, log=table.log, moves=table.moves)  # no history of its own
            legal = odds[row] * table.action_mask()
            assert agent.probabilities(plain) == pytest.approx(legal / legal.sum(), rel=1e-4)
            assert agent.value(plain) == pytest.approx(np.clip(values[row].item() + 0.25, 0, 1), abs=1e-4)
        seen, _, starts, _ = env.step(odds.argmax(axis=1))


def test_a_recurrent_model_has_a_memory_for_each_seat_of_each_game():
    model = WITH_MEMORY["lstm"]()
    with torch.no_grad():
        model.policy.lstm_actor.weight_hh_l0 *= 20  # so that what it remembers decides its moves
    agent, batch = make_agent(model, temperature=0), snackzoo.make_batch("sushi_go", 3, seed=0)
    step, states = batch.reset(), {}
    for _ in range(30):
        actions = agent.act_on(batch)
        for row, key in enumerate(enumerate(step.seat.tolist())):
            states[key] = model.predict(step.observation[row], states.get(key))[1]
            logits = model.policy.action_dist.distribution.logits[0].numpy()
            assert actions[row] == np.where(step.action_mask[row], logits, -np.inf).argmax()
        step = batch.step(actions)
    snackzoo.evaluate("sushi_go", [agent, agent, "random", "random"], games=8)
    assert len(agent._memories) == 3
    batch.reset()
    assert len(agent._memories) == 0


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
