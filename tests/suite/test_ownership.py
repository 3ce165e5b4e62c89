"""What is handed out is the caller's own."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import snackzoo
from snackzoo.agents.base import Agent
from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.training import SelfPlayVecEnv

GAME = "sushi_go"


def test_a_gym_table_that_is_kept_outlives_the_next_reset():
    env = snackzoo.make_gym(GAME)
    env.reset(seed=0)
    while not env.step(env.action_masks().argmax())[2]:
        pass
    kept, end = env.table, env.table.clone()
    env.reset()
    assert kept == end and kept.done and not env.table.done


def test_changing_a_figure_changes_no_result():
    result = snackzoo.evaluate(GAME, ["heuristic", "random", "random"], games=30)
    whole, text = copy.deepcopy(result.to_dict(per_game=True)), str(result)
    for name in [*whole.keys() - {"format_version", "game_version", "per_game"}, *whole["per_game"]]:
        figure = getattr(result, name)
        if isinstance(figure, np.ndarray):
            figure[:] = 0
        elif isinstance(figure, list | dict):
            for each in [*figure, figure]:
                if isinstance(each, list | dict):
                    each.clear()
    result.to_dict()["names"].reverse()
    assert repr(result.to_dict(per_game=True)) == repr(whole) and str(result) == text


def test_changing_a_shipped_policy_changes_no_agent():
    table = snackzoo.new_table(GAME, 5, seed=0)
    policy = pretrained_policy(table.setup)
    policy.description.training.clear()
    assert pretrained_policy(table.setup).description.training


class Scribbler:
    def act_batch(self, decisions):
        actions = decisions.action_mask.argmax(axis=1)
        for array in (decisions.action_mask, decisions.observation, decisions.seeds, decisions.states):
            array[:] = 0
        return actions


class ScribblingAgent(Scribbler, Agent):
    pass


@pytest.mark.parametrize("agent", [Scribbler(), ScribblingAgent("scribbler", 0)])
def test_an_agent_may_write_in_all_that_it_is_given(agent):
    tidy = snackzoo.evaluate(GAME, [lambda observation, mask: mask.argmax(), "random"], games=10)
    assert (snackzoo.evaluate(GAME, [agent, "random"], games=10).scores == tidy.scores).all()


def as_on_ray(thing):
    buffers = []
    data = pickle.dumps(thing, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=[bytes(buffer.raw()) for buffer in buffers])


def play_on(env, masks):
    """What a game and a half returns."""
    returned = []
    for _ in range(40):
        step = env.step(masks(env).argmax(axis=-1))
        returned.append(np.array(step[0]).tobytes())
        if isinstance(env, gymnasium.Env) and step[2]:
            env.reset()
    return returned


@pytest.mark.parametrize("kind", ["gym", "vector", "batch", "SelfPlayVecEnv"])
def test_a_copy_over_read_only_buffers_plays_on_alike(kind):
    env = {
        "gym": lambda: snackzoo.make_gym(GAME, opponents="pretrained"),
        "vector": lambda: gymnasium.make_vec(f"snackzoo/{GAME}-v0", num_envs=3),
        "batch": lambda: snackzoo.make_batch(GAME, 3, seed=0),
        "SelfPlayVecEnv": lambda: SelfPlayVecEnv(GAME, 3, seed=0),
    }[kind]()
    env.reset(**({"seed": 0} if kind in ("gym", "vector") else {}))

    def masks(env):
        return env.step([-1] * 3).action_mask if kind == "batch" else env.action_masks()

    twin = as_on_ray(env)
    assert play_on(twin, masks) == play_on(env, masks)
