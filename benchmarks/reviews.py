"""Whether a review's mistakes are real: what it says they cost, beside games played out to the end."""

import numpy as np

import snackzoo
from snackzoo.agents.judge import Judge
from snackzoo.play.review import label

GAMES, PLAYOUTS, SEED = 2, 500, 2026


def main() -> None:
    for game in snackzoo.games():
        losses, moves = [], 0
        for seed in range(SEED, SEED + GAMES):
            table, actions = snackzoo.new_table(game, 4, seed), list[int]()
            agent, referee = snackzoo.make_agent("heuristic", seed), Judge(table.setup, depth=1000)
            while not table.done:
                actions.append(agent.act(table))
                table.step(actions[-1])
            found = snackzoo.review(snackzoo.GameRecord.of(table.setup, seed, actions), progress=True)
            for table, played, verdict in zip(found.record.tables(), actions, found.moves, strict=False):
                if verdict.mistake:
                    better = next(
                        each for each in table.legal_actions() if label(table, each) == verdict.better
                    )
                    shares = referee.shares([table], table.seat, [played, better], PLAYOUTS, SEED)
                    losses.append((verdict.loss, np.diff(shares).mean()))
            moves += len(actions)
        claimed, real = 100 * np.array(losses).T
        print(
            f"{game}: {len(losses)} mistakes in {moves} moves, said to cost {claimed.mean():.1f} points. "
            f"Played out: {real.mean():.1f}, and {(real <= 0).sum()} cost nothing",
            flush=True,
        )


if __name__ == "__main__":
    main()
