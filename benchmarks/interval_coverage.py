"""How often the arena's 95% intervals hold the truth, in real games of Sushi Go!.

    python benchmarks/interval_coverage.py

One very long tournament stands for the truth. Many short ones, on other seeds, are checked against it.
"""

import argparse

import numpy as np

import snackzoo
from snackzoo.agents.base import Actions, Agent, Decisions
from snackzoo.support.progress import progress_bar

FIGURES = {
    "win_rate": "win_interval",
    "mean_score": "score_interval",
    "mean_place": "place_interval",
    "head_to_head": "head_to_head_interval",
    "rating": "rating_interval",
}


class Careless(Agent):
    """The heuristic, with some of its moves made at random: an agent of any strength in between."""

    def __init__(self, percent: int) -> None:
        super().__init__(f"{percent}% random", seed=0)
        self.percent = percent
        self.careful, self.random = snackzoo.make_agent("heuristic", 0), snackzoo.make_agent("random", 0)

    def act_batch(self, decisions: Decisions) -> Actions:
        slips = decisions.seeds % np.uint64(100) < self.percent
        return np.where(slips, self.random.act_batch(decisions), self.careful.act_batch(decisions))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400, help="short tournaments")
    parser.add_argument("--games", type=int, default=300, help="games in each")
    parser.add_argument("--truth", type=int, default=100_000, help="games in the long one")
    arguments = parser.parse_args()

    agents = ["heuristic", Careless(20), Careless(50)]
    truth = snackzoo.tournament("sushi_go", agents, arguments.truth, seed=0, progress=True)
    covered: dict[str, list[bool]] = {figure: [] for figure in FIGURES}
    with progress_bar("Checking", arguments.runs) as update:
        for run in range(1, arguments.runs + 1):
            result = snackzoo.tournament("sushi_go", agents, arguments.games, seed=run)
            for figure, interval in FIGURES.items():
                true = np.ravel(getattr(truth, figure))
                low, high = np.reshape(getattr(result, interval), (-1, 2)).T
                covered[figure] += ((low <= true) & (true <= high))[np.isfinite(true)].tolist()
            update(run)
    print(truth, end="\n\n")
    for figure, hits in covered.items():
        print(f"{figure:<13} {np.mean(hits):.1%} of {len(hits):,} intervals hold the truth")


if __name__ == "__main__":
    main()
