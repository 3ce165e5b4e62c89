import csv
import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from arena.players import Counting, fail, first, last
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from snackzoo import InputError, tournament
from snackzoo.agents.arena import AgentFailedError, journal, plot, storage
from snackzoo.agents.arena.schedule import Schedule
from snackzoo.agents.policy import LATEST_POLICY, Description, Policy
from snackzoo.envs.registry import make_setup

FIXTURE = Path(__file__).parents[1] / "fixtures" / "tournament_v1"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A tournament of three chunks, stopped after two. Plots are tested apart, as they are slow."""
    monkeypatch.setattr(plot, "draw", lambda result, file_format: b"")
    return Path(shutil.copytree(FIXTURE, tmp_path / "tournoi d'été"))


def go_on(folder, **changes):
    arguments = {"agents": [first, last, "random"], "games": 12, "seed": 5, "num_players": 2, "resume": True}
    return tournament("sushi_go", out=folder, **{**arguments, **changes})


@pytest.mark.parametrize(("agents", "players"), [(2, 2), (2, 3), (2, 4), (3, 5), (4, 4), (7, 2), (6, 4)])
def test_agents_fill_each_seat_equally_often_and_all_meet(agents, players):
    result = tournament("sushi_go", ["random"] * agents, 400, seed=0, num_players=players)
    for seat in result.seating.T:
        assert np.bincount(seat).tolist() == [result.games // agents] * agents
    assert {len(set(table)) for table in result.seating.tolist()} == {min(agents, players)}
    assert result.win_rate == pytest.approx([1 / min(agents, players)] * agents)
    assert np.array_equal(np.isnan(result.head_to_head), np.eye(agents))


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_win_rate_is_out_of_games_however_many_seats_an_agent_fills(rivals):
    result = tournament("sushi_go", ["heuristic", *["random"] * rivals], 240, seed=0)
    won = (result.shares * (result.seating == 0)).sum() / result.games
    assert result.win_rate[0] == pytest.approx(won) and won > 0.9
    assert result.win_interval[0][0] > 0.85 and sum(result.win_rate) == pytest.approx(1)
    assert f"An even share of wins is {1 / (1 + rivals):.1%}" in str(result)


def test_every_agent_passes_cards_to_every_other():
    seating = tournament("sushi_go", ["random"] * 4, 200, seed=0).seating
    assert set(map(tuple, seating[:, :2].tolist())) == set(itertools.permutations(range(4), 2))


@pytest.mark.parametrize("players", [2, 5])
def test_head_to_head_counts_every_pair_of_seats(players):
    result = tournament("sushi_go", ["random", "heuristic", first], 60, seed=1, num_players=players)
    ahead, met = np.zeros((2, 3, 3))
    for seating, places in zip(result.seating, result.places, strict=True):
        for one, other in itertools.permutations(range(players), 2):
            met[seating[one], seating[other]] += 1
            ahead[seating[one], seating[other]] += (1 + np.sign(places[other] - places[one])) / 2
    for one, other in itertools.permutations(range(3), 2):
        assert result.head_to_head[one][other] == pytest.approx(ahead[one, other] / met[one, other])
    assert result.ranking()[0] == 1


def test_agents_that_never_met_have_no_head_to_head_but_a_rating():
    data = tournament("sushi_go", ["random", "heuristic"] * 32, 1, seed=0, num_players=2).to_dict()
    assert all(row.count(None) == 63 for row in data["head_to_head"])
    assert None not in data["rating"]


def test_a_stored_tournament_of_version_1_resumes_to_the_uninterrupted_result(folder):
    result = go_on(folder)
    assert result.to_dict(per_game=True) == go_on(None, resume=False).to_dict(per_game=True)
    assert json.loads((folder / "results.json").read_text()) == result.to_dict()
    games = list(csv.DictReader((folder / "games.csv").read_text().splitlines()))
    assert [int(game["score_1"]) for game in games] == result.scores[:, 1].tolist()


def test_a_line_cut_short_is_played_again(folder):
    path = folder / "journal.jsonl"
    whole = path.read_bytes()
    path.write_bytes(whole[:-1])
    go_on(folder)
    assert path.read_bytes().startswith(whole)
    assert [json.loads(line)["chunk"] for line in path.read_text().splitlines()] == [0, 1, 2]


def test_a_finished_tournament_resumes_without_playing(folder):
    go_on(folder / "new", agents=[Counting(), "random"])
    idle = Counting()
    assert go_on(folder / "new", agents=[idle, "random"]).complete
    assert idle.decisions == 0


def test_a_failure_keeps_the_finished_games_and_the_mended_agent_goes_on(folder):
    out, changes = folder / "new", {"games": 150, "resume": False}
    with pytest.raises(AgentFailedError, match=r"failed-game\.json"):
        go_on(out, agents=["random", Counting(2500, fail)], **changes)
    kept = json.loads((out / "results.json").read_text())
    assert (kept["games"], kept["complete"]) == (82, False)
    mended = Counting()
    resumed = go_on(out, agents=["random", mended], games=150)
    assert mended.decisions == (150 - 82) * 30
    assert np.array_equal(resumed.scores, go_on(None, agents=["random", first], **changes).scores)


def test_standings_are_written_while_it_runs(folder, monkeypatch):
    monkeypatch.setattr(storage, "SECONDS_BETWEEN_STANDINGS", -1)
    out, seen = folder / "new", []
    watcher = Counting(2500, lambda: seen.append(json.loads((out / "results.json").read_text())["games"]))
    go_on(out, agents=["random", watcher], games=100)
    assert seen == [82]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"resume": False}, "already holds a tournament"),
        ({"seed": 6}, "started with seed 5, not 6"),
        ({"games": 24}, "started with games 12, not 24"),
        ({"num_players": 3}, "started with num_players 2, not 3"),
        ({"agents": [last, first, "random"]}, "started with agents"),
        ({"pass_both_ways": True}, "started with options"),
    ],
)
def test_another_tournament_is_never_mixed_in(folder, changes, message):
    with pytest.raises(InputError, match=message):
        go_on(folder, **changes)
    for file in FIXTURE.iterdir():
        assert (folder / file.name).read_bytes() == file.read_bytes()


def test_a_run_that_has_trained_on_is_not_resumed_as_the_same_agent(folder):
    setup, run = make_setup("sushi_go", 2, {}), folder / "run"

    def save_policy(seed):
        random = np.random.default_rng(seed)
        layers = {"hidden.0": (4, setup.observation_size), "action": (setup.num_actions, 4), "value": (1, 4)}
        weights = {f"{name}.weight": random.random(shape, np.float32) for name, shape in layers.items()}
        weights |= {f"{name}.bias": np.zeros(shape[0], np.float32) for name, shape in layers.items()}
        policy = Policy.from_tensors(Description.of(setup, 1.0, []), weights, "made up")
        policy.save(run / LATEST_POLICY, overwrite=True)

    save_policy(0)
    go_on(folder / "new", agents=[run, "random"])
    assert go_on(folder / "new", agents=[run, "random"]).complete
    save_policy(1)
    with pytest.raises(InputError, match="weights have changed"):
        go_on(folder / "new", agents=[run, "random"])


def test_a_newer_format_is_refused(folder):
    plan = folder / "tournament.json"
    plan.write_text(json.dumps({**json.loads(plan.read_text()), "format_version": 3}))
    with pytest.raises(InputError, match=r"format_version must be .* 1 to 2, not 3"):
        go_on(folder)


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "results.json").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        go_on(tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_two_runs_cannot_share_a_folder(folder):
    with FileLock(folder / ".lock"), pytest.raises(InputError, match="another process"):
        go_on(folder)


def test_a_chunk_is_never_counted_twice(folder):
    path = folder / "journal.jsonl"
    path.write_text(path.read_text() * 2)
    with pytest.raises(InputError, match=r"line 3: damaged .*listed twice"):
        go_on(folder)


@settings(max_examples=200)
@given(
    st.integers(0, 250), st.integers(0, 8), st.binary(max_size=6) | st.text('[]{}",:-.e019\n').map(str.encode)
)
def test_a_damaged_journal_gives_sound_games_or_a_clear_error(tmp_path_factory, start, length, noise):
    whole, path = (FIXTURE / "journal.jsonl").read_bytes(), tmp_path_factory.getbasetemp() / "damaged.jsonl"
    path.write_bytes(whole[:start] + noise + whole[start + length :])
    try:
        played = journal.recover(
            path, Schedule(make_setup("sushi_go", 2, {}), ("a", "b", "c"), 5, 6, 2, True)
        )
    except InputError as error:
        assert "damaged.jsonl, line" in str(error)
    else:
        assert all(chunk.places.sum(axis=1).tolist() == [3] * 4 for chunk in played.values())
