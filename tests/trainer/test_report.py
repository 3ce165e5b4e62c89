import csv
import shutil

import numpy as np
import pytest
from kuhn_runs import TINY
from markdown_it import MarkdownIt
from scipy import stats

import snackzoo
from snackzoo.cli.main import main
from snackzoo.training import report, train
from snackzoo.training.report import Report, statistics
from snackzoo.training.report.runs import find_entrants
from snackzoo.training.report.tables import Sheet, as_latex, as_markdown

AWKWARD = "=a_b&c|<i>$x$%#[d]"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    for seed in (1, 2):
        for folder, layers in [(f"sweep/{AWKWARD}-seed{seed}", [8]), (f"loose/wide_s{seed}", [24])]:
            train("sushi_go", root / folder, steps=256, seed=seed, settings={**TINY, "layers": layers})
    return root


def test_runs_are_grouped_by_config_and_played_on_common_deals(runs):
    compared = report(
        [runs / "sweep", runs / "loose", runs / "loose/wide_s1"], ["random", "heuristic"], 40, 5
    )
    assert sorted(compared.names) == [AWKWARD, "wide"] and compared.mean[0] >= compared.mean[1]

    def wins(run, rival):
        return snackzoo.evaluate("sushi_go", [runs / run, *[rival] * 3], 40, 5).win_rate[0]

    expected = [
        (wins(f"loose/wide_s{s}", "random") + wins(f"loose/wide_s{s}", "heuristic")) / 2 for s in (1, 2)
    ]
    assert compared.win_rates[compared.names.index("wide")] == pytest.approx(expected)
    assert compared.beats[0][1] + compared.beats[1][0] == 1


def test_the_command_writes_tables_in_which_names_stay_text(runs, tmp_path, capsys):
    command = f"report {runs / 'sweep'} {runs / 'loose/wide_s1'} --games 8 --out {tmp_path}".split()
    with pytest.raises(SystemExit, match="0"):
        main(command)
    output = capsys.readouterr().out
    assert AWKWARD in output and "One seed is too few" in output
    rows = {row["config"]: row for row in csv.DictReader((tmp_path / "report.csv").read_text().splitlines())}
    assert rows[f"'{AWKWARD}"]["runs"] == "2" and rows["wide_s1"]["mean_low"] == ""
    assert f"sweep/{AWKWARD}-seed2" in (tmp_path / "runs.csv").read_text()
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert (
        r"=a\_b\&c\textbar{}\textless{}i\textgreater{}\$x\$\%\#{[}d]" in (tmp_path / "report.tex").read_text()
    )
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert "already exists" in capsys.readouterr().err


@pytest.mark.parametrize("name", [AWKWARD, "**a** `b` ![c](d) ~~e~~ &amp; \\", "<script>", "\\input{x}"])
def test_a_name_is_text_in_markdown_and_latex(name):
    sheets = [Sheet(name, ["config", "mean"], [[name, "1%"]], 1)]
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(as_markdown(sheets))
    inline = [[(part.type, part.content) for part in block.children] for block in blocks if block.children]
    assert inline == [[("text", text)] for text in (name, "config", "mean", name, "1%")]
    assert "\\input" not in as_latex(sheets)


def test_what_cannot_be_compared_is_refused(runs, tmp_path):
    with pytest.raises(snackzoo.InputError, match="no folder of a run"):
        report(tmp_path)
    shutil.copytree(runs / "loose/wide_s1", tmp_path / "copy")
    with pytest.raises(snackzoo.InputError, match="not two samples"):
        report([runs / "loose", tmp_path])
    train("sushi_go", tmp_path / "pair", steps=256, num_players=2, settings=TINY)
    with pytest.raises(snackzoo.InputError, match="pair has no run of"):
        report(tmp_path)


def test_runs_of_other_options_are_other_configs_and_play_under_the_same(tmp_path):
    for menu in ("train", "random"):
        for seed in (10, 11):
            settings = {**TINY, "checkpoint_seconds": seed}
            out = tmp_path / menu / f"seed{seed}"
            train("sushi_go_party", out, steps=256, seed=seed, settings=settings, options={"menu": menu})
    with pytest.raises(snackzoo.InputError, match="which options they are all to play under"):
        report(tmp_path.iterdir())
    compared = report(tmp_path.iterdir(), games=4, options={"menu": "test"})
    assert sorted(compared.names) == ["random", "train"] and "menu=test" in str(compared)


def test_the_figures_are_the_textbook_ones():
    dice = np.random.default_rng(0)
    one, other = [0.3 + dice.random(5) / 10, 0.4 + dice.random(4) / 10], [0.3 + dice.random(6) / 10]
    assert statistics.mean(one) == pytest.approx((one[0].mean() + one[1].mean()) / 2)
    assert statistics.interquartile_mean(one) == pytest.approx(stats.trim_mean(np.concatenate(one), 0.25))
    assert statistics.improvement(one[:1], other)[0] == pytest.approx(
        stats.mannwhitneyu(one[0], other[0])[0] / 30
    )
    student = stats.ttest_1samp(one[0], 0).confidence_interval()
    assert statistics.bootstrap(statistics.mean, one[:1]) == pytest.approx(student, abs=0.003)


def test_the_intervals_allow_for_luck_in_the_common_deals(runs):
    entrants, dice, held = find_entrants([runs / "loose"], {}), np.random.default_rng(0), []
    for _ in range(200):
        deals = dice.random(250) < 0.4
        wins = [np.where(dice.random(250) < 0.9, deals, dice.random(250) < 0.4) for _ in range(8)]
        [(low, high)] = Report(entrants * 4, wins, ["random"], 1000, 0).mean_interval
        held.append(low < 0.4 < high)
    assert 0.92 < np.mean(held) < 0.99


def test_resampling_keeps_to_each_task():
    tasks = [np.full(3, 0.2), np.full(3, 0.8)]
    assert statistics.bootstrap(statistics.mean, tasks) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize("seeds", [3, 8])
def test_the_intervals_hold_with_few_seeds(seeds):
    samples = np.random.default_rng(1).normal(0.4, 0.02, (300, 2, 1, seeds))
    for figure in (statistics.mean, statistics.interquartile_mean):
        intervals = [statistics.bootstrap(figure, own) for own, _ in samples]
        assert 0.92 < np.mean([low < 0.4 < high for low, high in intervals]) < 0.995
    intervals = [statistics.improvement(*pair)[1] for pair in samples]
    assert np.mean([low < 0.5 < high for low, high in intervals]) > 0.95
