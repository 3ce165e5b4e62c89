"""Training a shipped network again from nothing, by the record that its file keeps."""

from pathlib import Path
from typing import Any

from snackzoo.agents.pretrained import pretrained_policy
from snackzoo.envs.registry import make_setup
from snackzoo.support.checks import shown
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.models import validate
from snackzoo.training.folder import RunFolder
from snackzoo.training.settings import Settings, without_dropped
from snackzoo.training.trainer import train


def rebuild(
    game: str,
    out: PathLike,
    *,
    num_players: int | None = None,
    share: float = 1,
    resume: bool = False,
    **training: Any,
) -> Path:
    """Repeat each run behind a shipped network, for `share` of its steps. Returns the last run's folder.

    `training` takes the `device`, `threads` and `progress` of `train`.
    """
    if isinstance(share, bool) or not isinstance(share, int | float) or not 0 < share <= 1000:
        raise InputError(f"share must be a number above 0 and at most 1,000, not {shown(share)}")
    records = pretrained_policy(make_setup(game, num_players, {})).description.training
    folders = [RunFolder(Path(out) / f"stage{stage + 1}") for stage in range(len(records))]
    steps = [max(1, round(record["steps"] * share)) for record in records]
    if not folders[0].checkpoint.exists():
        if resume and not folders[0].path.exists():
            raise InputError(f"{out} holds no rebuild to resume; leave out --resume to start one")
        (folders[0] if resume else RunFolder(out)).check_free()
    elif not resume:
        folders[0].check_free()
    elif (begun := folders[0].read()[0].budget.steps or 0) != steps[0]:
        raise InputError(f"{out} began with --share {begun / records[0]['steps']:.9g}: give that again")
    earlier = None
    for folder, record, total in zip(folders, records, steps, strict=True):
        # Whole, so that a later preset changes nothing.
        settings = validate(Settings, without_dropped(record["settings"], "pretrained"), "pretrained")
        train(
            game,
            folder.path,
            steps=total,
            settings=settings.model_dump(),
            start_from=earlier,
            resume=folder.checkpoint.exists(),
            **{key: record[key] for key in ("num_players", "options", "seed")},
            **training,
        )
        earlier = folder.path
    return folder.path
