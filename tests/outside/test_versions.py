"""Two versions of a game stand side by side, and what is stored keeps to its own."""

import pickle

import gymnasium
import kuhn_poker
import pytest
from kuhn_doubled import step_for_double_stakes

import snackzoo
from snackzoo.envs.registry import BUILT_IN, get_game, register_game
from snackzoo.training import exploit, sweep, train

BRIEF = {"tables": 16, "evaluations": 1, "evaluation_games": 4}


class Doubled(kuhn_poker.KuhnPoker):
    version, rules = 1, kuhn_poker.GAME.rules._replace(step=step_for_double_stakes)


def stake_in(game):
    table = snackzoo.new_table(game, seed=0)
    table.step(0), table.step(0)
    return max(table.scores())


def test_a_bare_name_means_the_newest():
    register_game(Doubled())
    assert [stake_in(name) for name in ("kuhn_poker", "kuhn_poker_v0", "Kuhn-Poker-v1")] == [2, 1, 2]
    assert snackzoo.games().count("kuhn_poker") == 1
    assert gymnasium.make("snackzoo/kuhn_poker-v0", opponents="random").spec.kwargs["game"] == "kuhn_poker_v0"
    with pytest.raises(
        snackzoo.InputError, match=r"no version 2 here. Allowed: kuhn_poker_v0, kuhn_poker_v1"
    ):
        snackzoo.make("kuhn_poker_v2")


def test_what_was_stored_keeps_its_version(tmp_path):
    snackzoo.GameRecord.of(snackzoo.new_table("kuhn_poker").setup, 0, [0, 0]).save(tmp_path / "game.json")
    train("kuhn_poker", tmp_path / "run", steps=1000, settings=BRIEF)
    sweep("kuhn_poker", tmp_path / "sweep", steps=1000, settings=BRIEF)
    ladder = {"game": "kuhn_poker", "agents": ["random", "ismcts:5"], "games": 8, "out": tmp_path / "ladder"}
    snackzoo.tournament(**ladder)
    register_game(Doubled())

    assert max(snackzoo.GameRecord.load(tmp_path / "game.json").replay().scores()) == 1
    assert train("kuhn_poker", tmp_path / "run", steps=2000, resume=True).game_version == 0
    assert (
        exploit(tmp_path / "run", tmp_path / "x", steps=1000, games=8, settings=BRIEF).run.game_version == 0
    )
    runs = sweep("kuhn_poker", tmp_path / "sweep", seeds=[0, 1], steps=1000, resume=True)
    assert [run.game_version for run in runs.values()] == [0, 0]
    assert snackzoo.tournament(**ladder, resume=True).to_dict()["game_version"] == 0
    with pytest.raises(snackzoo.InputError, match="name the game kuhn_poker_v0"):
        snackzoo.evaluate("kuhn_poker", [tmp_path / "run", "random"], games=2)


def test_a_version_that_is_only_an_instance_reaches_workers():
    game = kuhn_poker.KuhnPoker()
    game.version, game.rules = 1, Doubled.rules
    register_game(game)
    table = snackzoo.new_table("kuhn_poker", seed=0)
    assert pickle.loads(pickle.dumps(table)) == table != snackzoo.new_table("kuhn_poker_v0", seed=0)
    scores = snackzoo.evaluate("kuhn_poker", ["random", "random"], games=20, workers=2).scores
    assert set(abs(scores).ravel()) == {2, 4}


def test_the_default_player_count_is_the_allowed_one_nearest_to_four():
    assert [snackzoo.new_table(game).num_players for game in BUILT_IN] == [4] * len(BUILT_IN)
    assert (
        len(snackzoo.make("kuhn_poker").possible_agents) == snackzoo.make_batch("kuhn_poker").num_players == 2
    )
    assert type("Crowd", (type(get_game("sushi_go")),), {"min_players": 5})().default_players == 5


def test_a_game_without_a_title_goes_by_its_name(monkeypatch):
    monkeypatch.delattr(kuhn_poker.KuhnPoker, "title")
    register_game(Doubled())
    assert "kuhn_poker" in str(snackzoo.evaluate("kuhn_poker", ["random", "random"], games=2))
