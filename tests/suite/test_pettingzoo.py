import copy
import functools
import importlib
import pickle
import random
import types

import pettingzoo
import pytest
from pettingzoo.test import api_test, max_cycles_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import test_parallel_env as check_parallel_state
from pettingzoo.test.state_test import test_state as check_state
from pettingzoo.test.state_test import test_state_space as check_state_space
from suite.cases import DEFAULTS, every_game, every_variant, payoffs, random_game

import snackzoo
from snackzoo.envs.adapters.registration import register_all
from snackzoo.envs.registry import get_game

# PettingZoo's checks warn of any observation that is a dict, unless the game is on their own list.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
both_interfaces = pytest.mark.parametrize(
    "maker", [snackzoo.make, snackzoo.make_parallel], ids=["aec", "parallel"]
)
every_reward = pytest.mark.parametrize("reward", ["win", "rank", "score"])


def seeded(case, maker, **settings):
    """An environment on which PettingZoo's checks, which often give no seed, repeat exactly."""
    random.seed(0)
    env = case.make(maker, **settings)
    env.reset(seed=0)
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    return env


def step_first_legal(env):
    if isinstance(env, pettingzoo.AECEnv):
        env.step(env.table.legal_actions()[0])
    else:
        env.step({agent: env.observe(agent)["action_mask"].argmax() for agent in env.agents})


@every_game
def test_pettingzoo_accepts_whole_games_their_seeding_and_their_state(case):
    api_test(seeded(case, snackzoo.make), num_cycles=1000)
    parallel_api_test(seeded(case, snackzoo.make_parallel), num_cycles=1000)
    aec, parallel = (
        functools.partial(seeded, case, maker, illegal_action="random")
        for maker in (snackzoo.make, snackzoo.make_parallel)
    )
    seed_test(aec, num_cycles=30)
    parallel_seed_test(parallel, num_cycles=30)
    check_state_space(aec())
    check_state(aec(), 10)
    check_parallel_state(parallel())


@every_variant
@every_reward
def test_aec_plays_the_tables_game_and_pays_each_seat_once(case, reward):
    moves, end = random_game(case, 0)
    env, remaining = case.make(snackzoo.make, reward=reward), iter(moves)
    env.reset(seed=0)
    reported, by_step = dict.fromkeys(env.agents, 0.0), dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        seen, earned, terminated, truncated, info = env.last()
        reported[agent] += earned
        assert truncated is False and info == {"illegal_action": False}
        table, seat, action = (end, int(agent[-1]), None) if terminated else next(remaining)
        assert (agent, env.unwrapped.table, terminated) == (f"player_{seat}", table, table.done)
        assert seen["observation"].tobytes() == table.observe(seat).tobytes()
        assert seen["action_mask"].tobytes() == table.action_mask(seat).tobytes()
        env.step(action)
        for other, amount in env.rewards.items():
            by_step[other] += amount
    assert list(reported.values()) == pytest.approx(payoffs(end, reward))
    assert by_step == pytest.approx(reported)


@every_variant
@both_interfaces
def test_an_environment_is_copied_and_pickled_in_mid_game(case, maker):
    env = seeded(case, maker, render_mode="ansi")
    step_first_legal(env)
    twins, middle = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], env.table.clone()
    step_first_legal(env)
    later = env.table.clone()
    env.reset()
    for twin in twins:
        assert twin.table == middle
        step_first_legal(twin)
        assert twin.table == later
        twin.reset()
        assert twin.table == env.table


@every_game
@both_interfaces
def test_reset_deals_the_seeds_table_and_then_new_ones(case, maker):
    env = case.make(maker)

    def deals(seed):
        env.reset(seed=seed, options={"a key of some tool": 1})
        assert env.table == case.table(seed)
        for _ in range(3):
            env.reset()
            assert env.table == case.table(env.table.seed)
            yield env.table.seed

    first = list(deals(7))
    assert first == list(deals(7)) and len({7, 8, *first, *deals(8)}) == 8


@every_game
@both_interfaces
def test_the_state_is_every_seats_observation(case, maker):
    env = seeded(case, maker)
    rows = env.state().reshape(case.players, -1).tolist()
    assert env.state() in env.state_space
    assert rows == [env.table.observe(seat).tolist() for seat in range(case.players)]


@every_game
def test_a_replaced_action_is_legal_and_is_reported_to_its_agent_alone(case):
    env = seeded(case, snackzoo.make, illegal_action="random")
    before, agent = env.table.clone(), env.agent_selection
    env.step(before.action_id("pass"))
    assert [name for name, info in env.infos.items() if info["illegal_action"]] == [agent]
    outcomes = [before.clone() for _ in before.legal_actions()]
    for table, action in zip(outcomes, before.legal_actions(), strict=True):
        table.step(action)
    assert env.table in outcomes

    env = seeded(case, snackzoo.make_parallel, illegal_action="random")
    *_, infos = env.step(dict.fromkeys(env.agents, before.action_id("pass")))
    assert [seat for seat, info in enumerate(infos.values()) if info["illegal_action"]] == before.acting_seats


@every_game
def test_each_game_has_a_versioned_module_and_registered_ids(case):
    register_all()
    versioned = f"{case.game}_v{get_game(case.game).version}"
    module = getattr(snackzoo.envs, versioned)
    assert importlib.import_module(f"snackzoo.envs.{versioned}") is module
    made = [module.env(num_players=case.players), module.parallel_env(num_players=case.players)]
    if hasattr(pettingzoo, "make"):
        made += [
            pettingzoo.make(kind, f"snackzoo/{versioned}", num_players=case.players)
            for kind in ("aec", "parallel")
        ]
    for env, interface in zip(made, [pettingzoo.AECEnv, pettingzoo.ParallelEnv] * 2, strict=False):
        assert isinstance(env, interface) and env.metadata["name"] == versioned
    assert not hasattr(snackzoo.envs, f"{case.game}_v99")


def test_last_gives_what_observe_gives():
    env = snackzoo.make("sushi_go")
    env.reset(seed=0)
    env.observe = lambda agent: f"as a subclass would show it to {agent}"
    assert env.last()[0] == "as a subclass would show it to player_0"


@pytest.mark.parametrize("kind", ["aec", "parallel"])
def test_max_cycles_truncates_each_game(kind):
    made = getattr(pettingzoo, "make", None)
    env = made(kind, "snackzoo/fruit_spy-v0", max_cycles=3) if made else pytest.skip("from PettingZoo 1.27")
    for seed in range(2):
        env.reset(seed=seed)
        for _ in range(12 if kind == "aec" else 2):
            step_first_legal(env)
        if kind == "aec":
            assert env.last()[2:4] == (False, True) and all(env.truncations.values())
        else:
            actions = {agent: env.observe(agent)["action_mask"].argmax() for agent in env.agents}
            _, _, terminations, truncations, _ = env.step(actions)
            assert all(truncations.values()) and not any(terminations.values()) and not env.agents


def test_pettingzoo_accepts_max_cycles():
    settings = {"illegal_action": "random"}
    makers = {"env": snackzoo.make, "parallel_env": snackzoo.make_parallel}
    seeded_makers = {
        name: functools.partial(seeded, DEFAULTS[2], maker, **settings) for name, maker in makers.items()
    }
    max_cycles_test(types.SimpleNamespace(**seeded_makers))
