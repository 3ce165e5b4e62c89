import pytest
from games.heuristic_parts import Playouts, estimates
from games.sosig.scene import Scene

from snackzoo.agents.arena import evaluate
from snackzoo.agents.registry import make_agent
from snackzoo.envs.sosig.moves import legal_moves


def move(scene):
    return legal_moves(scene.table)[make_agent("heuristic", seed=0).act(scene.table)]


def test_the_estimate_hopes_for_an_open_sosig_until_the_game_is_over():
    scene = Scene()
    scene.build(0, "S", heads=1)
    points = estimates(scene.table)
    assert scene.table.scores() == [-2, -2] and points[0] > points[1] + 0.5
    scene.fill("heads", [])
    scene.build(1, "", heads=1)
    assert estimates(scene.table) == scene.table.scores()


def test_the_playout_policy_beats_random_players_too():
    assert evaluate("sosig", [Playouts(), *["random"] * 3], games=200, seed=0).win_rate[0] > 0.9


def test_it_wins_nine_games_in_ten_against_three_random_players():
    assert evaluate("sosig", ["heuristic", *["random"] * 3], games=200, seed=0).win_rate[0] > 0.9


@pytest.mark.parametrize(("order", "sides"), [("LL", "SE"), ("LR", "NE")])
def test_it_bends_towards_a_shape_order(order, sides):
    scene = Scene(orders=[(order, 2)])
    scene.build(0, "L", heads=1)
    scene.hold(0, "pastry bend")
    assert (move(scene)["length"], set(move(scene)["open"])) == (3, set(sides))


@pytest.mark.parametrize(("award", "takes"), [("bends", "bend"), ("straights", "straight")])
def test_it_takes_what_the_award_asks_for(award, takes):
    scene = Scene(award=award)
    scene.build(0, "", heads=1)
    scene.show(0, ["pastry head", "spicy bend", "spicy straight"])
    assert move(scene)["card"]["shape"] == takes


@pytest.mark.parametrize(("heads_left", "takes"), [(20, "straight"), (1, "head")])
def test_it_closes_a_sosig_when_the_end_is_near(heads_left, takes):
    scene = Scene(orders=[(4, 3)])
    scene.build(0, "S", "spicy", heads=1)
    scene.show(0, ["spicy head", "spicy straight", "spicy straight"])
    scene.table.state["heads"]["size"] = heads_left
    assert move(scene)["card"]["shape"] == takes


@pytest.mark.parametrize("leader", [1, 2])
def test_it_sabotages_the_leader(leader):
    scene = Scene(3, meat=["chomp"])
    for seat in (1, 2):
        scene.build(seat, "SSSS" if seat == leader else "S", "spicy", heads=1)
    scene.spin(0)
    assert move(scene) == {"victim": leader}
