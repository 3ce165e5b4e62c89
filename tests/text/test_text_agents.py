import csv
import json
import shutil
import threading
from pathlib import Path

import pytest
from text.chat_server import chat_server, first_move, legal_moves

import snackzoo
from snackzoo.agents import ChatModel, TextAgent
from snackzoo.agents.arena import AgentFailedError
from snackzoo.agents.arena.transcripts import Transcripts
from snackzoo.cli.main import main

KEY = "sk-very-secret"
SHORT = {"rounds": 1, "hand_size": 4}


@pytest.fixture
def server(monkeypatch):
    with chat_server() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.address)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server


def match(agent, games=8, **more):
    return snackzoo.evaluate("sushi_go", [agent, "heuristic"], games, **SHORT, **more)


def exchanges(folder):
    return [
        json.loads(line) for file in sorted(folder.glob("*.jsonl")) for line in file.read_text().splitlines()
    ]


def test_a_bad_answer_is_asked_again_with_the_reason():
    table, prompts = snackzoo.new_table("fruit_spy", seed=0), []
    answers = iter(["Hmm.", "Move: pass", "I'll play 3@4, I think"])
    agent = TextAgent(lambda prompt: prompts.append(prompt) or next(answers))
    assert table.action_name(agent.act(table)) == "3@4"
    assert "Hmm.\nThat names no move" in prompts[1] and "pass is not one of your legal moves" in prompts[2]
    assert +agent.usage == {"moves": 1, "answers": 3}


def test_the_result_shows_how_often_a_move_was_random(tmp_path):
    def ask(prompt):
        return "no idea" if len(legal_moves(prompt)) == 3 else first_move(prompt)

    result = match(TextAgent(ask, tries=2), 20, records=tmp_path)
    first_tries = [line for line in exchanges(tmp_path) if "You answered" not in line["prompt"]]
    lost = sum(line["answer"] == "no idea" for line in first_tries)
    assert 0 < lost < len(first_tries)
    counts = {"moves": len(first_tries), "answers": len(first_tries) + lost, "fallbacks": lost}
    assert result.usage[0] == {**counts, "prompt_tokens": 0, "completion_tokens": 0}
    assert result.to_dict()["fallback_rate"] == [lost / len(first_tries), None]
    assert f"({lost / len(first_tries):.1%})" in str(result) and "Text agents" not in str(match("random"))
    result.save_csv(tmp_path / "a.csv")
    row = next(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert float(row["fallback_rate"]) == pytest.approx(lost / len(first_tries), abs=1e-6)
    assert result.to_dict(True) == match(TextAgent(ask, tries=2, concurrency=8), 20).to_dict(True)


def test_an_answer_that_is_not_text_stops_the_run():
    with pytest.raises(AgentFailedError, match="must be text, not None"):
        match(TextAgent(lambda prompt: None))


@pytest.mark.parametrize("address", [None, "127.0.0.1:80", "http://[127.0.0.1:80/v1"])
def test_a_model_is_asked_nowhere_without_an_address(monkeypatch, address):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    if address:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(snackzoo.InputError, match="Set OPENAI_BASE_URL"):
        snackzoo.make_agent("llm:any")


def test_the_command_keeps_prompts_answers_and_tokens_but_no_key(server, tmp_path, capsys):
    command = (
        f"eval sushi_go llm:org/m:7b text:text.chat_server:first_move --games 4 -o rounds=1 --out {tmp_path}"
    )
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--records", str(tmp_path / "games"), "--json"])
    printed, asked = capsys.readouterr(), len(server.requests)
    result = json.loads(printed.out)
    assert result["win_rate"] == [0.5, 0.5] and result["usage"][0]["prompt_tokens"] == 70 * asked > 0
    assert {(r["model"], r["path"], r["key"]) for r in server.requests} == {
        ("org/m:7b", "/v1/chat/completions", f"Bearer {KEY}")
    }
    kept = [line for line in exchanges(tmp_path / "games") if line["agent"] == "llm:org/m:7b"]
    assert sorted(line["prompt"] for line in kept) == sorted(
        r["messages"][0]["content"] for r in server.requests
    )
    tables = list(snackzoo.GameRecord.load(tmp_path / "games" / "game-00000.json").tables())
    for line in Transcripts(tmp_path / "games").read(0):
        assert line.prompt == TextAgent(first_move).prompt(tables[line.move - 1])
    files = [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert not any(KEY.encode() in content for content in [*files, "".join(printed).encode()])


def test_the_key_of_the_environment_goes_to_no_other_address(server):
    with chat_server() as other:
        match(ChatModel("m", other.address, min_p=0.5), 2)
    assert {(request["key"], request["min_p"]) for request in other.requests} == {("Bearer no-key", 0.5)}
    assert not server.requests


def test_many_games_wait_at_once(server):
    everyone = threading.Barrier(8, timeout=120)
    server.before = lambda number: number <= 8 and everyone.wait() < 0
    match(ChatModel("m", retries=0), 32)
    assert not everyone.broken


def test_time_outs_rate_limits_and_server_errors_are_retried(server):
    expected, over = match("llm:m").to_dict(True), threading.Event()
    server.requests.clear()
    server.before = lambda number: over.wait() if number == 1 else {2: 429, 3: 500, 9: 503}.get(number)
    assert match(ChatModel("m", timeout=2)).to_dict(True) == expected
    over.set()
    assert len(server.requests) >= expected["usage"][0]["answers"] + 4


@pytest.mark.parametrize("status", [401, 307])
def test_a_refusal_stops_the_run_at_once_and_hides_the_key(server, status):
    server.before = lambda number: status
    with pytest.raises(AgentFailedError, match=f"{status}.*the key") as caught:
        match(ChatModel("m", concurrency=2))
    assert KEY not in str(caught.value) and len(server.requests) <= 2


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stopped_run_pays_for_no_answer_twice(server, tmp_path, monkeypatch, workers):
    expected = match(ChatModel("m", concurrency=2), 20)
    needed = len(server.requests)
    server.requests.clear()
    server.before = lambda number: 400 if number > needed * 2 // 3 else None
    with pytest.raises(AgentFailedError):
        match(ChatModel("m", concurrency=2), 20, out=tmp_path)
    with pytest.raises(snackzoo.InputError, match="another agent now"):
        match(ChatModel("m", temperature=2), 20, out=tmp_path, resume=True)
    with max((tmp_path / "transcripts").iterdir()).open("a") as torn:
        torn.write('{"format":1,"mo')
    with chat_server() as moved:
        model = ChatModel("m", moved.address, "another key")
        resumed = match(model, 20, out=tmp_path, resume=True, workers=workers, records=tmp_path / "games")
    assert len(moved.requests) == needed - needed * 2 // 3
    assert (
        resumed.to_dict(True) == expected.to_dict(True) and len(exchanges(tmp_path / "transcripts")) == needed
    )
    with pytest.raises(snackzoo.InputError, match="started with eval True"):
        snackzoo.tournament(
            "sushi_go", [model, "heuristic"], 20, num_players=2, out=tmp_path, resume=True, **SHORT
        )


def test_another_runs_answers_are_never_taken_for_ones_own(tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "transcript_v1.jsonl"
    shutil.copy(stored, tmp_path / "game-00000.jsonl")
    assert [(line.move, line.seat) for line in Transcripts(tmp_path).read(0)] == [(1, 0)]
    with pytest.raises(snackzoo.InputError, match="transcripts of another run"):
        match(TextAgent(first_move), records=tmp_path)
