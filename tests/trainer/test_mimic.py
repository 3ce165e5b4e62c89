"""Rivals that have learned another agent's style."""

import numpy as np
import pytest

import snackzoo
from snackzoo.agents.policy import Policy
from snackzoo.envs.engine.seating import CALLER
from snackzoo.training import loop, train

BRIEF = {"layers": [32], "tables": 256, "rollout_steps": 16, "evaluations": 1, "evaluation_games": 4}
MIMICKING = BRIEF | {"imitation": 0, "mimic": "heuristic", "mimic_share": 0.75, "mimic_steps": 1}


def wins_against_random_play(agent):
    return snackzoo.evaluate("sushi_go", [agent, *["random"] * 3], 400, seed=0).win_rate[0]


def test_the_mimic_learns_its_agents_play_and_the_learner_does_not(tmp_path):
    run = train("sushi_go", tmp_path, steps=1, settings=MIMICKING | {"mimic_steps": 20_000})
    assert run.steps == 256 * 16
    assert wins_against_random_play(tmp_path / "mimic.safetensors") > 0.7
    assert wins_against_random_play(tmp_path) < 0.5


def test_mimics_take_all_rival_seats_in_their_share_of_games(tmp_path, monkeypatch):
    batches, seat = [], loop.seat_learner
    monkeypatch.setattr(loop, "seat_learner", lambda *given: batches.append(seat(*given)) or batches[0])
    train("sushi_go", tmp_path, steps=1, settings=MIMICKING)
    seated, mimic = batches[0].seated, batches[0].agents[1]
    assert mimic.policy.checksum() == Policy.load(tmp_path / "mimic.safetensors").checksum()
    mimics = (seated == 1).sum(1)
    assert set(mimics) == {0, 3} and np.mean(mimics > 0) == pytest.approx(0.75, abs=0.1)
    assert (seated == CALLER).any(1).all()


def test_a_resumed_run_keeps_its_mimic_or_learns_another(tmp_path):
    file = tmp_path / "mimic.safetensors"
    train("sushi_go", tmp_path, steps=1, settings=MIMICKING)
    first = Policy.load(file).checksum()
    train("sushi_go", tmp_path, steps=8000, resume=True)
    assert Policy.load(file).checksum() == first
    file.unlink()
    train("sushi_go", tmp_path, steps=12_000, resume=True)
    assert Policy.load(file).checksum() != first


def test_an_unknown_agent_is_refused_before_the_folder_is_made(tmp_path):
    with pytest.raises(snackzoo.InputError, match="ismtcs"):
        train("sushi_go", tmp_path / "run", steps=1, settings=MIMICKING | {"mimic": "ismtcs:300"})
    assert not (tmp_path / "run").exists()


def test_an_opponent_leaves_no_seat_for_a_mimic(tmp_path):
    train("sushi_go", tmp_path, steps=1, settings=MIMICKING, opponent="random")
    assert not (tmp_path / "mimic.safetensors").exists()
