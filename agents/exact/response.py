"""How much a best response gains against an agent."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.exact.tree import Tree, walk
from snackzoo.agents.mixed import check_mixes, probabilities_at
from snackzoo.agents.registry import make_agent
from snackzoo.agents.trained import PolicyAgent
from snackzoo.envs.engine.outcome import reward_kind
from snackzoo.envs.registry import get_game, make_setup, pinned
from snackzoo.support.checks import flag
from snackzoo.support.progress import progress_bar


def exploitability(
    game: str,
    agent: Any,
    num_players: int | None = None,
    *,
    reward: str = "win",
    progress: bool = False,
    **options: Any,
) -> float:
    """What a seat gains on average by its best response, while `agent` plays the others: NashConv / players.

    It is exact, and 0 at an equilibrium. The agent needs `probabilities`, and the game must be small.
    A trained policy brings its own players and options, unless they are given.
    """
    if isinstance(player := make_agent(agent, seed=0), PolicyAgent):
        own = player.policy.description
        if get_game(game).name == own.game:
            game, options = pinned(game, own.game, own.game_version), options or own.options
            num_players = own.num_players if num_players is None else num_players
    setup = make_setup(game, num_players, options)
    reward_kind(reward)
    check_mixes(player, setup)
    tree = walk(setup, reward, flag(progress, "progress"))
    reach = np.ones(tree.sequences.max() + 1)
    with progress_bar("Asking the agent", len(tree.choices), progress) as update:
        for done, (node, actions, earlier, sequences) in enumerate(tree.choices, 1):
            reach[sequences] = reach[earlier] * probabilities_at(player, node)[actions]
            update(done, f"{done:,} of {len(tree.choices):,} information states")
    return float(np.mean([_gain(tree, reach, seat) for seat in range(setup.num_players)]))


def _gain(tree: Tree, reach: NDArray[np.float64], seat: int) -> float:
    """`reach` is the chance that its own seat plays each sequence."""
    others = reach[np.delete(tree.sequences, seat, axis=1)].prod(axis=1)
    worth = np.bincount(tree.sequences[:, seat], tree.chances * others * tree.rewards[:, seat], len(reach))
    usual = worth @ reach
    for choice in reversed(tree.choices):
        if choice.node.mover == seat:
            worth[choice.earlier] += worth[choice.sequences].max()
    return max(float(worth[0] - usual), 0.0)
