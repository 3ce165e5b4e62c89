"""PettingZoo's Parallel interface: every agent acts in every step, and those with nothing to decide pass."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from snackzoo.envs.adapters.common import GAME_OVER
from snackzoo.envs.adapters.seated import Observation, SeatedEnv
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import IllegalActionError, InputError

Observations = dict[str, Observation]
Flags = dict[str, bool]
Infos = dict[str, dict[str, Any]]


class TableParallelEnv(SeatedEnv, ParallelEnv):  # type: ignore[misc]
    """Make one with `snackzoo.make_parallel`."""

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._deal(seed, options)
        return self._observe_all(), {agent: {"illegal_action": False} for agent in self.agents}

    def _seat_agents(self) -> None:
        self.agents = [] if self.table.done else self.possible_agents.copy()

    def step(self, actions: Mapping[str, Any]) -> tuple[Observations, dict[str, float], Flags, Flags, Infos]:
        """An agent with nothing to decide may be left out. One refused action leaves the table as it was."""
        table, everyone = self.table, self.possible_agents
        if table.done:
            raise InputError(GAME_OVER)
        replaced = self._play_together(self._by_seat(actions))
        self._seat_agents()
        self._show()
        return (
            self._observe_all(),
            self._collect_rewards(),
            dict.fromkeys(everyone, table.done),
            dict.fromkeys(everyone, False),
            {agent: {"illegal_action": replaced.get(seat, False)} for seat, agent in enumerate(everyone)},
        )

    def _by_seat(self, actions: object) -> dict[int, Any]:
        if not isinstance(actions, Mapping):
            raise IllegalActionError(f"expected a dict from agent to action, not {shown(actions)}")
        by_seat = {self._seat_of(agent): action for agent, action in actions.items()}
        if missing := [self.possible_agents[seat] for seat in self.table.acting_seats if seat not in by_seat]:
            raise IllegalActionError(f"no action was given for {', '.join(missing)}, who must decide")
        return by_seat

    def _play_together(self, actions: dict[int, Any]) -> dict[int, bool]:
        """Returns, by seat, whether its action was replaced."""
        table, replacements = self.table, self._replacements
        acting, draft = table.acting_seats, table.clone()
        # Waiting seats first: after another seat's move, it may be their turn.
        order = sorted(actions, key=lambda seat: (seat in acting, seat))
        try:
            replaced = {seat: self._play(draft, actions[seat], seat) for seat in order}
        except IllegalActionError:
            self._replacements = replacements
            raise
        table.memory[:] = draft.memory
        return replaced

    def _observe_all(self) -> Observations:
        return {agent: self.observe(agent) for agent in self.possible_agents}


def make_parallel(
    game: str,
    num_players: int = 4,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    **options: Any,
) -> TableParallelEnv:
    """A PettingZoo Parallel environment. Further keywords are the game's rule options."""
    return TableParallelEnv(make_setup(game, num_players, options), reward, illegal_action, render_mode)
