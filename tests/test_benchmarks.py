"""The benchmarks' arithmetic and report, on made-up figures. Nothing here is timed."""

import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def benchmarks_are_importable(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])


def test_a_rate_is_the_median_of_rounds_taken_in_turn_after_a_warm_up():
    from benchmarks.timing import Effort, median_rates

    calls, units = [], iter([1, 1, 10, 7, 1000, 9, 20, 8])

    def workload(name):
        return lambda: (calls.append(name) or next(units), 2.0)

    rates = median_rates("", {name: workload(name) for name in "ab"}, Effort(rounds=3, seconds=1))
    assert rates == {"a": 10, "b": 4} and calls == list("abababab")


def test_publishing_replaces_the_figures_and_names_the_peers_that_win(tmp_path):
    from benchmarks.report import Report, Speed

    page = Path(shutil.copy(ROOT / "docs" / "speed.md", tmp_path))
    method = page.read_text(encoding="utf-8").partition("<!-- /measured -->")[2]
    speeds = [
        Speed("Ours", "batch", True, 100, 2000, 20, 0.25),
        Speed("Faster", "batch", False, 10, 3000, 30, None),
        Speed("Slower", "batch", False, 10, 1000, 10, None),
        Speed("Unlike", "one table", False, 10, 9000, 90, None),
    ]
    for command in ("first", "second"):
        Report(command, ["sushi_go"], speeds, {"actions": {"sushi_go": "15"}}).publish(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert "`second`" in text and "`first`" not in text and text.endswith(method)
    assert "| **Ours** | batch | 100 | 2,000 | 20 | 25% |" in text and "| actions | 15 |" in text
    wins = [line for line in text.splitlines() if " beats " in line]
    assert wins == ["- Faster (batch, 10 values) beats Ours (100 values) by a factor of 1.50."]
    assert "<svg" in (tmp_path / "images" / "speed.svg").read_text(encoding="utf-8")
