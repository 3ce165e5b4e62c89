from collections import Counter

import numpy as np

import snackzoo

VARIANTS = [(players, {"move_on": move_on}) for players in (3, 4, 5) for move_on in ("reveal", "play")]
VARIANTS += [
    (3, {"boards": 3, "cards": ["1", "2", "tool"], "token_supply": [1, 2, 3, 4, 5, 6], "daly_value": 4}),
    (4, {"boards": 2, "cards": ["3", "7"], "daly_value": 0, "move_on": "play"}),
    (5, {"boards": 5, "token_supply": [1, 8, 15] * 7, "daly_value": 30}),
]

CARDS = ["1", "2", "3", "4", "5", "6", "7", "tool"]
SUPPLY = Counter({1: 2, 2: 2, 3: 4, 4: 4, 5: 4, 6: 2, 7: 2})


def check_invariants(table):
    view, options = table.view(None), table.options
    boards, supply = options.get("boards", 6), Counter(options.get("token_supply", SUPPLY))
    for seat in range(table.num_players):
        face_up = [[c["card"] for c in cards if c["seat"] == seat] for cards in view["face_up"]]
        face_down = [card["card"] for card in view["face_down"] if card and card["seat"] == seat]
        unshown = view["hands"][seat] + face_down + view["lost"][seat]
        spent = ["tool"] * view["spent_tools"].count(seat)
        assert sorted(unshown + spent + [card for cards in face_up for card in cards]) == options.get(
            "cards", CARDS
        )
        assert sorted(unshown) == view["may_hold"][seat]
        strengths = [sum(int(card) for card in cards if card != "tool") for cards in face_up]
        assert strengths == [board[seat] for board in view["strengths"]]
    assert sum(view["lost_counts"]) == len(view["spent_tools"])
    assert not Counter(value for tokens in view["tokens"] for value in tokens) - supply
    assert view["daly"] == (view["daly_home"] + view["daly_moves"]) % boards
    assert view["papa"] == (view["papa_home"] - view["papa_moves"]) % boards
    assert table.done == (boards in (view["daly_moves"], view["papa_moves"]) or not any(view["hand_sizes"]))
    assert table.done or not any(table.scores())


def start(num_players=3, daly=0, papa=3, move_on="reveal", **position):
    options = {"move_on": move_on}
    return snackzoo.position("fruit_spy", num_players, options=options, daly=daly, papa=papa, **position)


def play(table, moves):
    for move in moves.split():
        table.step(table.action_id(move))
    return table


def random_game(num_players, options, seed):
    """Yields one table at each position of a random game, the last included, with the move that led there."""
    table, rng = snackzoo.new_table("fruit_spy", num_players, seed, **options), np.random.default_rng(seed)
    yield table, None
    while not table.done:
        action = rng.choice(table.legal_actions())
        table.step(action)
        yield table, table.action_name(action)
