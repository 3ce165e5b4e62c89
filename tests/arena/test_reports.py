import csv
from xml.etree import ElementTree

import matplotlib
import pytest

from snackzoo import InputError, tournament

NAMES = ['=SUM(1,"2")', " @home;-1", r"$\oops$ <b>", "[red]x[/blue] :fish:", "two\nlines\x1b[2J"]


@pytest.fixture(scope="module")
def result():
    return tournament("sushi_go", dict(zip(NAMES, ["random"] * 4 + ["heuristic"], strict=True)), 100, seed=0)


def test_csv_holds_the_figures_and_no_formula(result, tmp_path):
    result.save_csv(tmp_path / "standings.csv")
    rows = list(csv.DictReader((tmp_path / "standings.csv").read_text().splitlines()))
    assert [row["agent"] for row in rows] == [f"'{NAMES[0]}", f"'{NAMES[1]}", *NAMES[2:4], "two lines [2J"]
    assert [float(row["win_rate"]) for row in rows] == pytest.approx(result.win_rate, abs=1e-6)
    assert [float(row["rating_high"]) for row in rows] == [high for _, high in result.rating_interval]
    assert float(rows[4][f"ahead of {NAMES[0]}"]) == pytest.approx(result.head_to_head[4][0], abs=1e-6)


def test_names_stay_text_in_a_plot(result, tmp_path):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        result.save_plot(tmp_path / "plot.svg")
    text = "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert all(name in text for name in NAMES[:4])
    with pytest.raises(InputError, match=r"\.png, \.svg, \.pdf"):
        result.save_plot(tmp_path / "plot.doc")


def test_the_table_puts_the_best_first_and_names_stay_text(result):
    text = str(result)
    best = next(line for line in text.splitlines() if line.startswith("1 "))
    low, high = result.win_interval[4]
    assert "two lines" in best and f"{result.win_rate[4]:.1%}" in best
    assert f"({100 * low:.1f} to {high:.1%})" in best
    assert all(name in text for name in NAMES[:4]) and "\x1b" not in text


def test_every_report_says_how_many_deals_a_figure_rests_on(result, tmp_path):
    deals = [len(set(result.seeds[(result.seating == agent).any(axis=1)].tolist())) for agent in range(5)]
    result.save_csv(tmp_path / "standings.csv")
    rows = csv.DictReader((tmp_path / "standings.csv").read_text().splitlines())
    assert [int(row["deals_played"]) for row in rows] == result.to_dict()["deals_played"] == deals == [20] * 5
    assert next(line for line in str(result).splitlines() if line.startswith("1 ")).endswith(" 20")
    assert "100 games on 25 deals" in repr(result)
