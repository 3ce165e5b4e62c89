"""Agents can tell games apart, remember within one, and are told when it ends."""

import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from arena.players import Summing
from kuhn_runs import TINY

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents import base, memory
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


@pytest.mark.parametrize("host", ["gym", "vector", "SelfPlayVecEnv"])
def test_closing_an_environment_ends_its_games(host):
    agent = Diarist()
    env = {
        "gym": lambda: snackzoo.make_gym(GAME, agent),
        "vector": lambda: gymnasium.make_vec(f"snackzoo/{GAME}-v0", 2, opponents=agent),
        "SelfPlayVecEnv": lambda: SelfPlayVecEnv(GAME, 2, opponents=agent),
    }[host]()
    play_on(env, 2)
    env.close()
    assert agent.closed and not agent.open


def test_an_opponent_with_memory_joins_at_the_next_deal_and_one_that_leaves_finishes():
    first, second = Diarist(), Diarist()
    env = SelfPlayVecEnv(GAME, 3, opponents=first, seed=0)
    play_on(env, 2)
    for opponents in ([first, second], [second, "random"], second):
        env.set_opponents(opponents)
        for _ in range(20):
            env.step(env.action_masks().argmax(axis=1))
    assert len(first.closed) >= 3 and not first.open and len(second.closed) >= 3


def test_opponents_see_the_moves_that_were_made_on_a_gym_table_by_hand():
    env = snackzoo.make_gym(GAME, agent := Diarist(), history=4)
    env.reset(seed=0)
    while not env.unwrapped.table.done:
        table, seat = env.unwrapped.table, env.unwrapped.seat
        table.step(table.legal_actions()[0])
        while table.seat not in (seat, -1):
            table.step(make_agent(agent).act(table))
        if not table.done:
            env.step(table.legal_actions()[0])
    assert agent.seats[3] + len(agent.open) == 1


def test_playing_a_copy_of_a_batch_leaves_the_originals_games_alone():
    agent, batch = make_agent(Summing()), snackzoo.make_batch(GAME, 2, seed=0)
    batch.reset()
    for other in (copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))):
        agent.act_on(other)
    agent.act_on(batch)
    assert len(agent.player.totals) == 6


def test_a_failure_in_forget_names_its_agent():
    class Careless(Summing):
        def forget(self, game_ids):
            raise KeyError(7)

    with pytest.raises(InputError, match="agent 'Careless' raised KeyError in forget"):
        snackzoo.evaluate(GAME, ["random", Careless(), "random"], 3)
    Careless.forget = 0.9
    assert snackzoo.evaluate(GAME, ["random", Careless(), "random"], 3).games == 3


def test_lone_tables_are_forgotten_oldest_first(monkeypatch):
    monkeypatch.setattr(base, "TABLES_REMEMBERED", 2)
    agent, tables = make_agent(own := Diarist()), [snackzoo.new_table(GAME, seed=0) for _ in range(3)]
    for index in (0, 1, 0, 2):
        tables[index].step(agent.act(tables[index]))
    assert own.closed == {tables[1].game_id} and len(own.open) == 2


def test_an_agent_with_memory_plays_alike_with_any_workers():
    agent = Summing()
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
    for decisions in (kept[1], pickle.loads(pickle.dumps(kept[2]))):
        choosers = [event["seat"] for event in decisions.table(0).history(None) if event["event"] == "chose"]
        assert choosers == [decisions.seat[0]] * decisions.turn[0] and 1 <= len(choosers) <= 2


def add_up(memories, table):
    """All that the seat has observed at its decisions."""
    with memories.of(Decisions.at(table, 0), 1) as total:
        total += (16 * table.observe(table.seat)).round() @ np.arange(table.setup.observation_size)
        return total.item()


@pytest.mark.parametrize("game", [GAME, "sosig"])
def test_asking_twice_or_looking_ahead_changes_no_memory(game):
    plain, disturbed, table = Memories(), Memories(), snackzoo.new_table(game, 3, seed=0)
    for move in range(14):
        for ahead in (table.clone(), table.resample(table.seat, move)):
            assert add_up(disturbed, ahead) == add_up(plain, table)
            for _ in range(7):
                ahead.step(ahead.legal_actions()[-1])
                add_up(disturbed, ahead)
        table.step(table.legal_actions()[0])


def test_the_memories_of_lone_tables_stay_within_a_budget(monkeypatch):
    monkeypatch.setattr(memory, "BYTES_FOR_LONE_TABLES", 20_000)
    memories, sizes = Memories(), []
    for seed in range(12):
        table = snackzoo.new_table(GAME, 3, seed=seed)
        for _ in range(20):
            with memories.of(Decisions.at(table, 0), 1000):
                table.step(table.legal_actions()[0])
        sizes.append(len(pickle.dumps(memories)))
    assert 16_000 < min(sizes) <= max(sizes) < 30_000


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
