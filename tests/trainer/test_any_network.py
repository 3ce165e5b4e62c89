"""A user's own torch module: trained, refused, resumed, and played without its code."""

import shutil
from pathlib import Path

import kuhn_poker
import numpy as np
import pytest
import torch
from kuhn_runs import ROLLOUT, TINY, contents, train_kuhn
from trainer.networks import Delayed, Everything, Plain, WithSpectrum, plain

import snackzoo
from snackzoo import InputError
from snackzoo.agents.policy import Policy
from snackzoo.envs.registry import make_setup, register_game
from snackzoo.training import exploit, sweep, train
from snackzoo.training.ppo import PPO, replay

FIXTURE = Path(__file__).parents[1] / "fixtures" / "run_v3"


def weights(path):
    return Policy.load(path).network.weights


@pytest.fixture
def trainers(monkeypatch):
    """The trainer, each time that it has finished a rollout."""
    found, improve = [], PPO.improve

    def watch(ppo, *arguments):
        logs = improve(ppo, *arguments)
        found.append(ppo)
        return logs

    monkeypatch.setattr(PPO, "improve", watch)
    return found


@pytest.mark.parametrize("optimiser", ["soap", "muon"])
def test_every_kind_of_state_is_trained_resumed_and_exported(optimiser, tmp_path, trainers, capfd, recwarn):
    train_kuhn(tmp_path, rollouts=1, network=Everything, settings={"optimiser": optimiser})
    before = weights(tmp_path)
    train_kuhn(tmp_path, rollouts=2, network=Everything, resume=True)
    after = weights(tmp_path)
    kept = {name for name in after if (before[name] == after[name]).all()}
    assert kept == {"order", "unbounded", "frozen.weight", "frozen.bias", "unused.weight", "unused.bias"}
    assert after["body.1.num_batches_tracked"] == 2 * before["body.1.num_batches_tracked"]
    assert not capfd.readouterr().out and not recwarn.list

    seen, memory = trainers[-1].rollout.observations[-1].cpu().numpy(), trainers[-1].rollout.memories[-1]
    with torch.no_grad():
        logits, values, later = trainers[-1].learner.network.eval()(torch.tensor(seen), torch.tensor(memory))
    played, shares = Policy.load(tmp_path).evaluate(seen, np.tile(np.int8([1, 1, 0]), (len(seen), 1)), memory)
    assert played[:, :2] == pytest.approx(logits[:, :2].numpy(), abs=1e-5) and (played[:, 2] == -np.inf).all()
    assert shares == pytest.approx(values.numpy() + 1 / 2, abs=1e-5)
    assert memory == pytest.approx(later.numpy(), abs=1e-5)


def test_each_seat_of_each_game_has_a_memory_that_learning_replays(tmp_path, trainers):
    settings = {**TINY, "tables": 4, "rollout_steps": 150, "learning_rate": 0, "imitation": 0}
    train("sushi_go", tmp_path, num_players=3, steps=600, network=Delayed, settings=settings)
    rollout = trainers[0].rollout
    assert rollout.ended.any() and (rollout.masks.sum(2) == 1).any()
    decided = np.zeros((4, 3))
    for seats, memories, ended in zip(rollout.seats, rollout.memories, rollout.ended, strict=True):
        assert (memories[:, 0] == decided[range(4), seats]).all()
        decided[range(4), seats] += 1
        decided[ended] = 0

    trainers[0].improve(0, None)  # this one starts in the middle of games
    replayed = 0
    for seen, choices in rollout.minibatches(200, np.random.default_rng(0)):
        values = replay(trainers[0].learner.network, seen)[1]
        assert torch.allclose(values, choices.returns - choices.advantages, atol=1e-5)
        replayed += len(values)
    assert replayed == rollout.usable.sum()


def test_the_gradient_goes_back_through_several_decisions(tmp_path):
    for name, rate in [("still", 0), ("moved", 0.01)]:
        settings = {**TINY, "learning_rate": rate, "imitation": 0}
        train("sushi_go", tmp_path / name, num_players=2, steps=1, network=Delayed, settings=settings)
    assert (weights(tmp_path / "still")["note.weight"] != weights(tmp_path / "moved")["note.weight"]).any()


@pytest.mark.parametrize(
    ("network", "message"),
    [
        (
            plain(finish=lambda logits, value: (logits[:, 1:], value)),
            r"Odd must return its logits.*\(64, 3\)",
        ),
        (plain(finish=lambda logits, value: (logits, logits)), r"Odd must return its value.*\(64, 3\)"),
        (plain(finish=lambda logits, value: logits), r"Odd must return \(logits, value\)"),
        (plain(finish=lambda logits, value: (logits, value.log())), "Odd gives a NaN .* in its value"),
        (plain(middle=lambda x: (x * 0).sqrt()), "Odd has a NaN .* gradient of body.weight"),
        (plain(middle=lambda x: x[:, :3]), "Odd failed on observations.*RuntimeError"),
        (plain(middle=lambda x: x.view(len(x), -1, 2).flatten(1)), r"(?s)Odd.*x.shape\[0\] for len"),
        (plain(middle=lambda x: x - x.mean(0)), "(?s)Odd.*other outputs than torch"),
        (plain(middle=lambda x: x + torch.rand_like(x) / 1e9), "Odd.*operator RandomUniformLike"),
        (WithSpectrum, r"layer body.1 \(Spectrum\) of network WithSpectrum cannot be exported.*fft"),
        (type("Odd", (Plain,), {"memory_size": 2}), "Odd failed on observations.*TypeError"),
        (type("Odd", (Delayed,), {"memory_size": 2.5}), "memory_size of network Odd"),
        (lambda *sizes: Plain(*sizes).requires_grad_(False), "no parameters to train"),
        (Plain(11, 3), "Plain is an instance"),
        (torch.nn.Tanh, r"Tanh cannot be made from \(observation_size, num_actions\)"),
        ("builtins:slice", "slice"),
        ("trainer.networks:Plane", "cannot load network trainer.networks:Plane.*'Plane'"),
        ("trainer.networks", "as module:name"),
    ],
)
def test_a_faulty_network_is_refused_by_name_before_a_folder_is_made(network, message, tmp_path, capfd):
    with pytest.raises(InputError, match=message):
        train_kuhn(tmp_path / "run", network=network)
    assert not list(tmp_path.iterdir()) and not capfd.readouterr().out


def test_a_sweep_refuses_a_faulty_network_before_it_starts_workers(tmp_path, monkeypatch):
    register_game(kuhn_poker.GAME)
    monkeypatch.setattr("loky.ProcessPoolExecutor", None)
    with pytest.raises(InputError, match="WithSpectrum cannot be exported"):
        sweep("kuhn_poker", tmp_path / "all", num_players=2, steps=1, network=WithSpectrum, workers=2)


@pytest.mark.parametrize("when", ["play", "learning", "export"])
def test_a_later_nan_stops_the_run_and_keeps_its_last_good_files(when, tmp_path, trainers, monkeypatch):
    saved, improve = {}, PPO.improve

    def spoil(ppo, *arguments):
        if len(trainers) < 2:
            return improve(ppo, *arguments)
        saved.update(contents(tmp_path, "*.safetensors"))
        logs, bias = (
            improve(ppo, *arguments) if when == "export" else None,
            ppo.learner.network.network.body.bias,
        )
        if when == "learning":
            bias.register_hook(lambda gradient: gradient * np.nan)
        else:
            bias.data *= np.nan
        return logs or improve(ppo, *arguments)

    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"(?s)Plain .* NaN.*512 steps"):
        patch.setattr(PPO, "improve", spoil)
        train_kuhn(tmp_path, network=Plain, settings={"checkpoint_seconds": 0})
    assert len(saved) == 3 and contents(tmp_path, "*.safetensors") == saved
    assert train_kuhn(tmp_path, network=Plain, resume=True).steps == 4 * ROLLOUT


def test_a_run_goes_on_only_with_its_own_network(tmp_path):
    run = tmp_path / "run"
    train_kuhn(run, rollouts=1, network=Plain)
    before = contents(run)

    def wider(*sizes):
        network = Plain(*sizes)
        network.register_buffer("new", torch.ones(1))
        return network

    wider.__name__ = "Plain"
    for network, message in [
        (None, "has the network Plain, whose code no file holds.*network=Plain"),
        (Delayed, "has the network Plain, not Delayed"),
        (wider, "Plain is not the one.*weights new do not fit"),
        (plain("Plain", middle=torch.sigmoid), "Plain is not the one.*other outputs"),
    ]:
        for how in ({"out": run, "resume": True}, {"out": tmp_path / "next", "start_from": run}):
            with pytest.raises(InputError, match=message):
                train_kuhn(network=network, **how)
    assert contents(tmp_path) == before
    train_kuhn(
        tmp_path / "next", 1, {"learning_rate": 0}, network="trainer.networks:Plain", start_from=run, seed=5
    )
    assert (weights(tmp_path / "next")["body.weight"] == weights(run)["body.weight"]).all()


@pytest.mark.parametrize(
    ("network", "name", "runs"), [(None, None, 1), (Delayed, "Delayed", 2), (Plain, "Plain", 1)]
)
def test_an_exploiter_is_a_copy_only_if_it_is_given_the_same_network(network, name, runs, tmp_path):
    train_kuhn(tmp_path / "run", rollouts=1, network=Delayed)
    exploit(tmp_path / "run", tmp_path / "rival", steps=1, games=2, settings=TINY, network=network)
    described = Policy.load(tmp_path / "rival").description
    assert (described.network, len(described.training)) == (name, runs)


def test_a_class_of_no_module_reaches_a_sweeps_workers(tmp_path):
    register_game(kuhn_poker.GAME)
    job = {"num_players": 2, "steps": 1, "settings": TINY, "network": plain(middle=lambda x: x.relu())}
    assert sweep("kuhn_poker", tmp_path, workers=2, **job)["preset-seed0"].network == "Odd"


def test_a_stored_run_of_format_3_plays_and_resumes(tmp_path):
    out = shutil.copytree(FIXTURE, tmp_path / "run")
    assert snackzoo.evaluate("fruit_spy", [out, "random", "random"], games=3).games == 3
    with pytest.raises(InputError, match="has history 2, not 3"):
        train("fruit_spy", out, resume=True, network=Delayed, history=3)
    run = train("fruit_spy", out, resume=True, steps=512, network=Delayed)
    assert (run.steps, run.starts, run.seed, run.history) == (512, 2, 7, 2)
    seen = make_setup("fruit_spy", 3, {"history": 2}).observation_size
    assert Policy.load(out).history == 2 and weights(out)["note.weight"].shape == (1, seen)
