"""In `make_parallel`, nothing that an agent gets depends on what another is choosing in secret."""

import copy
import random

import pytest
from suite.cases import AT_ONCE, at_once, every_variant, payoffs

import snackzoo
from snackzoo.envs.engine.game import Game


def choose(seen, dice):
    """At random, but leaning towards the declarations, which have the highest ids."""
    legal = seen["action_mask"].nonzero()[0].tolist()
    return dice.choice([*legal, legal[-1], legal[-1]])


def until_the_reveal(env, seen, watcher, seed):
    """All that the watcher gets before the reveal, playing its lowest actions while the others vary."""
    dice, own, got = random.Random(seed), env.table.observe(watcher).tobytes(), []
    name, alone = f"player_{watcher}", env.table.clone()
    while True:
        actions = {agent: choose(seen[agent], dice) for agent in env.agents}
        actions[name] = seen[name]["action_mask"].argmax()
        alone.step(actions[name], watcher)
        seen, *rest = env.step(actions)
        if env.table.view(watcher)["players"] != alone.view(watcher)["players"] and (
            seen[name]["observation"].tobytes() not in (own, alone.observe(watcher).tobytes())
        ):
            return got
        got.append([[part.tobytes() for part in seen[name].values()], [each[name] for each in rest]])


def assert_no_choice_shows(case):
    """Returns how many turns took several steps."""
    env, dice, long_turns = case.make(snackzoo.make_parallel, reward="score"), random.Random(0), 0
    seen, _ = env.reset(seed=0)
    while env.agents:
        wait = 0
        if len(env.table.acting_seats) == case.players:
            watcher = dice.randrange(case.players)
            tries = [until_the_reveal(copy.deepcopy(env), seen, watcher, seed) for seed in range(4)]
            assert all(each == tries[0] for each in tries)
            wait = len(tries[0])
        long_turns += wait > 0
        for _ in range(wait + 1):
            seen, *_ = env.step({agent: choose(seen[agent], dice) for agent in env.agents})
    return long_turns


@at_once
def test_no_choice_of_several_steps_shows_before_the_reveal(case):
    long_turns = assert_no_choice_shows(case)
    kinds = case.table(0).view(0).get("menu", case.options.get("deck", ["chopsticks"]))
    if case.options.get("menu") != "random" and case.options.get("hand_size") != 1:
        assert bool(long_turns) == bool({"chopsticks", "spoon", "special_order"} & set(kinds))


def test_a_game_that_does_not_say_how_long_a_choice_takes_is_covered_too(monkeypatch):
    monkeypatch.setattr(type(AT_ONCE[0].table(0).setup.game), "secret_steps", Game.secret_steps)
    assert assert_no_choice_shows(AT_ONCE[0])


@every_variant
@pytest.mark.parametrize("reward", ["win", "rank", "score"])
def test_parallel_plays_the_tables_game_and_pays_each_seat_once(case, reward):
    env, table, dice = case.make(snackzoo.make_parallel, reward=reward), case.table(0), random.Random(0)
    (seen, _), totals = env.reset(seed=0), [0] * case.players
    while env.agents:
        actions = [choose(seen[agent], dice) for agent in env.agents]
        moves = [(action, seat) for seat, action in enumerate(actions) if table.action_name(action) != "pass"]
        for _, seat in moves:
            assert seen[f"player_{seat}"]["observation"].tobytes() == table.observe(seat).tobytes()
        for move in moves:
            table.step(*move)
        seen, rewards, terminations, _, _ = env.step(dict(zip(env.agents, actions, strict=True)))
        totals = [total + reward for total, reward in zip(totals, rewards.values(), strict=True)]
        assert set(terminations.values()) == {not env.agents}
    assert env.table == table and totals == pytest.approx(payoffs(table, reward))
