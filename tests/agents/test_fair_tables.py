"""Wherever a user's agent plays, it is given nothing that its seat cannot know."""

import random

import gymnasium
import numpy as np
import pytest
from kuhn_runs import TINY
from typer.testing import CliRunner

import snackzoo
from snackzoo.agents.base import Agent
from snackzoo.cli.main import app
from snackzoo.envs.engine.decisions import BatchDecisions
from snackzoo.envs.engine.rng import derive_seeds
from snackzoo.envs.engine.table import Table
from snackzoo.training import SelfPlayVecEnv, train

GAME = "sushi_go"
GIVEN = []


class Single:
    def act(self, table):
        GIVEN.append(table.clone())
        return table.legal_actions()[0]


class Batched:
    def act_batch(self, decisions):
        GIVEN.extend(decisions.table(index) for index in range(len(decisions)))
        return decisions.action_mask.argmax(axis=1)


class Raw(Agent):
    """Reads the states themselves."""

    def __init__(self):
        super().__init__("raw", 0)

    def act_batch(self, decisions):
        GIVEN.extend(Table(decisions.setup, decisions.states[[row]]) for row in decisions.rows)
        return decisions.action_mask.argmax(axis=1)


class Oracle(Single):
    oracle = True


def step_twice(env):
    env.reset()
    for _ in range(2):
        env.step(env.action_masks().argmax(axis=-1))


def seeded(env):
    env.reset(seed=0)
    return env


HOSTS = {
    "evaluate": lambda agent, _: snackzoo.evaluate(GAME, [agent, *["random"] * 3], 4),
    "tournament": lambda agent, _: snackzoo.tournament(GAME, [agent, "random"], 4),
    "gym": lambda agent, _: step_twice(seeded(snackzoo.make_gym(GAME, opponents=agent))),
    "vector": lambda agent, _: step_twice(
        seeded(gymnasium.make_vec(f"snackzoo/{GAME}-v0", num_envs=2, opponents=agent))
    ),
    "SelfPlayVecEnv": lambda agent, _: step_twice(SelfPlayVecEnv(GAME, 2, opponents=agent, seed=0)),
    "opponent": lambda agent, out: train(GAME, out, steps=1, opponent=agent, settings={**TINY, "tables": 2}),
    "teacher": lambda agent, out: train(
        GAME, out, steps=1, settings={**TINY, "tables": 2, "teacher": agent, "imitation": 1}
    ),
    "play": lambda agent, _: CliRunner().invoke(
        app, ["play", GAME, "--seed", "0", "--against", agent], "1\n1\n", catch_exceptions=False
    ),
    "act": lambda agent, _: snackzoo.make_agent(agent, seed=0).act(snackzoo.new_table(GAME, seed=0)),
}


@pytest.fixture
def true_states(monkeypatch):
    """The hidden cards of the tables that were really dealt, at each decision."""
    GIVEN.clear()
    truths = set()

    def before(owner, name, note):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: note(*given) or real(*given))

    def note_rows(decisions, log, states, rows, seeds):
        truths.update(hidden(Table(log.setup, states[[row]])) for row in rows)

    before(BatchDecisions, "__init__", note_rows)
    before(Agent, "act", lambda agent, table: truths.add(hidden(table)))
    before(Table, "step", lambda table, *_: truths.add(hidden(table)))
    return truths


def hidden(table):
    """Early in a game, a redraw is all but certain to change these."""
    return table.state["deck"].tobytes() + table.state["hands"].tobytes()


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("kind", ["Single", "Batched", "Raw"])
def test_no_agent_is_given_the_true_cards_or_the_seed(host, kind, true_states, tmp_path):
    HOSTS[host](f"{__name__}:{kind}", tmp_path)
    openings = [table for table in GIVEN if table.state["round"] == 0 and table.state["turn"] < 2]
    assert openings and true_states and not true_states & set(map(hidden, openings))
    assert all(table.seed is None for table in GIVEN)


@pytest.mark.parametrize("host", HOSTS)
def test_an_oracle_is_given_the_true_cards(host, true_states, tmp_path):
    HOSTS[host](f"{__name__}:Oracle", tmp_path)
    assert GIVEN and set(map(hidden, GIVEN)) <= true_states


@pytest.mark.parametrize("game", snackzoo.games())
@pytest.mark.parametrize("kind", [Single, Batched, Raw])
def test_what_an_agent_is_given_depends_on_its_view_alone(game, kind):
    table, dice = snackzoo.new_table(game, seed=0), random.Random(0)
    while not table.done:
        GIVEN.clear()
        for each in (table, table.resample(table.seat, seed=1)):
            snackzoo.make_agent(kind(), seed=0).act(each)
        assert GIVEN[0] == GIVEN[1] and GIVEN[0].view(table.seat) == table.view(table.seat)
        table.step(dice.choice(table.legal_actions()))


def test_an_agents_table_shows_its_own_seats_text_and_picture():
    table = snackzoo.new_table(GAME, seed=0)
    table.step(table.legal_actions()[0])
    snackzoo.make_agent(Single(), seed=0).act(table)
    assert (GIVEN[-1].to_text(), GIVEN[-1].to_svg()) == (table.to_text(1), table.to_svg(1))


def test_no_seed_that_an_agent_is_given_is_the_deals_or_runs_back_to_it():
    draws, seeds = [], []

    class Curious:
        def act_batch(self, decisions):
            draws.append(random.random())
            seeds.extend(decisions.seeds.tolist())
            return decisions.action_mask.argmax(axis=1)

    deal = int(snackzoo.evaluate(GAME, [Curious(), "random"], games=2).seeds[0])
    assert draws[0] != random.Random(deal).random()
    reversible = derive_seeds(deal, int.from_bytes(b"moves"), np.arange(70)[:, None], np.arange(2))
    assert not set(seeds) & set(reversible.ravel().tolist())


def test_an_oracle_is_marked_wherever_it_is_named(tmp_path):
    result = snackzoo.evaluate(GAME, {"peek": Oracle(), "fair": Single()}, 2, records=tmp_path)
    assert result.names == result.to_dict()["names"] == ["peek (oracle)", "fair"]
    assert snackzoo.GameRecord.load(tmp_path / "game-00000.json").names == result.names
    assert "Oracle (oracle)" in HOSTS["play"](f"{__name__}:Oracle", None).stdout
    assert HOSTS["opponent"](Oracle(), tmp_path / "run").opponent == "Oracle (oracle)"
