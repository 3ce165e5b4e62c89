import json
from pathlib import Path

import numpy as np
import pytest
from suite.cases import DEFAULTS, positions, random_game
from typer.testing import CliRunner

import snackzoo
from snackzoo.agents.judge import Judge, standard_error
from snackzoo.cli.main import app
from snackzoo.play.review import verdicts

FIXTURE = Path(__file__).parents[1] / "fixtures" / "position_v1.yaml"


def run(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def played(game, agent, players, seed=0, **options):
    table, actions = snackzoo.new_table(game, players, seed, **options), []
    while not table.done:
        actions.append(agent.act(table))
        table.step(actions[-1])
    return snackzoo.GameRecord.of(table.setup, seed, actions)


@pytest.mark.parametrize("case", DEFAULTS, ids=str)
def test_chances_come_from_what_the_seat_knows(case):
    for table in positions(case, 3):
        judge, seat, before = Judge(table.setup), table.acting_seats[-1], table.clone()
        found = judge.chances([table], seat, 50)
        assert found == judge.chances([table.resample(seat, 5)], seat, 50) and table == before
        assert sorted(each.action for each in found) == table.legal_actions(seat)
        assert all(0 <= each.chance <= 1 for each in found)


def test_without_a_network_the_heuristic_plays_to_the_end():
    options = {"rounds": 1, "hand_size": 2}
    hands = [["squid_nigiri", "sashimi"], ["tempura", "egg_nigiri"]]
    table = snackzoo.position("sushi_go", 2, options=options, hands=hands)
    found = Judge(table.setup).chances([table.resample(0, 0)], 0, 2000)
    assert table.action_name(found[0].action) == "squid_nigiri" and found[0].chance > found[1].chance + 0.3


def test_the_error_is_that_of_the_estimate():
    table = random_game(DEFAULTS[2], 0)[0][12][0]
    judge, action = Judge(table.setup), table.legal_actions()[0]
    samples = [judge.shares([table], table.seat, [action], 32, seed)[:, 0] for seed in range(40)]
    assert np.std(np.mean(samples, axis=1)) == pytest.approx(
        np.mean(list(map(standard_error, samples))), rel=0.3
    )


class Guesser:
    """Every move is as good as any other, and each world is a toss of its own."""

    def shares(self, tables, seat, actions, worlds, seed=0):
        luck = [np.random.default_rng([seed, tables[0].moves, action]) for action in actions]
        return np.transpose([dice.random(worlds) < 0.5 for dice in luck]).astype(float)


def test_noise_is_not_called_a_mistake():
    record = played("fruit_spy", snackzoo.make_agent("random", seed=0), 5)
    found = list(verdicts(record, Guesser(), range(5), 64))
    assert len(found) == 40 and not any(verdict.mistake for verdict in found)
    # In the worlds in which it was picked, the best of many moves would nearly always look better.
    assert 10 < sum(verdict.loss > 0 for verdict in found) < 26


def test_random_play_makes_more_mistakes_than_the_network():
    def mistakes(name):
        found = snackzoo.review(played("fruit_spy", snackzoo.make_agent(name, seed=0), 3), worlds=64)
        return np.mean([verdict.mistake for verdict in found.moves])

    assert mistakes("random") > mistakes("pretrained") + 0.1


def test_the_command_reviews_a_seat(tmp_path):
    record = played("fruit_spy", snackzoo.make_agent("random", seed=0), 3)
    record.save(path := tmp_path / "game.json")
    found = snackzoo.review(path, 1, worlds=64)
    assert json.loads(run("review", path, "--seat", 1, "--worlds", 64, "--json")) == found.to_dict()
    assert [verdict.move for verdict in found.moves] == list(range(2, len(record.actions) + 1, 3))
    worst = found.mistakes(1)[0]
    assert f"move {worst.move}: {worst.played} gave up" in str(found) and f"Better: {worst.better}" in str(
        found
    )


def test_advice_is_read_from_yaml():
    advice = json.loads(run("advise", FIXTURE, "--simulations", 400, "--json"))
    assert advice["seat"] == 2 and len(advice["moves"]) == 48 and "[?]" in advice["position"]
    assert advice["moves"][0]["move"] in run("advise", FIXTURE, "--simulations", 400)


def test_advice_does_not_take_a_drawn_hand_for_a_known_one(tmp_path):
    (path := tmp_path / "at.yaml").write_text(
        "game: Sushi Go!\nplayers: 2\noptions: {rounds: 1, hand_size: 3}\n"
        "hands: [[tempura, maki 1], ~]\ntables: [[tempura], [dumpling]]\n"
    )
    best = json.loads(run("advise", path, "--json"))["moves"][0]
    assert 0.05 < best["chance"] < 0.95 and best["error"] > 0.005


def test_advice_counts_on_a_rivals_cards_that_the_file_names(tmp_path):
    def chances(theirs):
        (path := tmp_path / "at.yaml").write_text(
            "game: sushi_go\nplayers: 2\noptions: {rounds: 1, hand_size: 2}\ndiscards:\n"
            f"hands: [[sashimi, egg_nigiri], {theirs}]"
        )
        return {move["move"]: move["chance"] for move in json.loads(run("advise", path, "--json"))["moves"]}

    assert chances("[squid_nigiri, squid_nigiri]") == {"sashimi": 0, "egg_nigiri": 1}
    assert chances("[None, '?']") == chances("[null, null]") and 0 < chances("null")["egg_nigiri"] < 0.9


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("- a list", "expected `game: NAME`"),
        ("game: sushi_go", "name all that it chooses among"),
        ("game: sosig\nplayers: 2\nareas: [~, ~]", "the market"),
        ("game: sushi_go_party\nmenu: master_menu", "under `options:`"),
        ("game: fruit_spy\nseat: 1", "seat 0's turn"),
        ("game: fruit_spy\nface_dwn: {}", "Did you mean 'face_down'"),
        ("game: fruit_spy\noptions: 3", "options must be"),
        ("game: fruit_spy\nplayers: 3\nnum_players: 3", "given twice"),
        ("game: fruit_spy\nformat_version: 2", "format_version"),
    ],
)
def test_a_bad_position_is_refused_by_its_cause(tmp_path, text, refusal):
    (path := tmp_path / "at.yaml").write_text(text)
    with pytest.raises(snackzoo.InputError, match=f"at.yaml.*{refusal}"):
        run("advise", path)
