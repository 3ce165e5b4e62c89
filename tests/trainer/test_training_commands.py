"""`train`, `exploit` and `sweep` from the command line."""

import json
import os
import runpy
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from kuhn_runs import TINY
from ray_cluster import ray_cluster

import snackzoo
from snackzoo.agents.policy import Policy
from snackzoo.cli.main import main
from snackzoo.training import train
from snackzoo.training.ppo import PPO

PATIENCE = 900
EXAMPLE = Path(__file__).parents[2] / "examples" / "fruit_spy_gru.py"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.yaml").write_text(json.dumps({**TINY, "checkpoint_seconds": 0}))


@pytest.fixture
def run(capsys):
    def run(command):
        with pytest.raises(SystemExit) as stopped:
            main(command.split())
        return stopped.value.code, *capsys.readouterr()

    return run


def process(command):
    return [sys.executable, "-m", "snackzoo", *command.split()]


def steps_in(path):
    return json.loads((path / "run.json").read_text())["steps"] if (path / "run.json").exists() else 0


def stop_in_mid_run(command, stop):
    trainer = subprocess.Popen(
        [*command, *"--steps 1000000000 --config tiny.yaml --out run".split()],
        stderr=subprocess.DEVNULL,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        deadline = time.monotonic() + PATIENCE
        while steps_in(Path("run")) < 1000:
            assert trainer.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        # Python drops an interrupt that lands in a finaliser, so press again as a person would.
        while trainer.poll() is None and time.monotonic() < deadline:
            trainer.send_signal(stop)
            with suppress(subprocess.TimeoutExpired):
                trainer.wait(30)
    finally:
        trainer.kill()
        trainer.wait()
    return steps_in(Path("run"))


def test_an_interrupted_run_still_plays_and_resumes(run, tmp_path):
    goal = stop_in_mid_run(process("train sushi_go --players 2"), signal.SIGINT) + 1024
    assert snackzoo.evaluate("sushi_go", ["run", "random"], games=2).games == 2
    code, output, _ = run(f"train sushi_go --out run --resume --steps {goal}")
    assert (code, steps_in(tmp_path / "run")) == (0, goal) and f"{goal:,} steps" in output


def test_the_example_is_killed_resumes_and_plays_without_torch(tmp_path, monkeypatch, capsys):
    goal = stop_in_mid_run([sys.executable, EXAMPLE], signal.SIGKILL) + 1024
    monkeypatch.setattr(sys, "argv", ["example", "--out", "run", "--steps", str(goal)])
    example = runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert (example["run"].steps, example["run"].starts) == (goal, 2)
    assert (Policy.load("run").history, Policy.load("run").memory_size) == (16, 64)

    for hidden in ("torch", "stable_baselines3", EXAMPLE.stem):  # from the workers too
        (tmp_path / f"{hidden}.py").write_text("raise ModuleNotFoundError(__name__)")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    command = capsys.readouterr().out.splitlines()[-1].removeprefix("snackzoo ")
    done = subprocess.run(process(f"{command} --games 24 --out two"), capture_output=True, text=True)
    assert done.returncode == 0 and "--workers 2" in command, done.stderr
    snackzoo.tournament("fruit_spy", ["run", "heuristic", "random"], games=24, out="one")
    assert Path("one/games.csv").read_text() == Path("two/games.csv").read_text()


def test_ctrl_c_says_how_to_carry_on(run, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(PPO, "improve", interrupt)
    code, _, errors = run("train sushi_go --steps 256 --config tiny.yaml --out run")
    assert code == 130 and "add --resume" in errors


def test_a_full_disk_under_the_logs_stops_the_run_with_one_line():
    script = """
import pathlib
from snackzoo.cli.main import main
from snackzoo.training.ppo import PPO
improve = PPO.improve

def fill_the_disk(*arguments):
    for events in pathlib.Path("run/tensorboard").glob("*"):
        (link := pathlib.Path("link")).symlink_to("/dev/full")
        link.replace(events)
    return improve(*arguments)

PPO.improve = fill_the_disk
main("train sushi_go --steps 1024 --config tiny.yaml --out run".split())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and "No space left" in done.stderr and "Traceback" not in done.stderr
    assert train("sushi_go", "run", resume=True).steps == 1024


@pytest.mark.parametrize("name", ["pretrained", "Random", "ismcts:5"])
def test_a_run_with_a_built_in_agents_name_is_named_as_a_path(run, name):
    named = run(f"train sushi_go --players 2 --steps 256 --config tiny.yaml --out {name}")[1].split()[-1]
    assert snackzoo.make_agent(named).policy.description.training[-1]["steps"] == 256
    result = snackzoo.evaluate("sushi_go", [Path(name), name], games=40)
    assert result.names == [named, name] and result.mean_score[0] != result.mean_score[1]


def test_exploit_takes_the_game_from_a_run_and_starts_as_its_copy(run):
    assert run("train sushi_go --players 3 -o ties=full --steps 256 --config tiny.yaml --out run")[0] == 0
    code, output, _ = run(
        "exploit run --steps 2.56e2 --games 3e1 --config tiny.yaml --set learning_rate=0 --out rival"
    )
    assert code == 0 and "of 30 games against run" in output and "fair share of 33.3%" in output
    rival = Policy.load("rival").description
    assert [record["opponent"] for record in rival.training] == [None, "run"]
    assert rival.options["ties"] == "full" and "10 deals" in output
    copy, original = (Policy.load(name).tensors()["action.weight"] for name in ("rival", "run"))
    assert copy == pytest.approx(original)


def test_a_sweep_trains_each_config_with_each_seed(run, tmp_path):
    (tmp_path / "wide.yaml").write_text(json.dumps({**TINY, "layers": [24]}))
    sweep = "sweep sushi_go --steps 256 --seed 1 --seed 2 --config tiny.yaml --config wide.yaml --out all"
    code, output, _ = run(sweep)
    assert code == 0
    for name, width in [("tiny", 16), ("wide", 24)]:
        for seed in (1, 2):
            policy = Policy.load(f"all/{name}-seed{seed}")
            assert policy.tensors()["hidden.0.bias"].size == width
            assert policy.description.training[0]["seed"] == seed
            assert f"{name}-seed{seed}" in output and output.count("on 5 deals") == 4
    assert "never overwritten" in run(sweep)[2]
    assert run(f"{sweep} --resume")[:2] == (0, output)


def test_a_sweep_runs_on_ray(tmp_path):
    with ray_cluster() as address:
        sweep = f"sweep sushi_go --steps 256 --seed 3 --config tiny.yaml --out all --ray {address}"
        (tmp_path / "mine.py").write_text(Path(__file__).with_name("networks.py").read_text())
        sweep += " --network mine:Delayed --history 2"
        done = subprocess.run(process(sweep), capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert steps_in(tmp_path / "all" / "tiny-seed3") == 256
    policy = Policy.load("all/tiny-seed3")
    assert (policy.history, policy.memory_size) == (2, 4)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train sushi --steps 9 --out run", "Did you mean 'sushi_go'"),
        ("train sushi_go --out run", "--steps N"),
        ("train sushi_go --steps 20.000 --out run", "whole number"),
        ("train sushi_go --steps 20,000 --out run", "whole number"),
        ("train sushi_go --steps 1.5e0 --out run", "whole number"),
        ("train sushi_go --steps 9 --out run --set tables=2.000", "2.000 is ambiguous"),
        ("train sushi_go --steps 9 --out run --set epochs", "KEY=VALUE"),
        ("train sushi_go --steps 9 --out run --config none.yaml", "no such file"),
        ("train sushi_go --steps 9 --out tiny.yaml/run --config tiny.yaml", "tiny.yaml/run"),
        ("train sushi_go --steps 9 --out run --network nowhere:Net", "No module named 'nowhere'"),
        ("exploit pretrained --game sushi_go --out run --network torch.nn:Tanh", "network Tanh"),
        ("exploit heuristic", "--game"),
        ("sweep sushi_go --steps 9 --out run --seed 1 --seed 1", "must differ"),
    ],
)
def test_a_mistake_gets_a_message_and_makes_nothing(run, tmp_path, command, message):
    code, _, errors = run(command)
    assert code == 2 and message in errors
    assert [file.name for file in tmp_path.iterdir()] == ["tiny.yaml"]


def test_without_torch_agents_play_and_train_says_what_to_install():
    script = """
import sys
sys.modules["torch"] = None
import snackzoo
from snackzoo.cli.main import main
print(snackzoo.evaluate("sushi_go", ["pretrained", "random"], games=2).games)
main(["train", "sushi_go", "--steps", "9", "--out", "run"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "2\n")
    assert 'pip install ".[train]"' in done.stderr and "Traceback" not in done.stderr
