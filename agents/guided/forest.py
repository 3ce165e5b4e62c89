"""One search's tree as Python drives it, and the running of many searches on one network."""

from collections.abc import Generator, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from snackzoo.agents.evaluator import Evaluator, Floats, Masks
from snackzoo.agents.guided.settings import PLAN, GuidedSettings
from snackzoo.agents.guided.tree import COUNTS, EDGE, NODE, ROOT, Tree, answer
from snackzoo.agents.guided.walks import WALK, Wave
from snackzoo.envs.engine.events import Events
from snackzoo.envs.engine.layout import HISTORY_WIDTH
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.state import States
from snackzoo.envs.engine.telling import remember

Result = TypeVar("Result")
Asking: TypeAlias = Generator[tuple[Floats, Masks, Floats], tuple[Floats, Floats, Floats], Result]
"""Work that stops to ask a network: it gives observations, masks and memories, and is sent the answers."""

WIDEST_WAVE = 1024


class Growth:
    """A tree with room for so many evaluations, the root's included. `setup` has the network's history."""

    def __init__(self, setup: Setup, settings: GuidedSettings, evaluations: int, memory: Floats) -> None:
        self.setup, self.settings, size = setup, settings, ROOT + evaluations
        self.rules = setup.narrated_rules if setup.history else setup.rules
        self.tree = Tree(
            plan=np.array([tuple(dict(settings).values())], PLAN),
            counts=np.array([(ROOT + 1, ROOT + 1, 0, 0, len(memory) > 0)], COUNTS),
            slots=np.zeros(1 << (2 * size).bit_length(), np.int32),
            nodes=np.zeros(size, NODE),
            edges=np.empty(4 * size, EDGE),
            multipliers=setup.multipliers,
            observations=np.empty((min(size, WIDEST_WAVE), setup.observation_size), np.float32),
            masks=np.empty((min(size, WIDEST_WAVE), setup.num_actions), np.int8),
        )
        self._memories = np.zeros((size, len(memory)), np.float32)
        self._memories[ROOT] = memory

    @property
    def room(self) -> int:
        """How many evaluations are left."""
        return len(self.tree.nodes) - int(self.tree.counts["nodes"][0])

    def wave(self, states: States, events: Events) -> Wave:
        """A walk from each state, whose seats have been told these events."""
        rings = np.zeros((len(states), self.setup.num_players, self.setup.history * HISTORY_WIDTH), np.int16)
        heads = np.zeros(rings.shape[:2], np.int16)
        if self.setup.history:
            remember(events, rings[0], heads[0])
            rings[1:], heads[1:] = rings[0], heads[0]
        return Wave(np.zeros(len(states), WALK), states, rings, heads)

    def ask(self) -> Asking[bool]:
        """Have the waiting nodes answered. Returns whether there were any."""
        tree, (end, start, edges, *_) = self.tree, self.tree.counts.item()
        if end == start:
            return False
        masks, memory = tree.masks[: end - start], self._memories[tree.nodes["before"][start:end]]
        logits, values, self._memories[start:end] = yield tree.observations[: end - start], masks, memory
        if (needed := edges + np.count_nonzero(masks)) > len(tree.edges):
            self.tree = tree._replace(edges=np.empty(2 * needed, EDGE))
            self.tree.edges[:edges] = tree.edges[:edges]
        answer(self.tree, logits, values)
        return True


def run_together(searches: Sequence[Asking[Result]], network: Evaluator) -> list[Result]:
    """Their questions go to the network as one batch."""
    results: dict[int, Result] = {}
    replies: dict[int, Any] = dict.fromkeys(range(len(searches)))
    while replies:
        questions = {}
        for index, reply in replies.items():
            try:
                questions[index] = searches[index].send(reply)
            except StopIteration as end:
                results[index] = end.value
        replies, start = {}, 0
        if questions:
            seen, masks, memory = map(np.concatenate, zip(*questions.values(), strict=True))
            given = (seen, masks, memory) if network.memory_size else (seen, masks)
            answers = [*(np.ascontiguousarray(part, np.float32) for part in network.evaluate(*given)), memory]
        for index, (own, *_) in questions.items():
            replies[index], start = [part[start : start + len(own)] for part in answers], start + len(own)
    return [results[index] for index in range(len(searches))]
