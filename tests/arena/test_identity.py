"""A resumed tournament is the same tournament, or it is refused before anything is touched."""

import argparse
import functools
import io
import json
import logging
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest
import torch
from arena.players import Counting, fail, first, last
from sb3_contrib import MaskablePPO

import snackzoo
from snackzoo import InputError
from snackzoo.agents.arena import AgentFailedError, plot
from snackzoo.agents.search import SearchAgent

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    monkeypatch.setattr(plot, "draw", lambda result, file_format: b"")


def play(out, agent, **changes):
    arguments = {"games": 8, "num_players": 2, "resume": True, **changes}
    return snackzoo.tournament("sushi_go", {"a": agent, "b": "random"}, out=out, **arguments)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def nth(index, observation, mask):
    return mask.nonzero()[0][index]


def closure(index):
    return lambda observation, mask: nth(index, observation, mask)


def reading(expression, **space):
    return eval(f"lambda observation, mask: nth({expression}, observation, mask)", {"nth": nth, **space})


def with_an_attribute(index):
    def agent(observation, mask):
        return nth(agent.index, observation, mask)

    agent.index = index
    return agent


def holding(thing):
    return lambda observation, mask: first(thing, mask)


class Weighted:
    def __init__(self, seed):
        self.liking = np.random.default_rng(seed).random(15)
        self.lock, self.dice, self.helper = (
            threading.Lock(),
            np.random.default_rng(),
            snackzoo.make_agent("random"),
        )

    def act(self, table):
        return (self.liking + table.action_mask()).argmax()


def model(seed):
    return MaskablePPO("MlpPolicy", snackzoo.make_gym("sushi_go", num_players=2), seed=seed, device="cpu")


PAIRS = {
    "built in": lambda other: "heuristic" if other else "random",
    "search budget": lambda other: f"ismcts:{2 + other}",
    "search setting": lambda other: SearchAgent(2, noise=other),
    "function": lambda other: last if other else first,
    "lambda": lambda other: (
        (lambda _, mask: mask.nonzero()[0][-1]) if other else (lambda _, mask: mask.argmax())
    ),
    "closure": lambda other: closure(-other),
    "partial": lambda other: functools.partial(nth, -other),
    "named partial": lambda other: functools.update_wrapper(functools.partial(nth, -other), nth),
    "global": lambda other: reading("INDEX", INDEX=-other),
    "argument": lambda other: reading("args.index", args=argparse.Namespace(index=-other)),
    "function's attribute": lambda other: with_an_attribute(-other),
    "read-only mapping": lambda other: holding(MappingProxyType({"index": other})),
    "sparse tensor": lambda other: holding(torch.eye(2 + other).to_sparse()),
    "deep tree": lambda other: holding(functools.reduce(lambda tree, _: [tree], range(5000), other)),
    "object": Weighted,
    "model": model,
    "temperature": lambda other: snackzoo.make_agent("pretrained", temperature=other),
}


@pytest.mark.parametrize("kind", PAIRS)
def test_another_agent_under_the_same_name_is_refused(kind, tmp_path):
    result = play(tmp_path, PAIRS[kind](0))
    before = contents(tmp_path)
    with pytest.raises(InputError, match="'a' is another agent"):
        play(tmp_path, PAIRS[kind](1))
    assert contents(tmp_path) == before
    assert play(tmp_path, PAIRS[kind](0)).to_dict() == result.to_dict()


def test_what_an_agent_does_not_read_may_change(tmp_path):
    def agent(resume):
        return reading("args.index", args=argparse.Namespace(index=0, resume=resume), index=resume)

    assert play(tmp_path, agent(False)).to_dict() == play(tmp_path, agent(True)).to_dict()


def test_a_module_that_an_agent_imports_as_it_plays_is_part_of_it(tmp_path, monkeypatch):
    def agent(observation, mask):
        import late_helper

        return nth(late_helper.INDEX, observation, mask)

    (tmp_path / "late_helper.py").write_text("INDEX = 0")
    monkeypatch.syspath_prepend(tmp_path)
    play(tmp_path / "cup", agent)
    sys.modules["late_helper"].INDEX = -1
    with pytest.raises(InputError, match="another agent"):
        play(tmp_path / "cup", agent)


def test_an_agents_open_files_and_unbuilt_layers_are_left_as_they_are(tmp_path):
    with (tmp_path / "log").open("w") as log:
        agent = holding([log, io.StringIO(), logging.StreamHandler(log), torch.nn.LazyLinear(3)])
        assert play(tmp_path / "cup", agent).complete
        log.write("still open")
    assert (tmp_path / "log").read_text() == "still open"


SCRIPT = """
import numpy, snackzoo, torch
FAVOURITES = {name: 1 for name in {"tempura", "sashimi", "pudding"}}
torch.manual_seed(0)

class Mine:
    def __init__(self):
        self.network = torch.nn.Linear(104, 15)

    def act(self, table):
        liked = [action for action in table.legal_actions() if table.action_name(action) in FAVOURITES]
        return (liked or table.legal_actions())[INDEX]

snackzoo.agents.arena.plot.draw = lambda *_: b""
snackzoo.tournament("sushi_go", [Mine(), "pretrained"], 2, num_players=2, out="cup", resume=True)
"""


def test_an_agent_is_known_again_in_a_new_process_unless_its_code_has_changed(tmp_path):
    def run(index, hash_seed, above=""):
        script = f"{above}import snackzoo.agents.arena.plot\n{SCRIPT.replace('INDEX', str(index))}"
        (tmp_path / "mine.py").write_text(script)
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.run(
            [sys.executable, "mine.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert run(0, "1").returncode == run(0, "2", above="unrelated = 1\n").returncode == 0
    assert "is another agent" in run(-1, "1").stderr


def interrupt():
    raise KeyboardInterrupt


def test_what_an_agent_noted_down_before_ctrl_c_does_not_make_it_another(tmp_path):
    agent = Counting(100, interrupt)
    with pytest.raises(KeyboardInterrupt):
        play(tmp_path, agent)
    assert play(tmp_path, agent).complete


def test_a_failure_lets_in_the_mended_agent_and_no_other(tmp_path):
    with pytest.raises(AgentFailedError):
        play(tmp_path, Counting(100, fail))
    with pytest.raises(InputError, match="another agent"):
        play(tmp_path, last)
    assert play(tmp_path, Counting()).complete
    with pytest.raises(InputError, match="another agent"):
        play(tmp_path, Counting(10**6, fail))


def test_deleting_a_digest_vouches_for_the_agent(tmp_path):
    play(tmp_path, closure(0))
    plan = json.loads((tmp_path / "tournament.json").read_text())
    del plan["digests"]["a"]
    (tmp_path / "tournament.json").write_text(json.dumps(plan))
    assert play(tmp_path, first).complete


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_tournament_resumes_and_from_then_on_knows_its_agents(version, tmp_path):
    out = shutil.copytree(FIXTURES / f"tournament_v{version}", tmp_path / "cup")
    agents = {"first": first, "last": last} if version == 1 else {"first": "heuristic", "last": "ismcts:3"}
    go_on = functools.partial(snackzoo.tournament, "sushi_go", games=12, seed=5, num_players=2)
    whole = go_on({**agents, "random": "random"}).to_dict(per_game=True)
    assert go_on({**agents, "random": "random"}, out=out, resume=True).to_dict(per_game=True) == whole
    with pytest.raises(InputError, match="'random' is another agent"):
        go_on({**agents, "random": "heuristic"}, out=out, resume=True)


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("other", [{"seed": 1}, {"seed": 0}], ids=["other deals", "same deals"])
def test_a_resume_never_writes_among_another_runs_records(begun, other, tmp_path):
    play(tmp_path / "theirs", last, records=tmp_path / "records", **other)
    if begun:
        with pytest.raises(AgentFailedError):
            play(tmp_path / "mine", Counting(200, fail))
    before = contents(tmp_path)
    with pytest.raises(InputError, match="already holds game records"):
        play(tmp_path / "mine", Counting(), records=tmp_path / "records")
    assert contents(tmp_path) == before
