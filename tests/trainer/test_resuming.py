"""A resumed run is the same run, and extending it never undoes it."""

import json
import os
import shutil
from pathlib import Path

import kuhn_poker
import pytest
import torch
from kuhn_runs import ROLLOUT, TINY, contents, train_kuhn

from snackzoo import InputError
from snackzoo.agents.policy import Policy
from snackzoo.envs.registry import register_game
from snackzoo.support.tensors import read_tensors, write_tensors
from snackzoo.training import exploit, sweep, train
from snackzoo.training.ppo import PPO

FIXTURES = Path(__file__).parents[1] / "fixtures"
IMITATING = {"imitation": 0.5, "teacher": "random", "checkpoint_seconds": 0}


@pytest.fixture
def rollouts(monkeypatch):
    """Whether each rollout copied the teacher. Ctrl-C comes at the counts in `stops`."""

    class Log(list):
        stops = ()

    log, improve = Log(), PPO.improve

    def watch(ppo, progress, teacher):
        if len(log) in log.stops:
            log.stops = set(log.stops) - {len(log)}
            raise KeyboardInterrupt
        log.append(teacher is not None)
        return improve(ppo, progress, teacher)

    monkeypatch.setattr(PPO, "improve", watch)
    return log


def as_format_1(folder):
    file = folder / "checkpoint.safetensors"
    run, tensors = read_tensors(file, "snackzoo-checkpoint", 2, 10**8)
    run = {key: value for key, value in run.items() if key not in ("digests", "imitating")}
    write_tensors(file, "snackzoo-checkpoint", 2, run | {"format_version": 1}, tensors)


@pytest.mark.parametrize("stored", [1, 2])
def test_a_larger_total_never_goes_back_into_imitation(stored, rollouts, tmp_path):
    train_kuhn(tmp_path, settings=IMITATING)
    if stored == 1:
        as_format_1(tmp_path)
    rollouts.stops = {5}
    with pytest.raises(KeyboardInterrupt):
        train_kuhn(tmp_path, rollouts=14, settings=IMITATING, resume=True)
    train("kuhn_poker", tmp_path, resume=True)
    assert rollouts == [True] * 2 + [False] * 12


def test_a_run_that_stopped_while_imitating_goes_on_with_it(rollouts, tmp_path):
    rollouts.stops = {1}
    with pytest.raises(KeyboardInterrupt):
        train_kuhn(tmp_path, settings=IMITATING)
    train_kuhn(tmp_path, rollouts=6, settings=IMITATING, resume=True)
    assert rollouts == [True] * 3 + [False] * 3


@pytest.mark.parametrize("total", [{"steps": 10}, {"steps": 2 * ROLLOUT}, {"minutes": 1e-9}])
def test_a_total_that_is_already_used_is_refused_and_the_budget_kept(total, rollouts, tmp_path):
    rollouts.stops = {2}
    with pytest.raises(KeyboardInterrupt):
        train_kuhn(tmp_path, settings=IMITATING)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="already trained for 512 steps"):
        train("kuhn_poker", tmp_path, resume=True, **total)
    assert contents(tmp_path) == before
    assert train("kuhn_poker", tmp_path, resume=True).steps == 4 * ROLLOUT


def test_a_resume_takes_only_the_start_that_the_run_had(tmp_path):
    one, other, out = (tmp_path / name for name in ("one", "other", "out"))
    train_kuhn(one, rollouts=1)
    train_kuhn(other, rollouts=1, seed=1)
    train_kuhn(out, rollouts=1, start_from=one)
    for run in (out, one):
        with pytest.raises(InputError, match="start_from"):
            train_kuhn(run, resume=True, start_from=other)
    assert train_kuhn(out, rollouts=2, resume=True, start_from=one).steps == 2 * ROLLOUT
    assert train_kuhn(out, rollouts=3, resume=True).steps == 3 * ROLLOUT


def test_an_exploiter_is_not_resumed_against_a_target_that_has_trained_on(tmp_path):
    target, out = tmp_path / "target", tmp_path / "out"
    train_kuhn(target, rollouts=1)
    exploit(target, out, steps=ROLLOUT, games=2, settings=TINY)
    assert "1 deals" in str(exploit(target, out, steps=2 * ROLLOUT, games=2, resume=True))
    train_kuhn(target, rollouts=2, resume=True)
    before = contents(out)
    with pytest.raises(InputError, match=r"an agent has changed.*opponent"):
        exploit(target, out, steps=3 * ROLLOUT, games=2, resume=True)
    assert contents(out) == before


def test_a_run_is_not_resumed_under_another_teacher(rollouts, tmp_path):
    teacher, out = tmp_path / "teacher", tmp_path / "out"
    train_kuhn(teacher, rollouts=1)
    rollouts.stops = {2}
    with pytest.raises(KeyboardInterrupt):
        train_kuhn(out, settings={**IMITATING, "teacher": str(teacher)})
    train_kuhn(teacher, rollouts=2, resume=True)
    with pytest.raises(InputError, match=r"an agent has changed.*teacher"):
        train("kuhn_poker", out, resume=True)


@pytest.mark.parametrize(
    "changes",
    [
        {"game": "sushi_go"},
        {"game": "sushi_go", "seeds": [5]},
        {"settings": {**TINY, "epochs": 2}},
        {"steps": 1},
    ],
    ids=str,
)
def test_a_sweep_refuses_another_job_before_it_trains_anything(changes, tmp_path):
    register_game(kuhn_poker.GAME)
    job = {"game": "kuhn_poker", "out": tmp_path, "num_players": 2, "steps": ROLLOUT, "settings": TINY}
    sweep(**job, seeds=[1])
    before = contents(tmp_path)
    with pytest.raises(InputError, match="cannot resume"):
        sweep(**{**job, "seeds": [0, 1], **changes}, resume=True)
    assert contents(tmp_path) == before


def test_a_stored_sweep_goes_on_with_its_own_settings_and_history_for_every_seed(tmp_path):
    shutil.copytree(FIXTURES / "run_v1", tmp_path / "old" / "preset-seed7")
    runs = sweep("sushi_go", tmp_path / "old", num_players=2, seeds=[7, 8], steps=768, resume=True)
    assert [(run.settings.optimiser, run.settings.layers) for run in runs.values()] == [("muon", (4,))] * 2

    register_game(kuhn_poker.GAME)
    job = {"game": "kuhn_poker", "out": tmp_path / "new", "num_players": 2, "steps": 1, "settings": TINY}
    sweep(**job, seeds=[1], history=2)
    assert sweep(**job, seeds=[0], resume=True)["preset-seed0"].history == 2


class Killed(BaseException):
    pass


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize("files_written", range(3))
def test_after_a_kill_in_the_first_save_the_run_starts_or_resumes(
    exists, files_written, tmp_path, monkeypatch
):
    train_kuhn(tmp_path / "compiles", rollouts=1)
    out, replace, writes = tmp_path / "run", os.replace, iter(range(files_written))
    if exists:
        out.mkdir()

    def die(source, target):
        if next(writes, None) is None:
            shutil.copy(source, Path(source).with_name(".left.tmp"))  # a kill cleans nothing up
            raise Killed
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", die)
        train_kuhn(out)
    assert train_kuhn(out, resume=(out / "checkpoint.safetensors").exists()).steps == 4 * ROLLOUT
    assert Policy.load(out).description.training[-1]["steps"] == 4 * ROLLOUT


def test_a_stored_run_of_format_2_resumes_against_its_own_opponent_alone(tmp_path):
    out = shutil.copytree(FIXTURES / "run_v2", tmp_path / "run")
    stored = json.loads((out / "run.json").read_text())
    run = train("sushi_go", out, resume=True, steps=1024, opponent="heuristic")
    assert (run.steps, run.starts, run.imitating, run.digests) == (1024, 2, False, stored["digests"])


def test_a_flipped_bit_in_a_checkpoint_is_refused(tmp_path):
    train_kuhn(tmp_path, rollouts=1)
    file = tmp_path / "checkpoint.safetensors"
    data = bytearray(file.read_bytes())
    data[-4] ^= 1
    file.write_bytes(data)
    with pytest.raises(InputError, match="checksum"):
        train_kuhn(tmp_path, resume=True)


def test_training_leaves_the_callers_generators_alone(tmp_path, monkeypatch):
    reseeded, before = [], torch.get_rng_state()
    monkeypatch.setattr(torch.cuda, "manual_seed_all", reseeded.append)
    train_kuhn(tmp_path, rollouts=1)
    assert not reseeded and (torch.get_rng_state() == before).all()
