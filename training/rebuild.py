"""Training a shipped network again from nothing, by the record that its file keeps."""

from pathlib import Path
from typing import Any

from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.envs.registry import make_setup
from snackzoo.envs.support.checks import shown
from snackzoo.envs.support.errors import InputError
from snackzoo.envs.support.files import PathLike
from snackzoo.envs.support.models import validate
from snackzoo.training.folder import RunFolder
from snackzoo.training.settings import Settings, without_dropped
from snackzoo.training.trainer import train


def rebuild(
    game: str, out: PathLike, *, num_players: int = 4, share: float = 1, resume: bool = False, **training: Any
) -> Path:
    """Repeat each run behind a shipped network, for `share` of its steps. Returns the last run's folder.

    `training` takes the `device`, `threads` and `progress` of `train`.
    """
    if isinstance(share, bool) or not isinstance(share, int | float) or not 0 < share <= 1000:
        raise InputError(f"share must be a number above 0 and at most 1,000, not {shown(share)}")
    records = pretrained_policy(make_setup(game, num_players, {})).description.training
    if not resume:
        RunFolder(out).check_free()
    earlier = None
    for stage, record in enumerate(records, 1):
        folder = RunFolder(Path(out) / f"stage{stage}")
        # Whole, so that a later preset changes nothing.
        settings = validate(Settings, without_dropped(record["settings"], "pretrained"), "pretrained")
        train(
            game,
            folder.path,
            steps=max(1, round(record["steps"] * share)),
            settings=settings.model_dump(),
            start_from=earlier,
            resume=folder.checkpoint.exists(),
            **{key: record[key] for key in ("num_players", "options", "seed")},
            **training,
        )
        earlier = folder.path
    return folder.path
