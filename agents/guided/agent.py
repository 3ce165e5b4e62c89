"""The agent that adds search to a network."""

from typing import Any

import numpy as np

from snackzoo.agents.base import Decisions
from snackzoo.agents.evaluator import Evaluator, Floats, sample_actions
from snackzoo.agents.guided.forest import Growth, run_together
from snackzoo.agents.guided.root import Race, race
from snackzoo.agents.guided.settings import GuidedSettings
from snackzoo.agents.registry import make_agent
from snackzoo.agents.search.agent import MAX_SIMULATIONS, Advice, seed_at
from snackzoo.agents.search.settings import described, settings_for
from snackzoo.agents.trained import EvaluatorAgent, NetworkAgent
from snackzoo.envs.engine.log import NO_PAST
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.support.checks import whole_number
from snackzoo.support.errors import InputError

DEFAULT_EVALUATIONS = 5_000
_EVALUATIONS_AT_ONCE = 2**14  # of all the searches that run together: more would not stay in the cache


class GuidedAgent(NetworkAgent):
    """Keywords replace the game's tuned settings: `GuidedAgent(2000, network="runs/spy", depth=3)`."""

    def __init__(
        self,
        evaluations: int = DEFAULT_EVALUATIONS,
        seed: int | None = None,
        network: Any = "pretrained",
        **settings: Any,
    ) -> None:
        self.evaluations = whole_number(evaluations, "the number of evaluations", 1, MAX_SIMULATIONS)
        given = make_agent(network, seed=0)
        if not isinstance(given, NetworkAgent) and hasattr(own := getattr(given, "player", None), "evaluate"):
            given = EvaluatorAgent(own, given.name, 0)  # it can be called or act as well
        if not isinstance(given, NetworkAgent) or isinstance(given, GuidedAgent):
            raise InputError(
                f"guided needs a network, and {given.name} is not one. Allowed: pretrained, a run's folder, "
                "a policy file, an SB3 model, an object with evaluate(observations, masks)"
            )
        self.network = given
        self._changes = settings_for({}, settings, GuidedSettings).model_dump(include=set(settings))
        suffix = "" if self.network.name == "pretrained" else f":{self.network.name}"
        super().__init__(f"guided:{self.evaluations}{suffix}{described(settings)}", seed)

    @property
    def simulations(self) -> int:
        """What a move costs, by the name that every search has for it."""
        return self.evaluations

    def evaluator(self, setup: Setup) -> Evaluator:
        return self.network.evaluator(setup)

    def advise(self, table: Table) -> Advice:
        """Search for `table.seat`. The answer depends only on the seed and on what that seat knows."""
        decisions = self._decision(table)
        logits, value, memory = self._consult(decisions)
        found, masks = self._races(decisions, [0], logits, value, memory)[0], decisions.action_mask
        action = sample_actions(found.ratings[None], masks, decisions.seeds, self._temperature(table.setup))[
            0
        ]
        order = sorted(
            table.legal_actions(), key=lambda a: (-found.ratings[a], -found.visits[a], -logits[0, a])
        )
        if len(order) == 1:
            found.values[order] = value.clip(0, 1)
        columns = ({a: column[a].item() for a in order} for column in found[1:])
        return Advice(int(action[0]), {a: table.action_name(a) for a in order}, *columns)

    def _own_temperature(self, setup: Setup) -> float:
        return self.network._temperature(setup)

    def _decision(self, table: Table) -> Decisions:
        decisions = super()._decision(table)
        decisions.seeds[0] = seed_at(table, self.seed)
        return decisions

    def _evaluate(self, decisions: Decisions) -> tuple[Floats, Floats]:
        """The network's logits and values, improved wherever there is a choice."""
        logits, values, memory = self._consult(decisions)
        choices = np.flatnonzero(decisions.action_mask.sum(axis=1) > 1).tolist()
        together = max(1, _EVALUATIONS_AT_ONCE // self.evaluations)
        for start in range(0, len(choices), together):
            rows = choices[start : start + together]
            for row, found in zip(rows, self._races(decisions, rows, logits, values, memory), strict=True):
                logits[row], best = found.ratings, found.ratings.argmax()
                values[row] = found.values[best] if found.visits[best] else values[row]
        return logits, values

    def _races(
        self, decisions: Decisions, rows: list[int], logits: Floats, values: Floats, memory: Floats
    ) -> list[Race]:
        network = self.evaluator(decisions.setup)
        if not np.isfinite(values).all():
            raise InputError(f"guided needs a value, and {self.network.name!r} gives no share of the win")
        setup = decisions.setup.with_history(network.history)
        settings, races = settings_for(setup.game.guided_settings, self._changes, GuidedSettings), []
        for row in rows:
            seat, state = int(decisions.seat[row]), decisions.states[decisions.rows[row]]
            past = decisions.table(row).past(seat) if setup.history or setup.game.retrace else NO_PAST
            evaluations = self.evaluations if decisions.action_mask[row].sum() > 1 else 1
            growth, seed = Growth(setup, settings, evaluations, memory[row]), int(decisions.seeds[row])
            races.append(race(growth, state, seat, past.events, logits[row].astype(np.float32), seed))
        return run_together(races, network)
