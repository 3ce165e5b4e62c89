import pytest

from snackzoo.training import loop


@pytest.fixture(autouse=True)
def no_curve(monkeypatch):
    """Drawing it takes longer than all the rest of a tiny run."""
    monkeypatch.setattr(loop, "draw_curve", lambda run, opponent: b"")
