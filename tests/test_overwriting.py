"""No flag or function replaces a user's earlier work unasked."""

import pytest
from arena.players import Counting, fail
from pictures.random_games import random_record
from typer.testing import CliRunner

import snackzoo
from snackzoo import InputError
from snackzoo.agents.arena import AgentFailedError
from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.cli.main import app


@pytest.mark.parametrize(
    "command",
    [
        "play sushi_go --seed 0 --record mine.svg",
        "eval sushi_go random random --games 2 --csv mine.svg",
        "eval sushi_go random random --games 2 --plot mine.svg",
        "tournament sushi_go random random --games 2 --out cup --csv mine.svg",
        "tournament sushi_go random random --games 2 --out cup --plot mine.svg",
        "replay game.json --out mine.svg",
        "replay game.json",
    ],
)
def test_a_command_replaces_a_file_only_when_told_to(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random_record("fruit_spy")[0].save("game.json")
    mine = tmp_path / ("mine.svg" if "mine" in command else "game.html")
    mine.write_text("mine")
    refused = CliRunner().invoke(app, command.split(), "quit\n")
    assert "already exists" in str(refused.exception) and not refused.stdout
    assert mine.read_text() == "mine" and len(list(tmp_path.iterdir())) == 2
    assert CliRunner().invoke(app, [*command.split(), "--overwrite"], "quit\n").exit_code == 0
    assert mine.read_text() != "mine"


@pytest.mark.parametrize("kind", ["record", "policy", "csv", "plot"])
def test_a_function_replaces_a_file_only_when_told_to(kind, tmp_path):
    record, table = random_record("sushi_go")
    result, mine = snackzoo.evaluate("sushi_go", ["random"] * 2, 2), tmp_path / "mine.png"
    owners = {"record": record, "policy": pretrained_policy(table.setup)}
    save = owners[kind].save if kind in owners else getattr(result, f"save_{kind}")
    mine.write_text("mine")
    with pytest.raises(InputError, match="overwrite=True"):
        save(mine)
    assert mine.read_text() == "mine"
    save(mine, overwrite=True)
    saved = mine.read_bytes()
    if kind != "policy":  # whose header has no fixed order
        save(mine)  # the same again loses nothing, so a seeded script may be rerun
    assert mine.read_bytes() == saved != b"mine"


def test_a_failed_game_does_not_replace_an_earlier_one(tmp_path):
    for seed in (1, 2):
        with pytest.raises(AgentFailedError):
            snackzoo.evaluate("sushi_go", [Counting(3, fail), "random"], 2, seed, records=tmp_path)
    assert len({snackzoo.GameRecord.load(path).seed for path in tmp_path.iterdir()}) == 2
