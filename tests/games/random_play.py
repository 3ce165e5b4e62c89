import numpy as np


def random_moves(table, seed):
    """Play to the end at random, yielding before each move."""
    rng = np.random.default_rng(seed)
    while not table.done:
        yield table
        table.step(rng.choice(table.legal_actions()))
