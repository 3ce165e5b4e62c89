import json
import shutil
from pathlib import Path

import minari
import numpy as np
import pytest
from arena.players import Counting, first

import snackzoo
from snackzoo.agents import TextAgent
from snackzoo.agents.arena import AgentFailedError
from snackzoo.cli.main import main


def labels(dataset):
    return list(dataset.storage.get_episode_metadata(range(len(dataset))))


def check_replays(dataset, game, players, reward="win", **options):
    """Each game, dealt from its seed and played from its episodes, shows each seat what was stored."""
    episodes, told = list(dataset), labels(dataset)
    assert dataset.total_steps == sum(map(len, episodes))
    for at in range(0, len(episodes), players):
        table, own = (
            snackzoo.new_table(game, players, told[at]["seed"], **options),
            episodes[at : at + players],
        )
        turns = [0] * players
        while not table.done:
            episode, turn = own[table.seat], turns[table.seat]
            assert (episode.observations[turn] == table.observe(table.seat)).all()
            assert (episode.infos["action_mask"][turn] == table.action_mask()).all()
            turns[table.seat] += 1
            table.step(episode.actions[turn])
        for seat, episode in enumerate(own):
            assert (told[at + seat]["game_id"], told[at + seat]["seat"]) == (at // players, seat)
            assert episode.infos["seat"].tolist() == [seat] * (turns[seat] + 1)
            assert (episode.observations[-1] == table.observe(seat)).all()
            assert episode.observations[0] in dataset.observation_space
            assert episode.rewards.sum() == pytest.approx(table.rewards(reward)[seat])
            assert episode.terminations.tolist() == [False] * (turns[seat] - 1) + [True]


@pytest.mark.parametrize(
    ("game", "reward", "options"),
    [
        ("sushi_go", "score", {"history": 2}),
        ("sushi_go_party", "win", {"menu": "random"}),
        ("fruit_spy", "rank", {}),
        ("sosig", "score", {}),
    ],
)
def test_minari_loads_what_was_played(game, reward, options, tmp_path, monkeypatch):
    agents = {"keen": "heuristic", "dice": "random", "=first": first}
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    snackzoo.dataset(game, agents, 7, out=tmp_path / "snack/mine-v0", reward=reward, **options)
    dataset = minari.load_dataset("snack/mine-v0")
    assert dataset.total_episodes == 21 and list(minari.list_local_datasets()) == ["snack/mine-v0"]
    check_replays(dataset, game, 3, reward, **options)
    for episode, told in zip(dataset, labels(dataset), strict=True):
        assert told["agent"] == list(agents)[episode.infos["agent"][0]]
        plays_first = (episode.actions == episode.infos["action_mask"][:-1].argmax(axis=1)).all()
        assert plays_first == (told["agent"] == "=first")
    assert {told["seat"] for told in labels(dataset) if told["agent"] == "keen"} == {0, 1, 2}
    assert dataset.recover_environment().observation_space == dataset.observation_space


def test_no_game_comes_twice_or_is_one_that_the_arena_plays(tmp_path):
    one, two = (
        snackzoo.dataset("fruit_spy", ["heuristic"], 150, out=tmp_path / f"on {workers}", workers=workers)
        for workers in (1, 2)
    )
    seeds = {told["seed"] for told in labels(one)}
    assert len(seeds) == 150 and len({episode.observations.tobytes() for episode in one}) == 600
    assert not seeds & set(snackzoo.evaluate("fruit_spy", ["random"] * 4, 600).seeds.tolist())
    assert labels(one) == labels(two) and np.array_equal(one[599].actions, two[599].actions)


def test_the_command_writes_a_dataset_and_overwrites_none(tmp_path, capsys):
    command = f"dataset sushi_go heuristic random --players 3 --games 2 -o rounds=1 --out {tmp_path}".split()
    with pytest.raises(SystemExit, match="0"):
        main(command)
    assert "6 episodes" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert "never overwritten" in capsys.readouterr().err
    check_replays(minari.MinariDataset(tmp_path / "data"), "sushi_go", 3, rounds=1)


def test_a_failure_keeps_the_finished_games_under_another_name(tmp_path):
    with pytest.raises(AgentFailedError):
        snackzoo.dataset("fruit_spy", [Counting(1, mishap=None)], 9, out=tmp_path / "none")
    with pytest.raises(AgentFailedError):
        snackzoo.dataset("sushi_go", [Counting(25, None)], 9, out=tmp_path / "some", rounds=1, hand_size=2)
    [kept] = tmp_path.iterdir()
    assert kept.name.startswith("some-unfinished") and len(minari.MinariDataset(kept / "data")) == 12


def test_a_text_agents_random_moves_are_counted(tmp_path):
    dataset = snackzoo.dataset("sushi_go", [TextAgent(lambda _: "?")], 1, out=tmp_path, rounds=1)
    assert all(told["fallbacks"] == told["moves"] > 0 for told in labels(dataset))
    assert "Your legal moves" in (tmp_path / "transcripts" / "game-00000.jsonl").read_text()


def test_a_stored_dataset_opens(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "dataset_v1", tmp_path / "data")
    assert json.loads((tmp_path / "data" / "metadata.json").read_text())["snackzoo"]["format_version"] == 1
    check_replays(minari.MinariDataset(tmp_path / "data"), "fruit_spy", 3)
