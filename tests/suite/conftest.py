import kuhn_poker
import pytest

from snackzoo.envs import registry


@pytest.fixture(autouse=True)
def kuhn_poker_is_registered(monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
    registry.register_game(kuhn_poker.GAME)
