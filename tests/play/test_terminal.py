import shlex
from dataclasses import replace

import kuhn_poker
import pytest
from typer.testing import CliRunner

import snackzoo
from snackzoo import GameRecord, InputError
from snackzoo.cli.main import app
from snackzoo.envs import registry
from snackzoo.play.replay import replay_page

ALWAYS_THE_FIRST = ["1"] * 400
SEED = 3


@pytest.fixture
def play(tmp_path):
    """Types the answers into a seeded game, and gives the screen and the record."""

    def play(game, answers, *arguments):
        path = tmp_path / "game.json"
        fixed = ["--seed", str(SEED), "--record", str(path), "--hint-simulations", "200"]
        path.unlink(missing_ok=True)
        typed = "".join(f"{answer}\n" for answer in answers)
        result = CliRunner().invoke(app, ["play", game, *fixed, *arguments], typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout, GameRecord.load(path)

    return play


@pytest.mark.parametrize("game", snackzoo.games())
def test_a_whole_game_is_played_explained_and_recorded(game, play):
    screen, record = play(game, ALWAYS_THE_FIRST, "--players", "3", "--seat", "1", "--against", "random")
    last = record.replay()
    assert last.done
    assert record.names == ["random", "human", "random"]
    rest = screen
    for line in last.setup.game.render_events(last.history(1), 1):
        _, found, rest = rest.partition(line + "\n")
        assert found, line
    for seat, score in enumerate(last.scores()):
        assert f"{score}  seat {seat} (" in screen
    assert ("You lose" in screen) == (1 not in last.winners())


@pytest.mark.parametrize("narrate", [kuhn_poker.narrate, None], ids=["plain words", "no events"])
def test_a_game_from_outside_plays_and_replays(narrate, play, monkeypatch):
    game = kuhn_poker.KuhnPoker()
    game.rules = game.rules._replace(narrate=narrate)
    monkeypatch.setitem(registry._GAMES, game.id, game)
    screen, record = play(game.name, ["bet"], "--players", "2", "--against", "random")
    assert record.replay().done
    assert ["Seat 0 moved: move bet" in text for text in (screen, replay_page(record))] == [bool(narrate)] * 2


def test_the_same_seed_and_answers_give_the_same_game(play):
    assert play("sushi_go", ALWAYS_THE_FIRST) == play("sushi_go", ALWAYS_THE_FIRST)


@pytest.mark.parametrize("answers", [ALWAYS_THE_FIRST, ["1", "hint", "quit"]], ids=["to the end", "quit"])
def test_the_seed_is_shown_only_after_the_game(answers, play):
    screen, _ = play("sushi_go", answers, "--seed", "987654321")
    during, _, after = screen.rpartition("Your move")
    assert "987654321" not in during and ("--seed 987654321" in after) == ("quit" not in answers)


def test_only_the_persons_own_view_is_shown(play):
    screen, record = play("sushi_go", ["quit"], "--seat", "2")
    assert record.replay().to_text(2) in screen
    assert screen.count("8 unseen") == 3


@pytest.mark.parametrize("typo", ["7@9", "0", "49", "-1", "1 2", "1.5", "²", "pass", "[/bold]", "9" * 5000])
def test_a_typo_is_asked_again(typo, play):
    screen, record = play("fruit_spy", [typo, "", " TOOL @ 2 ", "quit"])
    assert screen.count("is not one of your moves") == 1
    assert record.replay().action_name(record.actions[0]) == "tool@2"


def test_a_near_miss_gets_a_suggestion(play):
    card = snackzoo.new_table("sushi_go", seed=SEED).view(0)["hand"][0]
    screen, record = play("sushi_go", [card + "x", "quit"])
    assert f"Did you mean {card!r}?" in screen
    assert record.actions == []


def test_a_hint_offers_moves_and_changes_nothing(play):
    screen, record = play("sushi_go", ["hint", "help", "look", *ALWAYS_THE_FIRST])
    menu, hint = screen.split("Hint:")
    best = hint.splitlines()[1]
    assert 0 <= float(best.rpartition("[")[2].partition("%")[0]) <= 100
    assert best.split(":")[0] in menu
    assert record == play("sushi_go", ALWAYS_THE_FIRST)[1]


def test_undo_takes_a_move_back_and_rules_are_shown(play):
    screen, record = play("fruit_spy", ["undo", "7@2", "undo", "rules", "1@0", "quit"])
    assert "no move to take back" in screen and "Farmer Papa's board pays" in " ".join(screen.split())
    assert record == play("fruit_spy", ["1@0", "quit"])[1]


def test_a_resumed_game_goes_on_as_an_unbroken_one(play, tmp_path):
    arguments = ["--seat", "1", "--against", "ismcts:5"]
    whole, path = play("fruit_spy", ALWAYS_THE_FIRST, *arguments)[1], tmp_path / "game.json"
    play("fruit_spy", ["1", "1", "quit"], *arguments)
    assert CliRunner().invoke(app, ["play", "--resume", str(path)], "1\n" * 9).exit_code == 0
    assert GameRecord.load(path) == whole
    replace(whole, names=["human", *["os:abort"] * 3]).save(path, overwrite=True)
    assert "only if you name it" in str(CliRunner().invoke(app, ["play", "--resume", str(path)]).exception)


def first(observation, action_mask):
    return action_mask.argmax()


def test_the_printed_command_resumes_against_your_own_agent(play):
    screen, _ = play("fruit_spy", ["1", "quit"], "--against", "play.test_terminal:first")
    words = shlex.split(screen.partition("To go on: snackzoo")[2])
    assert "Stopped after 8 moves" in CliRunner().invoke(app, words, "1\n").stdout


@pytest.mark.parametrize("answers", [["1", "quit"], ["1"]], ids=["quit", "end of input"])
def test_leaving_keeps_the_record(answers, play):
    screen, record = play("fruit_spy", answers)
    assert "Stopped after 4 moves" in screen
    assert len(record.actions) == 4


def interrupted(observation, action_mask):
    raise KeyboardInterrupt


def test_ctrl_c_while_an_agent_thinks_keeps_the_record(play):
    _, record = play("fruit_spy", ["1"], "--against", "random", "--against", "play.test_terminal:interrupted")
    assert (record.num_players, len(record.actions)) == (3, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seat", "4"], "from 0 to 3"),
        (["--players", "9"], "from 2 to 5"),
        (["--against", "heuristik"], "Did you mean 'heuristic'"),
        (["--players", "4", "--against", "random", "--against", "random"], "each of 3 rivals"),
        (["-o", "jokers=2"], "unknown option"),
        (["--record", "."], "cannot be written"),
    ],
)
def test_a_bad_argument_is_refused_before_the_game(arguments, message):
    result = CliRunner().invoke(app, ["play", "sushi_go", "--seed", "0", *arguments], "1\n")
    assert isinstance(result.exception, InputError)
    assert message in str(result.exception)
    assert "Your move" not in result.output


def test_a_replay_never_overwrites_its_record(play, tmp_path):
    _, record = play("fruit_spy", ["quit"])
    path = str(tmp_path / "game.json")
    refused = CliRunner().invoke(app, ["replay", path, "--out", path, "--overwrite"])
    assert "would overwrite the record" in str(refused.exception)
    assert GameRecord.load(path) == record
