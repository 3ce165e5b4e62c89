import kuhn_poker
import pytest
import snackzoo_goofspiel

from snackzoo.agents import heuristics
from snackzoo.envs.registry import register_game


@pytest.fixture(autouse=True)
def outside_games(own_registry):
    register_game(kuhn_poker.GAME)
    register_game(snackzoo_goofspiel.GAME)
    registered = dict(heuristics.REGISTERED)
    yield
    heuristics.REGISTERED.clear()
    heuristics.REGISTERED.update(registered)
