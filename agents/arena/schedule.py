"""Which games a run plays: their deals, who sits where, and how they are cut into chunks of work.

All of it follows from the run's seed and a deal's number, so any process can work out any part.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.rng import derive_seeds
from snackzoo.envs.engine.setup import Setup

Numbers = NDArray[np.int64]

# Tags that keep the arena's seed streams apart from each other, and from those of batches and training.
_ARENA = int.from_bytes(b"arena")
_DEALS, _LINEUPS = (int.from_bytes(tag) for tag in (b"deals", b"lineups"))
SEED_BITS = 49  # at most 15 digits, which spreadsheets and JavaScript keep exactly


@dataclass(frozen=True)
class Played:
    """The games of a chunk: a row for each game, a column for each seat."""

    scores: NDArray[np.int16]
    places: NDArray[np.float32]
    usage: Numbers | None = None
    """Where text agents played: each seat's counts of `USAGE`."""


@dataclass(frozen=True)
class Schedule:
    setup: Setup
    names: tuple[str, ...]
    seed: int
    deals: int
    deals_per_chunk: int
    mixed: bool
    """A tournament. In a match, the first deal has the order given, and every line-up its first agent."""

    @property
    def games(self) -> int:
        return self.deals * self.setup.num_players

    @property
    def chunks(self) -> int:
        return math.ceil(self.deals / self.deals_per_chunk)

    def deals_in(self, chunk: int) -> Numbers:
        first = chunk * self.deals_per_chunk
        return np.arange(first, min(first + self.deals_per_chunk, self.deals))

    def game_numbers(self, deals: Numbers) -> Numbers:
        """The games of these deals, one for each rotation. The methods below keep this order."""
        players = self.setup.num_players
        return (deals[:, None] * players + np.arange(players)).ravel()

    def seeds(self, deals: Numbers) -> NDArray[np.uint64]:
        """The seed that deals each game."""
        seeds = derive_seeds(self.seed, _ARENA, _DEALS, deals) >> np.uint64(64 - SEED_BITS)
        return np.repeat(seeds, self.setup.num_players)

    def seating(self, deals: Numbers) -> NDArray[np.int8]:
        """The agent at each seat of each game. From one game of a deal to the next, all move on a seat."""
        seats = np.arange(self.setup.num_players)
        return self.lineups(deals)[:, seats - seats[:, None]].reshape(-1, len(seats))

    def lineups(self, deals: Numbers) -> NDArray[np.int8]:
        """Each block of deals puts the agents in a random ring, and fills its tables by going round it."""
        agents, players = len(self.names), self.setup.num_players
        block, table = np.divmod(deals[:, None], deals_per_block(agents, players))
        lots = derive_seeds(self.seed, _ARENA, _LINEUPS, block, np.arange(agents))
        if not self.mixed:
            lots[:, 0] = lots[deals == 0] = 0
        rings = np.argsort(lots, axis=1, kind="stable")
        chosen = np.take_along_axis(rings, (table * players + np.arange(players)) % agents, axis=1)
        return chosen.astype(np.int8)


def deals_per_block(agents: int, players: int) -> int:
    """The fewest tables at which all agents fill equally many seats."""
    return math.lcm(agents, players) // players
