"""Training a shipped network again."""

from functools import partial

import pytest

from snackzoo import InputError, make_agent
from snackzoo.agents.policy import Policy
from snackzoo.agents.pretrained import FOLDER
from snackzoo.cli.main import main
from snackzoo.training import rebuild, train

BRIEF = {"layers": [8], "tables": 16, "rollout_steps": 16, "evaluations": 1, "evaluation_games": 4}


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A network for two players that began with four, in the place of the package's."""
    train("sushi_go", tmp_path / "four", steps=1024, seed=3, settings=BRIEF | {"entropy": 0.5})
    mixed = BRIEF | {"mimic": "ismcts:2", "mimic_share": 0.5, "mimic_steps": 1}
    train(
        "sushi_go", tmp_path / "two", num_players=2, steps=512, settings=mixed, start_from=tmp_path / "four"
    )
    policy = Policy.load(tmp_path / "two")
    policy.save(tmp_path / "sushi_go_v0-2p.safetensors")
    monkeypatch.setattr("snackzoo.agents.pretrained.FOLDER", tmp_path)
    return policy


def test_one_command_repeats_every_run_behind_a_network(shipped, tmp_path, capsys):
    command = ["rebuild", "sushi_go", "--players", "2", "--out", str(tmp_path / "again")]
    for arguments in (command, [*command, "--resume"]):
        with pytest.raises(SystemExit, match="0"):
            main(arguments)
        agent = make_agent(capsys.readouterr().out.removeprefix("The agent is ").strip())
        assert agent.policy.checksum() == shipped.checksum()
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert "never overwritten" in capsys.readouterr().err


def test_a_share_shortens_every_run(shipped, tmp_path):
    runs = Policy.load(rebuild("sushi_go", tmp_path / "short", num_players=2, share=0.5)).description.training
    assert [(run["num_players"], run["steps"]) for run in runs] == [(4, 512), (2, 256)]


@pytest.mark.parametrize("share", [0, -1, float("nan"), True, "half"])
def test_a_bad_share_is_refused_before_any_folder_is_made(tmp_path, share):
    with pytest.raises(InputError, match="share must be"):
        rebuild("sushi_go", tmp_path / "out", share=share)
    assert not (tmp_path / "out").exists()


def test_every_shipped_network_came_from_runs_that_can_be_repeated():
    runs = [run for file in FOLDER.glob("*.safetensors") for run in Policy.load(file).description.training]
    assert runs and not any(run["opponent"] or run.get("history") for run in runs)


def test_a_resume_needs_the_same_share_and_a_rebuilds_folder(shipped, tmp_path):
    again = partial(rebuild, "sushi_go", num_players=2)
    first = Policy.load(again(tmp_path / "short", share=0.5)).checksum()
    with pytest.raises(InputError, match=r"began with --share 0\.5:"):
        again(tmp_path / "short", resume=True)
    with pytest.raises(InputError, match="carry on with --resume"):
        again(tmp_path / "short", share=0.5)
    assert Policy.load(again(tmp_path / "short", share=0.5, resume=True)).checksum() == first
    with pytest.raises(InputError, match="holds no rebuild"):
        again(tmp_path / "two", resume=True)
