"""`history=K` puts the same last events after the usual observation, in every interface."""

import copy
import pickle
import random

import gymnasium
import kuhn_poker
import numpy as np
import pytest
from suite.cases import DEFAULTS, every_game, positions

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import register_game
from snackzoo.training import SelfPlayVecEnv

K = 5


def check(observation, table, seat):
    """Against the table's own history, and the observation that it would give without one."""
    usual = Table(table.setup.with_history(0), table.memory).observe(seat)
    assert np.array_equal(observation[: len(usual)], usual) and len(observation) == len(usual) + 6 * K
    block, events = table.decode(observation)["history"], table.history(seat)[-K:]
    assert events and not block[: K - len(events)].any()
    for (kind, who, *values), event in zip(block[K - len(events) :].tolist(), events, strict=True):
        name, fields, _ = table.setup.events[kind - 1]
        assert name == event["event"]
        assert who == (0 if event["seat"] is None else 1 + (event["seat"] - seat) % table.num_players)
        for (field, meaning), value in zip(fields.items(), values, strict=False):
            assert event[field] == (meaning(value) if callable(meaning) else meaning[value])


@every_game
def test_a_batch_observes_the_last_events_and_plays_the_same_games(case):
    told, plain = (case.make(snackzoo.make_batch, num_tables=19, seed=0, history=k) for k in (K, 0))
    steps, agent, ends = [told.reset(), plain.reset()], make_agent("random", 0), 0
    for move in range(330):
        check(steps[0].observation[row := move % 19], told.table(row), steps[0].seat[row])
        assert told.table(row).history(None) == plain.table(row).history(None)
        assert all(map(np.array_equal, steps[0][1:], steps[1][1:]))
        actions = agent.act_on(told, where=np.arange(19) != move % 7)
        told = pickle.loads(pickle.dumps(told)) if move == 9 else told
        steps = [told.step(actions), plain.step(actions)]
        ends += steps[0].done.sum()
    assert ends


@every_game
def test_the_pettingzoo_environments_observe_the_last_events(case):
    env, dice = case.make(snackzoo.make, history=K), random.Random(0)
    env.reset(seed=0)
    for agent in env.agent_iter(40):
        seen, _, done, *_ = env.last()
        assert env.observation_space(agent).contains(seen)
        check(seen["observation"], env.table, env.possible_agents.index(agent))
        env.step(None if done else dice.choice(seen["action_mask"].nonzero()[0]))

    env = case.make(snackzoo.make_parallel, history=K)
    seen, _ = env.reset(seed=0)
    while env.agents:
        seen, *_ = env.step(
            {name: dice.choice(own["action_mask"].nonzero()[0]) for name, own in seen.items()}
        )
    for seat, agent in enumerate(env.possible_agents):
        check(seen[agent]["observation"], env.table, seat)
    env.table = case.table(0)
    check(env.observe("player_0")["observation"], env.table, 0)


@pytest.mark.parametrize("case", DEFAULTS[::2], ids=str)
def test_the_learners_environments_observe_the_last_events(case):
    single = snackzoo.make_gym(case.game, "pretrained", history=K)
    vector = gymnasium.make_vec(f"snackzoo/{case.game}-v0", 3, history=K)
    stock = SelfPlayVecEnv(case.game, 3, seed=0, history=K)
    single.reset(seed=0), vector.reset(seed=0), stock.reset()
    for _ in range(30):
        seen, _, done, _, info = single.step(single.action_masks().argmax())
        check(seen, single.table, info["seat"])
        if done:
            single.reset()
        seen, *_, infos = vector.step(vector.action_masks().argmax(axis=1))
        check(seen[2], vector.table(2), infos["seat"][2])
        check(stock.step(stock.action_masks().argmax(axis=1))[0][2], stock.table(2), stock.table(2).seat)


def test_a_failed_step_is_no_part_of_the_history():
    def opponent(observation, mask):
        return -1 if broken else mask.argmax()

    env, broken = SelfPlayVecEnv("fruit_spy", 2, opponents=opponent, seed=0, history=K), False
    env.reset()
    before, broken = env.table(0).history(None), True
    with pytest.raises(InputError, match="illegal"):
        env.step(env.action_masks().argmax(axis=1))
    assert env.table(0).history(None) == before
    broken = False
    check(env.step(env.action_masks().argmax(axis=1))[0][0], env.table(0), env.table(0).seat)


@every_game
def test_a_resampled_table_keeps_one_seats_history_and_the_others_know_what_is_public(case):
    for table in positions(case, 6):
        seat, seats = table.seat, range(table.num_players)
        histories = [table.history(each) for each in seats]
        guess = table.clone().resample(seat, seed=1)
        for twin in (pickle.loads(pickle.dumps(guess)), copy.deepcopy(guess), guess.resample(seat, 2), guess):
            assert twin.history(seat) == twin.history(None) == histories[seat]
            public = twin.history((seat + 1) % table.num_players)
            assert all(event in history for event in public for history in histories)
        guess.step(guess.legal_actions()[0])
        assert guess.history(seat)[: len(histories[seat])] == histories[seat]


def test_clones_have_their_own_futures_and_equality_ignores_the_past():
    table = snackzoo.new_table("fruit_spy", seed=0)
    table.step(0)
    twin, before = table.clone(), table.history(None)
    twin.step(9)
    assert table.history(None) == before == twin.history(None)[: len(before)] != twin.history(None)
    bare = Table(table.setup, table.memory.copy())
    assert bare == table and bare.history(None) == []
    table.history(0)[0].clear()
    assert table.history(None) == before


def test_a_position_that_is_changed_by_hand_has_no_past():
    table = snackzoo.new_table("fruit_spy", seed=0)
    table.step(0)
    table.state["scores"][0] = 5
    assert table.history(None) == []
    table.step(9)
    assert [event["seat"] for event in table.history(0)] == [1]


@pytest.mark.parametrize("history", [-1, 257, 2.0, True, "16", None])
def test_a_bad_length_is_refused(history):
    with pytest.raises(InputError, match="history must be a whole number from 0 to 256"):
        snackzoo.make("sushi_go", history=history)


class Silent(type(kuhn_poker.GAME)):
    name, rules = "silent", kuhn_poker.GAME.rules._replace(narrate=None)


def test_a_game_without_events_plays_but_has_no_history():
    class Looking:
        def act(self, table):
            return pickle.loads(pickle.dumps(table.resample(table.seat, 0))).legal_actions()[0]

    register_game(Silent())
    for ask in (
        lambda: snackzoo.new_table("silent", 2).history(0),
        lambda: snackzoo.make("silent", 2, history=1),
    ):
        with pytest.raises(InputError, match="silent has no history"):
            ask()
    assert make_agent(Looking()).act(snackzoo.new_table("silent", 2, seed=0)) == 0
