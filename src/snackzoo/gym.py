"""Gymnasium environments with their opponents given by name. The adapters themselves know no agents."""

from typing import Any

from snackzoo.agents.opponents import make_opponents
from snackzoo.envs.adapters.common import metadata
from snackzoo.envs.adapters.gym_single import TableEnv
from snackzoo.envs.adapters.gym_vector import TableVectorEnv
from snackzoo.envs.registry import make_setup


def make_gym(
    game: str,
    opponents: Any = "heuristic",
    num_players: int | None = None,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    **options: Any,
) -> TableEnv:
    """One learner, at a random seat each game. `opponents` is what `make_agent` takes, or a list of such."""
    setup = make_setup(game, num_players, options)
    return TableEnv(setup, make_opponents(setup, opponents), reward, illegal_action, render_mode)


def make_gym_vector(
    game: str,
    num_envs: int = 1,
    opponents: Any = "heuristic",
    num_players: int | None = None,
    reward: str = "win",
    illegal_action: str = "raise",
    render_mode: str | None = None,
    max_episode_steps: int | None = None,
    **options: Any,
) -> TableVectorEnv:
    """Many of `make_gym`'s environments as one. `gymnasium.make_vec` calls this."""
    setup = make_setup(game, num_players, options)
    seated = make_opponents(setup, opponents)
    return TableVectorEnv(setup, num_envs, seated, reward, illegal_action, render_mode, max_episode_steps)


# `gymnasium.make` reads the render modes from the entry point.
make_gym.metadata = metadata()  # type: ignore[attr-defined]
