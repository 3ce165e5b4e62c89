"""Exact exploitability in two small games, beside what a trained exploiter finds."""

import tempfile
import time
from typing import Any

import numpy as np
import pyspiel

import snackzoo
from snackzoo.open_spiel import as_agent, load_game
from snackzoo.training import exploit, train

GAMES: dict[str, tuple[int, dict[str, Any]]] = {
    "sushi_go": (2, {"rounds": 1, "hand_size": 4, "deck": {"tempura": 4, "wasabi": 2, "salmon_nigiri": 4}}),
    "fruit_spy": (3, {"boards": 2, "cards": [1, 2, "tool"], "token_supply": [1] * 4, "daly_value": 3}),
}
ITERATIONS, TRAINING_STEPS, EXPLOITER_STEPS, GAMES_PLAYED, SEED = 300, 2_000_000, 500_000, 20_000, 2026
SETTINGS = {"tables": 128, "evaluations": 1, "evaluation_games": 3000}
# The presets copy the heuristic first, and a short run does not unlearn its habits.
UNTAUGHT = {**SETTINGS, "imitation": 0, "lead_reward": 0}


class BestMove:
    def __init__(self, agent: Any) -> None:
        self.agent = agent

    def probabilities(self, table: snackzoo.Table) -> Any:
        return np.eye(table.setup.num_actions)[self.agent.probabilities(table).argmax()]


def main() -> None:
    for name, (players, options) in GAMES.items():
        start = time.process_time()
        solver = pyspiel.CFRPlusSolver(
            pyspiel.load_game(f"cached_tree(game={load_game(name, players, **options)})")
        )
        for _ in range(ITERATIONS):
            solver.evaluate_and_update_policy()
        print(f"{name}: {ITERATIONS} iterations of CFR+ take {time.process_time() - start:.0f} CPU-seconds")
        solved = as_agent(solver.average_policy(), "CFR+")
        with tempfile.TemporaryDirectory() as out:
            shared: dict[str, Any] = {"num_players": players, "options": options, "progress": True}
            train(name, f"{out}/preset", steps=TRAINING_STEPS, settings=SETTINGS, **shared)
            train(
                name,
                f"{out}/mixed",
                steps=TRAINING_STEPS,
                settings={**UNTAUGHT, "temperature": 1},
                **shared,
            )
            agents = {
                "`random`": "random",
                "`heuristic`": "heuristic",
                "`snackzoo train`": f"{out}/preset",
                "the same, untaught and at temperature 1": f"{out}/mixed",
                "CFR+": solved,
                "its likeliest move alone": BestMove(solved),
            }
            for number, (label, agent) in enumerate(agents.items()):
                exact = snackzoo.exploitability(name, agent, players, progress=True, **options)
                budget = {"steps": EXPLOITER_STEPS, "games": GAMES_PLAYED, "seed": SEED}
                found = exploit(agent, f"{out}/{number}", name, settings=UNTAUGHT, **budget, **shared)
                low, high = (100 * (end - 1 / players) for end in found.result.win_interval[0])
                row = f"| {label} | {100 * exact:.2f} | {100 * found.gain:.1f} ({low:.1f} to {high:.1f}) |"
                print(row, flush=True)


if __name__ == "__main__":
    main()
