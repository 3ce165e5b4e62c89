"""Agents can tell games apart, remember within one, and are told when it ends."""

import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from kuhn_runs import TINY

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents import base
from snackzoo.agents.arena import AgentFailedError
from snackzoo.agents.memory import Memories
from snackzoo.envs.engine.decisions import Decisions
from snackzoo.training import SelfPlayVecEnv, train

GAME = "fruit_spy"


class Diarist:
    """Checks all that it is told against the history of the table that it is given."""

    def __init__(self):
        self.open, self.closed, self.seats = {}, set(), Counter()

    def act_batch(self, decisions):
        assert decisions.game_id.dtype == np.int64 and decisions.first.dtype == np.bool_
        assert len(set(decisions.game_id.tolist())) == len(decisions)
        for index, (game, seat) in enumerate(zip(decisions.game_id, decisions.seat, strict=True)):
            table = decisions.table(index)
            history, earlier = table.history(seat), self.open.setdefault(game, {}).get(seat, [])
            assert game not in self.closed and table.game_id == game and table.history(None) == history
            assert decisions.first[index] == (not earlier) and history[: len(earlier)] == earlier
            assert decisions.turn[index] == sum(event["event"] == "chose" for event in history)
            self.open[game][seat] = history
        return decisions.action_mask.argmax(axis=1)

    def forget(self, game_ids):
        for game in game_ids:
            self.seats[len(self.open.pop(game))] += 1
            self.closed.add(game)


def play_on(env, steps=20):
    env.reset()
    for _ in range(steps):
        step = env.step(env.action_masks().argmax(axis=-1))
        if isinstance(env, gymnasium.Env) and step[2]:
            env.reset()


def on_batches(agent, _):
    agent = make_agent(agent)
    batches = [snackzoo.make_batch(GAME, 2, seed=0, auto_reset=again) for again in (True, False)]
    for batch in batches:
        batch.reset()
    for _ in range(40):
        for batch in batches:
            batch.step(agent.act_on(batch))


HOSTS = {
    "evaluate": lambda agent, _: snackzoo.evaluate(GAME, [agent, agent, "random"], 6),
    "tournament": lambda agent, _: snackzoo.tournament(GAME, [agent, "random"], 8),
    "gym": lambda agent, _: play_on(snackzoo.make_gym(GAME, [agent, agent])),
    "vector": lambda agent, _: play_on(gymnasium.make_vec(f"snackzoo/{GAME}-v0", 2, opponents=agent)),
    "SelfPlayVecEnv": lambda agent, _: play_on(SelfPlayVecEnv(GAME, 2, opponents=agent)),
    "training": lambda agent, out: train(GAME, out, steps=1, opponent=agent, settings={**TINY, "tables": 2}),
    "act_on": on_batches,
}


@pytest.mark.parametrize("host", HOSTS)
def test_each_game_has_one_id_and_one_end_and_each_seat_one_first_decision(host, tmp_path):
    HOSTS[host](agent := Diarist(), tmp_path)
    assert len(agent.closed) >= 2 and min(agent.seats) >= 1 and max(agent.seats) >= 2
    assert len(agent.open) <= (0 if host in ("evaluate", "tournament") else 2)


def test_a_match_that_is_played_again_has_new_games():
    agent = Diarist()
    for _ in range(2):
        HOSTS["evaluate"](agent, None)
    assert len(agent.closed) == 12


def test_games_that_are_abandoned_are_forgotten_too():
    env = SelfPlayVecEnv(GAME, 3, opponents=(agent := Diarist()), seed=0)
    play_on(env, 1)
    env.set_opponents("random")
    env.reset()
    assert len(agent.closed) == 3 and not agent.open
    with pytest.raises(AgentFailedError):
        snackzoo.evaluate(GAME, [agent, agent, lambda observation, mask: -1], 3)
    assert len(agent.closed) > 3 and not agent.open


def test_lone_tables_are_forgotten_oldest_first(monkeypatch):
    monkeypatch.setattr(base, "TABLES_REMEMBERED", 2)
    agent, tables = make_agent(own := Diarist()), [snackzoo.new_table(GAME, seed=0) for _ in range(3)]
    for index in (0, 1, 0, 2):
        tables[index].step(agent.act(tables[index]))
    assert own.closed == {tables[1].game_id} and len(own.open) == 2


class Counting:
    """Its moves depend on all that it was ever told about a game."""

    def __init__(self):
        self.totals = {}

    def act_batch(self, decisions):
        keys = list(zip(decisions.game_id.tolist(), decisions.seat.tolist(), strict=True))
        for key, first, seen in zip(keys, decisions.first, decisions.observation, strict=True):
            self.totals[key] = (0 if first else self.totals[key]) + int(16 * seen.sum())
        legal = [mask.nonzero()[0] for mask in decisions.action_mask]
        return [own[self.totals[key] % len(own)] for key, own in zip(keys, legal, strict=True)]


def test_an_agent_with_memory_plays_alike_with_any_workers():
    agent = Counting()
    one, two = (
        snackzoo.tournament(GAME, [agent, "random"], 200, workers=workers, history=4) for workers in (1, 2)
    )
    assert np.array_equal(one.scores, two.scores)


def test_decisions_that_are_kept_or_pickled_still_tell_of_their_own_moment():
    kept = []

    class Keeper:
        def act_batch(self, decisions):
            kept.append(decisions)
            return decisions.action_mask.argmax(axis=1)

    snackzoo.evaluate(GAME, [Keeper(), "random", "random"], 3)
    for decisions in (kept[4], pickle.loads(pickle.dumps(kept[5]))):
        history = decisions.table(0).history(None)
        assert [event["seat"] for event in history if event["event"] == "chose"] == [decisions.seat[0]]


def test_asking_twice_or_looking_ahead_on_a_clone_changes_no_memory():
    memories, table = Memories(), snackzoo.new_table(GAME, 3, seed=0)

    def count(table):
        with memories.of(Decisions.at(table, 0), 1) as memory:
            memory += 1
            return memory.item()

    for turn in (1, 1, 1, 2):
        ahead = table.clone()
        for _ in range(9):
            count(ahead)
            ahead.step(ahead.legal_actions()[0])
        assert count(table) == count(table) == turn
        table.step(table.legal_actions()[0])


@pytest.mark.parametrize(
    "spec", ["random", "heuristic", "pretrained", "ismcts:4", lambda _, mask: mask.argmax()]
)
def test_any_agent_plays_a_batch_to_its_end(spec):
    batches = [snackzoo.make_batch(GAME, 3, seed=0, auto_reset=False, history=length) for length in (0, 4)]
    for batch in batches:
        agent, step = make_agent(spec, seed=1), batch.reset()
        while not step.done.all():
            actions = agent.act_on(batch)
            assert np.array_equal(actions < 0, step.done)
            step = batch.step(actions)
        assert agent.act_on(batch).tolist() == [-1] * 3
    assert np.array_equal(batches[0].states, batches[1].states)


def test_act_on_names_what_it_needs():
    with pytest.raises(InputError, match="a batch from make_batch"):
        make_agent("random").act_on(snackzoo.new_table(GAME))
    with pytest.raises(InputError, match="reset"):
        make_agent("random").act_on(snackzoo.make_batch(GAME, 2))
