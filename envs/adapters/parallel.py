"""PettingZoo's Parallel interface: every agent acts in every step, and those with nothing to decide pass.

Where seats choose at once, the turn lasts as many steps as any choice could take, so that its length gives no
choice away. Until then each seat is shown its own copy of the table, on which it alone has moved.
"""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from snackzoo.envs.adapters.common import GAME_OVER
from snackzoo.envs.adapters.seated import Observation, SeatedEnv
from snackzoo.envs.engine.table import Table
from snackzoo.envs.registry import make_setup
from snackzoo.support.checks import shown
from snackzoo.support.errors import IllegalActionError, InputError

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
        self._cycles = self._steps_left = 0
        self._own: list[Table] = []
        self._held: list[tuple[int, int]] = []

    def _table_of(self, seat: int) -> Table:
        return self._own[seat] if self._table and self._steps_left else self.table

    def observe(self, agent: str) -> Observation:
        seat = self._seat_of(agent)
        observation, mask = self._table_of(seat).observe_with_mask(seat)
        return {"observation": observation, "action_mask": mask}

    def step(self, actions: Mapping[str, Any]) -> tuple[Observations, dict[str, float], Flags, Flags, Infos]:
        """An agent with nothing to decide may be left out. One refused action leaves the table as it was."""
        table, everyone = self.table, self.possible_agents
        if table.done or not self.agents:
            raise InputError(GAME_OVER)
        if not isinstance(actions, Mapping):
            raise IllegalActionError(f"expected a dict from agent to action, not {shown(actions)}")
        replaced = self._play_together({self._seat_of(agent): action for agent, action in actions.items()})
        self._cycles += 1
        truncated = self._cycles >= self._max_cycles and not table.done
        self.agents = [] if table.done or truncated else everyone.copy()
        self._show()
        return (
            self._observe_all(),
            self._collect_rewards(),
            dict.fromkeys(everyone, table.done),
            dict.fromkeys(everyone, truncated),
            {agent: {"illegal_action": seat in replaced} for seat, agent in enumerate(everyone)},
        )

    def _play_together(self, actions: dict[int, Any]) -> set[int]:
        """Returns the seats whose action was replaced."""
        table, replacements = self.table, self._replacements
        own = [self._table_of(seat).clone() for seat in range(table.num_players)]
        acting = _still_choosing(own)
        if missing := [self.possible_agents[seat] for seat in acting if seat not in actions]:
            raise IllegalActionError(f"no action was given for {', '.join(missing)}, who must decide")
        try:
            played = {seat: self._play(own[seat], actions[seat], seat) for seat in sorted(actions)}
        except IllegalActionError:
            self._replacements = replacements
            raise
        self._own, self._steps_left = own, (self._steps_left or _turn_length(table)) - 1
        moves = self._held + [(played[seat], seat) for seat in acting]
        # The move that would reveal them all waits for the turn's last step.
        self._held = [moves.pop()] if self._steps_left and not _still_choosing(own) else []
        for move in moves:
            table.step(*move)
        return {seat for seat in played if played[seat] != actions[seat]}

    def _observe_all(self) -> Observations:
        return {agent: self.observe(agent) for agent in self.possible_agents}


def _still_choosing(own: list[Table]) -> list[int]:
    return [seat for seat, table in enumerate(own) if seat in table.acting_seats]


def _turn_length(table: Table) -> int:
    if len(table.acting_seats) == 1:
        return 1
    steps = table.setup.game.secret_steps(table.state)
    return steps or max(_longest_choice(table, seat) for seat in table.acting_seats)


def _longest_choice(table: Table, seat: int) -> int:
    longest = 0
    for action in table.legal_actions(seat) if seat in table.acting_seats else ():
        after = table.clone()
        after.step(action, seat)
        longest = max(longest, 1 + _longest_choice(after, seat))
    return longest


def make_parallel(
    game: str,
    num_players: int | None = None,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    max_cycles: int | None = None,
    **options: Any,
) -> TableParallelEnv:
    """A PettingZoo Parallel environment. Further keywords are the game's rule options."""
    return TableParallelEnv(
        make_setup(game, num_players, options), reward, illegal_action, render_mode, max_cycles
    )
