"""Run folders: making, resuming, and refusing."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from kuhn_runs import ROLLOUT, contents, train_kuhn
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import snackzoo
from snackzoo import InputError
from snackzoo.agents.policy import Policy
from snackzoo.support.files import locked
from snackzoo.support.tensors import read_tensors, write_tensors
from snackzoo.training import folder, loop, train
from snackzoo.training.curve import draw_curve
from snackzoo.training.ppo import PPO

FIXTURE = Path(__file__).parents[1] / "fixtures" / "run_v1"


def checkpoint(path):
    return read_tensors(path / "checkpoint.safetensors", "snackzoo-checkpoint", 2, 10**8)[1]


def logged(path, tag):
    return [
        (event.step, event.value)
        for event in EventAccumulator(str(path / "tensorboard")).Reload().Scalars(tag)
    ]


def test_a_run_leaves_an_agent_a_record_a_curve_and_logs(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "draw_curve", draw_curve)
    out = tmp_path / "café runs" / "first one"
    run = train_kuhn(out)
    assert json.loads((out / "run.json").read_text())["steps"] == run.steps == 4 * ROLLOUT
    assert Image.open(out / "curve.png").format == "PNG"
    assert len(logged(out, "train/value_loss")) == 4
    table = snackzoo.new_table("kuhn_poker", 2, seed=0)
    assert snackzoo.make_agent(str(out), seed=0).act(table) in table.legal_actions()


def test_the_best_policy_is_the_one_that_evaluated_best(tmp_path, monkeypatch):
    rates, real = iter([0.1, 0.9, 0.5]), loop.Evaluation
    monkeypatch.setattr(loop, "Evaluation", lambda **fields: real(**{**fields, "win_rate": next(rates)}))
    train_kuhn(tmp_path)
    assert Policy.load(tmp_path / "best.safetensors").description.training[-1]["steps"] == 2 * ROLLOUT


def test_a_seed_repeats_a_run(tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        train_kuhn(tmp_path / name, seed=seed)
    a, b, c = (Policy.load(tmp_path / name).tensors()["action.weight"] for name in "abc")
    assert np.allclose(a, b, atol=1e-5) and not np.allclose(a, c, atol=1e-3)


def test_resuming_carries_on_with_the_same_state_and_fresh_deals(tmp_path, monkeypatch):
    settings = {"optimiser": "soap", "entropy": [0.8, 0], "checkpoint_seconds": 0, "evaluations": 4}
    improve, deals, saved = PPO.improve, [], []

    def stop_halfway(ppo, progress, teacher):
        deals.append(ppo.batch.decisions().observation.tobytes())
        if progress == 0.5:
            saved.append(checkpoint(tmp_path))
            if len(saved) == 1:
                raise KeyboardInterrupt
        return improve(ppo, progress, teacher)

    monkeypatch.setattr(PPO, "improve", stop_halfway)
    with pytest.raises(KeyboardInterrupt):
        train_kuhn(tmp_path, settings=settings)
    run = train("kuhn_poker", tmp_path, resume=True)

    stopped, restored = saved  # the second was written afresh from the resumed trainer's memory
    assert {name.split(".")[0] for name in stopped} == {"network", "optimiser", ""}
    assert stopped.keys() == restored.keys() and all((stopped[n] == restored[n]).all() for n in stopped)
    assert len(set(deals)) == len(deals) == 5
    assert [point.steps for point in run.evaluations] == [ROLLOUT * n for n in range(5)]
    schedule = sorted(logged(tmp_path, "train/entropy_weight"))
    assert [value for _, value in schedule] == pytest.approx([0.8, 0.6, 0.4, 0.2])


@pytest.mark.parametrize("failing", ["write_tensors", "write_report"])
def test_a_full_disk_in_mid_save_leaves_a_run_that_resumes(tmp_path, monkeypatch, failing):
    train_kuhn(tmp_path, rollouts=2)
    with monkeypatch.context() as full, pytest.raises(OSError):
        full.setattr(folder, failing, lambda *arguments: Path("/dev/full").write_bytes(b"x"))
        train_kuhn(tmp_path, resume=True)
    assert train_kuhn(tmp_path, resume=True).steps == 4 * ROLLOUT


def damaged_tensors(tensors):
    for name in ("network.hidden.0.weight", "optimiser.value.bias.exp_avg"):
        tensor = tensors[name]
        yield {**tensors, name: tensor[..., None]}
        yield {**tensors, name: tensor.astype(np.int32)}
        yield {**tensors, name: tensor * np.nan}
        yield {**tensors, name: tensor + np.inf}
        yield {f"{key}s" if key == name else key: value for key, value in tensors.items()}


def test_a_damaged_checkpoint_is_refused_before_the_run_is_touched(tmp_path):
    train_kuhn(tmp_path, rollouts=1)
    file = tmp_path / "checkpoint.safetensors"
    run, tensors = read_tensors(file, "snackzoo-checkpoint", 2, 10**8)
    far_on = [{"starts": 10**30}, {"evaluations": [{**run["evaluations"][0], "steps": 10**30}]}]
    cases = [(run, each) for each in damaged_tensors(tensors)] + [(run | each, tensors) for each in far_on]
    for description, content in cases:
        write_tensors(file, "snackzoo-checkpoint", 2, description, content)
        before = contents(tmp_path)
        with pytest.raises(InputError, match=r"checkpoint\.safetensors"):
            train_kuhn(tmp_path, resume=True)
        assert contents(tmp_path) == before


def test_a_stored_run_of_format_1_resumes_with_its_weights_and_its_optimiser(tmp_path, monkeypatch, capsys):
    out, saves, save = shutil.copytree(FIXTURE, tmp_path / "run"), [], folder.RunFolder.save
    monkeypatch.setattr(folder.RunFolder, "save", lambda *all: (save(*all), saves.append(checkpoint(out))))
    run = train("sushi_go", out, resume=True, steps=1024)
    assert (run.steps, run.starts, run.seed, run.settings.layers) == (1024, 2, 7, (4,))
    assert capsys.readouterr().err.count("past_share is no longer used") == 1
    stored = {t.tobytes() for name, t in checkpoint(FIXTURE).items() if not name.startswith("pool")}
    assert {t.tobytes() for name, t in saves[0].items() if name != ".graph"} == stored


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "never overwritten.*--resume"),
        ({"resume": True, "seed": 9}, "has seed 0, not 9"),
        ({"resume": True, "settings": {"epochs": 3}}, "has epochs 1, not 3"),
        ({"resume": True, "opponent": "random"}, "has opponent None"),
    ],
)
def test_an_existing_run_is_left_as_it_is(tmp_path, keywords, message):
    train_kuhn(tmp_path, rollouts=1)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=message):
        train_kuhn(tmp_path, **keywords)
    assert contents(tmp_path) == before


def test_two_trainers_cannot_share_a_folder(tmp_path):
    train_kuhn(tmp_path, rollouts=1)
    with locked(tmp_path), pytest.raises(InputError, match="another process"):
        train_kuhn(tmp_path, resume=True)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"steps": None}, "either steps"),
        ({"minutes": 1}, "not both"),
        ({"steps": None, "minutes": float("nan")}, "minutes"),
        ({"steps": 0}, "steps"),
        ({"num_players": 9}, "from 2 to 5"),
        ({"seed": -1}, "seed"),
        ({"settings": {"epoch": 2}}, "did you mean epochs"),
        ({"settings": {"layers": [5000]}}, "4096"),
        ({"settings": {"layers": [4096] * 4}}, "limit is 20,000,000"),
        ({"settings": {"tables": 65536, "rollout_steps": 64}}, "at most 2,097,152"),
        ({"settings": {"objective": "score", "lead_reward": 0}}, "only reward"),
        ({"settings": {"imitation": 0.5, "teacher": "guru"}}, "unknown agent"),
        ({"history": -1}, "history"),
        ({"options": {"tie": "full"}}, "Did you mean 'ties'"),
        ({"device": "abacus"}, "Allowed: auto, cpu"),
        ({"resume": True}, "no run to resume"),
        ({"start_from": FIXTURE, "settings": {"layers": [8]}}, r"has layers \(4,\)"),
        ({"game": "fruit_spy", "start_from": FIXTURE}, "plays sushi_go_v0, not fruit_spy_v0"),
    ],
)
def test_bad_input_makes_no_folder(tmp_path, keywords, message):
    with pytest.raises(InputError, match=message):
        train(**{"game": "sushi_go", "out": tmp_path / "run", "steps": 100, **keywords})
    assert not list(tmp_path.iterdir())
