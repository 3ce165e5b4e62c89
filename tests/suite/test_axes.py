"""The axes of observations and actions mean what their names say."""

import kuhn_poker
import numpy as np
import pytest
from suite.cases import BUILT_IN, DEFAULTS, Case, every_game, positions

import snackzoo
from snackzoo.envs.engine.layout import PASS, Block, Layout
from snackzoo.envs.fruit_spy.pieces import CARD_NAMES
from snackzoo.envs.registry import get_game, register_game

CASE = {case.game: case for case in DEFAULTS}


def seen(case):
    """Sampled tables, with the observation and the mask of the seat to move cut into their blocks."""
    for table in positions(case, 150):
        observation, mask = table.observe(table.seat), table.action_mask(table.seat)
        actions = get_game(case.game).action_indices()
        yield table, table.decode(observation), {name: mask[at.positions] for name, at in actions.items()}


@every_game
def test_blocks_cover_the_observation_and_the_actions_once(case):
    game = get_game(case.game)
    blocks, actions = game.layout.indices(case.players, history=3), game.action_indices()
    for found, size in [(blocks, game.layout.size(case.players, 3)), (actions, len(game.actions))]:
        assert sorted(np.concatenate([at.positions.ravel() for at in found.values()])) == list(range(size))
        assert all(len(at.axes) == at.positions.ndim for at in found.values())
        assert case.game not in BUILT_IN or all(all(at.axes) for at in found.values())
    assert blocks["history"].positions[0, 0] == len(case.table(0).observe(0))


def test_fruit_spy_runs_over_boards_cards_and_seats():
    game = get_game("fruit_spy")
    blocks, (axes, plays) = game.layout.indices(4), game.action_indices()["play"]
    assert (axes, blocks["strength"].axes) == (("board", "card"), ("seat", "board"))
    for (board, card), action in np.ndenumerate(plays):
        table = CASE["fruit_spy"].table(0)
        table.step(int(action))
        assert table.view(0)["face_down"][board] == {"seat": 0, "card": CARD_NAMES[card]}
        own, next_seats = table.observe(0), table.observe(1)
        assert np.flatnonzero(own[blocks["hand"].positions] == 0).tolist() == [card]
        assert np.argwhere(next_seats[blocks["face_down"].positions]).tolist() == [[3, board]]


def test_the_card_axis_of_sushi_go_is_shared_by_hand_and_picks():
    for _, blocks, legal in seen(CASE["sushi_go"]):
        assert np.array_equal(blocks["hand"][0] > 0, legal["pick"])


def test_the_card_axis_of_party_is_shared_by_choices_picks_and_calls():
    game = get_game("sushi_go_party")
    names = {name: np.array(game.actions)[at.positions] for name, at in game.action_indices().items()}
    assert names["call"].tolist() == [f"call_{card}" for card in names["pick"]]
    assert all(np.char.startswith(found, name[:4]).all() for name, found in names.items() if name != "pick")
    for _, blocks, legal in seen(Case("sushi_go_party", 4, {"menu": "party_sampler"})):
        assert blocks["choices"][legal["pick"] > 0].all()


def test_sosig_describes_each_placement_where_its_action_lies():
    placing = [each for each in seen(CASE["sosig"]) if each[1]["phase"][1]]
    assert any(legal["join"].any() for _, _, legal in placing)
    for _, blocks, legal in placing:
        assert np.array_equal(blocks["joins"][..., 0] > 0, legal["join"])
        assert np.array_equal(blocks["spots"][..., 0], legal["spot"])


def register_with(*blocks):
    register_game(type("Odd", (kuhn_poker.KuhnPoker,), {"name": "odd", "action_blocks": blocks})())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Block("a", (2, 3), "", axes=("card",)), "a name for each axis"),
        (lambda: Layout([Block("a", (2,), "", axes=("seat",))]), "only seat blocks"),
        (lambda: Layout([Block("a", (2, 3), "", axes=("card", "card"))]), "'card' has size 3"),
        (lambda: register_with(Block("a", (2,), "", axes=("card",)), PASS), "'card' has size 2"),
        (lambda: register_with(PASS), "3 actions, but 1"),
    ],
)
def test_axes_that_do_not_fit_are_refused(mistake, message):
    with pytest.raises(snackzoo.InputError, match=message):
        mistake()
    assert "odd" not in snackzoo.games()
