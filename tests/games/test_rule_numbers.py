"""The numbers of Sushi Go! and Fruit Spy as options."""

import pytest

import snackzoo
from snackzoo.envs.fruit_spy.outlook import OUTLOOK

DECK = {"tempura": 4, "wasabi": 2, "squid_nigiri": 2}
RING = {"boards": 3, "cards": ["1", "2", "tool"], "token_supply": [1, 2, 3, 4, 5, 6]}


@pytest.mark.parametrize(
    ("game", "players", "options", "message"),
    [
        (
            "sushi_go",
            2,
            {"deck": DECK},
            "2 hands × hand_size 10 × rounds 3 need 60 cards, but the deck has 8",
        ),
        ("sushi_go", 2, {"deck": DECK, "rounds": 1, "hand_size": 3, "dummy": True}, "need 9 cards"),
        ("sushi_go", 5, {"rounds": 4}, "need 140 cards, but the deck has 108"),
        ("sushi_go", 2, {"deck": {"tempure": 60}}, "Did you mean 'tempura'"),
        ("sushi_go", 2, {"deck": {"tempura": -1}}, "tempura in deck must be a whole number from 0"),
        ("sushi_go", 2, {"deck": {"tempura": 100, "wasabi": 100, "maki_1": 1}}, "at most 200 cards"),
        ("sushi_go", 2, {"deck": ["tempura"]}, "deck must count every card"),
        ("sushi_go", 2, {"deck": {"soy_sauce": 60}}, "soy_sauce=True"),
        ("sushi_go", 2, {"hand_size": 0}, "hand_size must be"),
        ("sushi_go", 2, {"rounds": True}, "rounds must be"),
        ("fruit_spy", 4, RING, "4 players on 3 boards need 9 tokens, but token_supply has 6"),
        ("fruit_spy", 5, {"boards": 3}, "at least 4 boards"),
        ("fruit_spy", 3, {"boards": 7}, "boards must be a whole number from 2 to 6"),
        ("fruit_spy", 3, {"cards": [1, "1"]}, "must all differ"),
        ("fruit_spy", 3, {"cards": ["tool"]}, "must hold a number"),
        ("fruit_spy", 3, {"cards": "123"}, "cards must be a list"),
        ("fruit_spy", 3, {"cards": [8]}, "unknown card"),
        ("fruit_spy", 3, {"token_supply": [0] * 12}, "a token's value"),
        ("fruit_spy", 3, {"daly_value": 31}, "daly_value must be"),
    ],
)
def test_an_impossible_set_is_refused_with_the_reason(game, players, options, message):
    with pytest.raises(snackzoo.InputError, match=message):
        snackzoo.new_table(game, players, **options)


def test_the_printed_numbers_make_the_printed_game():
    assert snackzoo.new_table("sushi_go", 4, 0, hand_size=8, rounds=3) == snackzoo.new_table("sushi_go", 4, 0)
    spelled = snackzoo.new_table("fruit_spy", 4, 0, boards=6, cards=["Tool", *range(7, 0, -1)], daly_value=10)
    assert spelled == snackzoo.new_table("fruit_spy", 4, 0)
    with pytest.raises(snackzoo.InputError, match="learned with the options"):
        snackzoo.make_agent("pretrained").act(snackzoo.new_table("sushi_go", rounds=2))


@pytest.mark.parametrize(("daly_value", "scores"), [(10, [13, 6, 9]), (4, [9, 4, 9]), (0, [6, 3, 9])])
def test_daly_takes_her_place_among_the_tokens(daly_value, scores):
    table = snackzoo.position(
        "fruit_spy",
        3,
        options={**RING, "cards": [1, 2], "daly_value": daly_value, "move_on": "play"},
        tokens=[[6, 3], [1, 2], [4, 5]],
        daly=0,
        papa=1,
    )
    table.state["daly"] = table.state["papa"] = 5  # off the ring, so that nobody moves
    for name in "2@0 1@0 1@2 1@1 2@1".split():
        table.step(table.action_id(name))
    table.state["daly"], table.state["papa"] = 0, 1
    seen = table.observe(2)
    outlook = OUTLOOK.added_to(seen[None], 3, table.options)[0, len(seen) :].copy().view(OUTLOOK.dtype)[0]
    table.step(table.action_id("2@2"))
    assert table.scores() == scores
    assert outlook["table"]["points"][1] == pytest.approx((scores[0] - scores[2]) / 10, abs=0.35)


def test_the_story_of_a_small_ring_names_its_own_boards_and_daly():
    table, player = (
        snackzoo.new_table("fruit_spy", 3, 0, **RING, daly_value=9),
        snackzoo.make_agent("heuristic", 0),
    )
    while not table.done:
        table.step(player.act(table))
    story = "\n".join(table.setup.game.render_events(table.history(None), None))
    assert "Daly's 9" in story and "Board 2" in story and "Board 3" not in story


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("sushi_go", 2, {"rounds": 1, "hand_size": 3, "deck": DECK}),
        ("sushi_go", 3, {"rounds": 6, "hand_size": 5}),
        ("fruit_spy", 3, RING),
        ("fruit_spy", 4, {"boards": 4, "cards": [2, 4, 5, 7], "daly_value": 2}),
    ],
)
@pytest.mark.parametrize("agent", ["heuristic", "ismcts:100"])
def test_the_baselines_play_them_sensibly(game, players, options, agent):
    result = snackzoo.evaluate(game, [agent, *["random"] * (players - 1)], 240, **options)
    assert result.win_interval[0][0] > 1 / players + 0.08
