"""A whole game in sequence form: its information states, and each way that it can end."""

import math
import random
from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snackzoo.envs.engine.events import CHANCE
from snackzoo.envs.engine.node import NOBODY, Node
from snackzoo.envs.engine.setup import Setup
from snackzoo.support.errors import InputError
from snackzoo.support.progress import progress_bar

MAX_POSITIONS, MAX_BYTES = 5_000_000, 2**30
_PROBES, _OVERHEAD_BYTES = 200, 1000


class Choice(NamedTuple):
    """An information state. A sequence is one action at one of them; sequence 0 is having made none."""

    node: Node
    actions: list[int]
    earlier: int
    """The seat's sequence that leads here."""
    sequences: slice


class Tree(NamedTuple):
    choices: list[Choice]
    """Each comes after those that lead to it."""
    chances: NDArray[np.float64]
    """Of each end, were the seats to play for it."""
    sequences: NDArray[np.int64]
    """By end and seat, as are the rewards."""
    rewards: NDArray[np.float64]


def _branches(node: Node) -> list[int]:
    return list(range(len(node.outcomes()))) if node.mover == CHANCE else node.table().legal_actions()


def estimated_size(root: Node) -> int:
    """Knuth's estimate of the number of nodes, from random paths. One path is enough for a vast tree."""
    dice, total, probes = random.Random(0), 0, 0
    while probes < _PROBES and total < 10 * _PROBES * MAX_POSITIONS:
        node, width, total, probes = root, 1, total + 1, probes + 1
        while (branches := _branches(node)) and width < 10**400:
            node, width = node.child(dice.choice(branches)), width * len(branches)
            total += width
    return total // probes


def _too_large(setup: Setup, size: int) -> InputError:
    about = f"{size:,}" if size < 10**9 else f"10^{round(math.log10(size))}"
    return InputError(
        f"{setup.game.name} is too large to solve with these options: it has about {about} positions. "
        f"The limits are {MAX_POSITIONS:,}, and {MAX_BYTES >> 30} GB. Make it smaller, or use exploit"
    )


def walk(setup: Setup, reward: str, progress: bool) -> Tree:
    root, players = Node.root(setup), setup.num_players
    if (size := estimated_size(root)) > MAX_POSITIONS:
        raise _too_large(setup, size)
    known: dict[tuple[int, bytes] | str, Choice] = {}
    choices: list[Choice] = []
    chances, sequences, rewards = array("d"), array("q"), array("d")
    stack, visited, used = [(root, 1.0, (0,) * players)], 0, 0
    with progress_bar("Walking the game", size, progress) as update:
        while stack:
            (node, chance, made), visited = stack.pop(), visited + 1
            if (seat := node.mover) == NOBODY:
                chances.append(chance)
                sequences.extend(made)
                rewards.extend(node.table().rewards(reward))
                used += 32 * (players + 1)  # with the arrays that a best response makes
            elif seat == CHANCE:
                stack += [(node.child(n), chance * odds, made) for n, (_, odds) in enumerate(node.outcomes())]
            else:
                if not (choice := known.get(told := (seat, node.told(seat)))):
                    if not (choice := known.get(information := node.information(seat))):
                        actions, first = _branches(node), choices[-1].sequences.stop if choices else 1
                        choice = Choice(node, actions, made[seat], slice(first, first + len(actions)))
                        choices.append(choice)
                    known[told] = known[information] = choice
                    used += 2 * (len(node.position) + len(node.story)) + len(information) + _OVERHEAD_BYTES
                if choice.earlier != made[seat] or choice.actions != _branches(node):
                    raise InputError(f"the history of {setup.game.name} forgets what seat {seat} saw or did")
                for sequence, action in enumerate(choice.actions, choice.sequences.start):
                    stack.append((node.child(action), chance, (*made[:seat], sequence, *made[seat + 1 :])))
            if used > MAX_BYTES or visited > 2 * MAX_POSITIONS:
                raise _too_large(setup, max(size, visited))
            if visited % 4096 == 0:
                update(min(visited, size), f"{visited:,} of about {size:,} positions")
    shape = (len(chances), players)
    return Tree(choices, np.array(chances), np.reshape(sequences, shape), np.reshape(rewards, shape))
