"""snackzoo's workloads. All have four players, and choose at random."""

import random
import tempfile
import time
from typing import Any

import numpy as np

import snackzoo
from benchmarks.timing import Clock, Workload, timed
from snackzoo.agents.base import Decisions

TABLES = 1024
SIMULATIONS = 1000
TRAINING_STEPS = 500_000


def aec_loop(env: Any) -> Workload:
    """Whole games of any AEC environment: resets, `agent_iter` and the choice all count."""
    env.reset(seed=0)

    def play() -> int:
        decisions = 0
        for _ in range(10):
            env.reset()
            for _ in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    env.step(random.choice(seen["action_mask"].nonzero()[0]))
                    decisions += 1
        return decisions

    return timed(play)


def random_actions(batch: snackzoo.Batch, rng: np.random.Generator) -> Any:
    size = batch.num_tables
    decisions = Decisions(batch.setup, batch.states, np.arange(size), rng.bit_generator.random_raw(size))
    return snackzoo.make_agent("random", seed=0).act_batch(decisions)


def batch_steps(batch: snackzoo.Batch, clock: Clock = time.process_time, steps: int = 1) -> Workload:
    """`step` alone, which deals finished tables again. The last result is held, as a user's loop holds it."""
    rng, held = np.random.default_rng(0), None

    def step() -> tuple[int, float]:
        nonlocal held
        seconds = 0.0
        for _ in range(steps):
            actions = random_actions(batch, rng)
            start = clock()
            held = batch.step(actions)
            seconds += clock() - start
        return steps * batch.num_tables, seconds

    return step


def fresh_batch(game: str, tables: int = TABLES, threads: int = 1, **options: Any) -> snackzoo.Batch:
    batch = snackzoo.make_batch(game, tables, seed=0, threads=threads, **options)
    batch.reset()
    return batch


def mixed_batch(game: str, tables: int, threads: int = 1) -> snackzoo.Batch:
    """Tables at every stage of the game, so that a few steps of a large batch stand for all of them."""
    model, rng = fresh_batch(game, 1000), np.random.default_rng(0)
    head_start = rng.integers(0, 300, model.num_tables)
    for moves in range(head_start.max()):
        model.step(np.where(moves < head_start, random_actions(model, rng), -1))
    batch = fresh_batch(game, tables, threads)
    batch.states[:] = model.states[np.arange(tables) % model.num_tables]
    batch.step(np.full(tables, -1))  # works out the masks of the new positions
    return batch


def output_floor(game: str) -> Workload:
    """Only filling a step's arrays with a constant, in two sets taken in turn as a batch's are."""
    sets = [
        [array.view(np.uint8) for array in snackzoo.make_batch(game, TABLES, seed=0).reset()] for _ in "ab"
    ]

    def fill() -> int:
        for arrays in sets * 8:
            for array in arrays:
                array.fill(1)
        return TABLES * 16

    return timed(fill)


def arena(game: str, first: Any, games: int = 1024) -> Workload:
    agents = [first, "heuristic", "random", "random"]
    return timed(lambda: snackzoo.evaluate(game, agents, games=games).games)


def training(game: str) -> Workload:
    """Whole runs of the game's preset, with their evaluations and checkpoints."""
    from snackzoo.training import train

    def run() -> int:
        with tempfile.TemporaryDirectory() as folder:
            return train(game, f"{folder}/run", steps=TRAINING_STEPS, device="cpu").steps

    return timed(run)


def search(game: str) -> Workload:
    """ISMCTS at positions from all through a game that the heuristic plays."""
    table, positions = snackzoo.new_table(game, seed=0), []
    heuristic = snackzoo.make_agent("heuristic", seed=0)
    while not table.done:
        if len(table.legal_actions()) > 1:
            positions.append(table.clone())
        table.step(heuristic.act(table))
    agent: Any = snackzoo.make_agent(f"ismcts:{SIMULATIONS}", seed=0)
    chosen = random.Random(0).sample(positions, min(16, len(positions)))
    return timed(lambda: sum(sum(agent.advise(position).visits.values()) for position in chosen))
