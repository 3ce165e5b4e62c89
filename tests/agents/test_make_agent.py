import collections
import pickle
import subprocess
import sys

import numpy as np
import pytest
from solved_games import GuidedNim, Nim, table_of

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents.base import AgentError, Decisions
from snackzoo.agents.compiled import Heuristic
from snackzoo.agents.heuristics import register_heuristic
from snackzoo.agents.search import SearchAgent
from snackzoo.envs.engine.kernel import kernel
from snackzoo.envs.registry import make_setup

BUILT_IN = ["random", "heuristic", "ismcts:20"]


def first_legal(observation, mask):
    return mask.argmax()


@pytest.fixture
def table():
    return snackzoo.new_table("sushi_go", seed=0)


def openings(rows=range(30)):
    setup = make_setup("sushi_go", 4, {})
    return Decisions(setup, setup.new_states(range(30)), list(rows), [100 + row for row in rows])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Random", "random"),
        (" heuristic", "heuristic"),
        ("ismcts", "ismcts:1000"),
        ("ISMCTS:5_000", "ismcts:5000"),
    ],
)
def test_names_are_taken_as_typed(typed, name):
    assert make_agent(typed, 0).name == name


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("heuristc", "Did you mean 'heuristic'"),
        ("imcts:100", "Did you mean 'ismcts'"),
        ("", "Allowed: random, heuristic"),
        ("no/such/run", "no such file or folder"),
        ("random:3", "only ismcts"),
        ("no_such_module:policy", "No module named"),
        ("math:nothing", "no attribute"),
        ("math:pi", "is not an agent"),
        (None, "is not an agent"),
        (dict, "pass an instance"),
    ],
)
def test_what_is_not_an_agent_is_refused(spec, message):
    with pytest.raises(InputError, match=message):
        make_agent(spec, 0)


def test_a_pickled_model_is_never_loaded(tmp_path):
    (tmp_path / "model.zip").touch()
    with pytest.raises(InputError, match="can run code"):
        make_agent(str(tmp_path / "model.zip"), 0)


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_agent_needs_a_table_with_a_decision(name, table):
    agent = make_agent(name, 0)
    with pytest.raises(InputError, match="needs a table"):
        agent.act(table.observe(0))
    while not table.done:
        table.step(agent.act(table))
    with pytest.raises(InputError, match="game is over"):
        agent.act(table)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_batch_depends_on_each_decisions_seed_alone(name):
    whole = make_agent(name, 0).act_batch(openings())
    assert make_agent(name, 1).act_batch(openings([17, 3, 9])).tolist() == whole[[17, 3, 9]].tolist()
    assert openings().action_mask[np.arange(30), whole].all()


def test_random_plays_each_legal_action_about_equally_often(table):
    agent = make_agent("random", 0)
    counts = collections.Counter(agent.act(table) for _ in range(3000))
    assert sorted(counts) == table.legal_actions()
    assert max(counts.values()) < 1.3 * min(counts.values())


def test_agents_go_on_alike_in_another_process_that_never_imports_torch(table):
    agents = [make_agent(name, 3) for name in BUILT_IN]
    for agent in agents:
        agent.act(table)
    script = (
        "import pickle, sys; agents, table = pickle.load(sys.stdin.buffer);"
        "print([agent.act(table) for agent in agents * 5], 'torch' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps((agents, table)), capture_output=True, check=True
    )
    assert run.stdout.decode().strip() == f"{[agent.act(table) for agent in agents * 5]} False"


def test_a_function_gets_the_movers_observation_and_mask(table):
    table.step(table.legal_actions()[0])
    seen = []

    def last_legal(observation, mask):
        seen.append(observation.tolist())
        action = mask.nonzero()[0][-1]
        mask[:] = 0
        return np.array([action])

    agent = make_agent(last_legal, 0)
    assert (agent.name, agent.act(table)) == ("last_legal", table.legal_actions()[-1])
    assert seen == [table.observe(1).tolist()]


def test_an_object_gets_a_copy_of_the_table(table):
    class Meddler:
        def act(self, table):
            action = table.legal_actions()[0]
            table.step(action)
            return action

    before = table.clone()
    assert make_agent(Meddler(), 0).act(table) == table.legal_actions()[0]
    assert table == before


def test_act_batch_is_preferred_and_checked():
    class Batched:
        def __init__(self, count):
            self.count = count

        def act(self, table):
            raise AssertionError

        def act_batch(self, decisions):
            return decisions.action_mask.argmax(axis=1)[: self.count]

    expected = make_agent(first_legal, 0).act_batch(openings())
    assert make_agent(Batched(30), 0).act_batch(openings()).tolist() == expected.tolist()
    with pytest.raises(AgentError, match="not 30 actions"):
        make_agent(Batched(29), 0).act_batch(openings())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda mask: 1 / 0, "raised ZeroDivisionError"),
        (lambda mask: None, "returned None"),
        (lambda mask: 1.0, "whole number"),
        (lambda mask: True, "whole number"),
        (lambda mask: mask, "whole number"),
        (lambda mask: -1, "illegal action"),
        (lambda mask: 10**30, "illegal action"),
        (lambda mask: mask.argmin(), "Legal: "),
    ],
)
def test_a_users_mistake_names_the_agent_and_the_decision(mistake, message):
    calls = iter(range(30))

    def mine(observation, mask):
        return mistake(mask) if next(calls) == 4 else mask.argmax()

    with pytest.raises(AgentError, match=f"agent 'mine' .*{message}") as caught:
        make_agent(mine, 0).act_batch(openings())
    assert pickle.loads(pickle.dumps(caught.value)).index == 4


def test_module_and_name_are_found_in_the_current_folder(tmp_path, monkeypatch, table):
    (tmp_path / "folder_agent.py").write_text(
        "class Last:\n    def act(self, t): return t.legal_actions()[-1]\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    agent = make_agent("folder_agent:Last", 0)
    assert (agent.name, agent.act(table)) == ("folder_agent:Last", table.legal_actions()[-1])


def test_a_numbered_module_in_a_package_is_found(tmp_path, monkeypatch, table):
    (tmp_path / "numbered_bots").mkdir()
    (tmp_path / "numbered_bots" / "01_last.py").write_text(
        "class Bots:\n    class Last:\n        def act(self, t): return t.legal_actions()[-1]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert make_agent("numbered_bots.01_last:Bots.Last", 0).act(table) == table.legal_actions()[-1]


@kernel
def leave_a_multiple_of_four(state, seat, mask, dice):
    return max(state.pile % 4 - 1, 0)


PERFECT_NIM = Heuristic(leave_a_multiple_of_four)


def test_an_outside_game_gets_a_heuristic_by_registering_one():
    with pytest.raises(InputError, match="nim has no heuristic"):
        make_agent("heuristic", 0).act(table_of(Nim))
    register_heuristic("guided_nim", PERFECT_NIM)
    table = table_of(GuidedNim, pile=99)
    assert make_agent("heuristic", 0).act(table) == 2
    guided = SearchAgent(30, seed=0, noise=0, lead_weight=0, expand_after=1000)
    assert guided.advise(table).values == {2: 1, 0: 0, 1: 0}


def test_a_heuristic_is_never_replaced():
    with pytest.raises(InputError, match="already has"):
        register_heuristic("sushi_go", PERFECT_NIM)
    with pytest.raises(InputError, match="a Heuristic"):
        register_heuristic("other", leave_a_multiple_of_four)
