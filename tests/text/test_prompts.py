import re

import kuhn_poker
import pytest
from suite.cases import every_variant, positions
from text.chat_server import legal_moves

import snackzoo
from snackzoo.agents import TextAgent
from snackzoo.agents.text.prompt import prompt_for
from snackzoo.envs.registry import register_game


@every_variant
def test_a_prompt_is_the_same_whatever_the_hidden_cards_are(case):
    register_game(kuhn_poker.GAME)
    heard = []
    agent = TextAgent(lambda prompt: heard.append(prompt) or "", tries=1)
    for table in positions(case, 8):
        prompt = prompt_for(table)
        assert [prompt_for(table.resample(table.seat, seed)) for seed in (1, 2)] == [prompt] * 2
        assert sorted(legal_moves(prompt)) == sorted(map(table.action_name, table.legal_actions()))
        assert table.to_text(table.seat) in prompt and agent.prompt(table) == prompt
        heard.clear()
        agent.act(table)
        assert heard == [prompt] * (len(table.legal_actions()) > 1)


def test_a_prompt_has_the_seats_own_secrets_and_not_the_others():
    table = snackzoo.new_table("fruit_spy", 3, seed=0)
    for move in ("5@0", "6@1", "7@2"):
        table.step(table.action_id(move))
    history = prompt_for(table).partition("# What you have seen")[2].partition("# The position")[0]
    assert "the 5 face down" in history and "the 6" not in history and "the 7" not in history


@pytest.mark.parametrize(
    ("game", "players", "options", "said", "unsaid"),
    [
        (
            "sushi_go",
            4,
            {},
            "8 cards.*tempura \\(14\\).*fewest -6.*divide a prize",
            "soy_sauce|dummy|even rounds",
        ),
        (
            "sushi_go",
            2,
            {"ties": "full", "soy_sauce": True},
            "10 cards.*soy_sauce \\(4\\).*whole prize",
            "-6",
        ),
        ("sushi_go", 2, {"dummy": True, "pass_both_ways": True}, "9 cards.*even rounds.*dummy.*-6", "soy"),
        (
            "sushi_go",
            2,
            {"rounds": 1, "hand_size": 2, "deck": {"tempura": 5}},
            "1 round,.*tempura \\(5\\)",
            "sashimi",
        ),
        ("sushi_go_party", 4, {}, "9 cards.*second most 3.*miso_soup.*tea ", "eel|spoon|pudding"),
        (
            "sushi_go_party",
            6,
            {"menu": "big_banquet"},
            "7, 5 and 3.*third most 2.*eel.*spoon",
            "miso|tea \\(",
        ),
        ("sushi_go_party", 2, {"menu": "random"}, "draws a menu.*uramaki.*fruit", "spoon|edamame|fewest -"),
        ("fruit_spy", 3, {}, "0 to 5.*A tool.*a number is turned up on.*worth 10", "unless"),
        (
            "fruit_spy",
            3,
            {"move_on": "play", "boards": 3, "cards": [2, 3], "daly_value": 4},
            "0 to 2.*2@0.*unless.*worth 4",
            "A tool",
        ),
        ("sosig", 2, {}, "24 heads, 40 bodies and 15 orders.*4 chomp.*each spicy card", "just completed"),
        (
            "sosig",
            2,
            {"claim": "on_completion", "spicy": "per_sosig"},
            "just completed.*each Sosig whose",
            "each spicy card",
        ),
    ],
)
def test_the_rules_follow_the_options(game, players, options, said, unsaid):
    rules = snackzoo.rules_text(game, num_players=players, **options)
    assert re.search(said, rules, re.DOTALL) and not re.search(unsaid, rules)


def test_a_drawn_menu_is_explained_alone():
    table = snackzoo.new_table("sushi_go_party", seed=3, menu="random")
    assert snackzoo.rules_text("sushi_go_party", menu=table.view(0)["menu"]) in prompt_for(table)
