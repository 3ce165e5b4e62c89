"""What agents played, as a Minari dataset: an episode for each seat of each game."""

import os
import re
import shutil
import sys
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from snackzoo.agents.arena.entries import Entries, games_per_chunk, list_entries, load_entries
from snackzoo.agents.arena.matches import MAX_GAMES
from snackzoo.agents.arena.play import play_chunk
from snackzoo.agents.arena.record_folder import writable_folder
from snackzoo.agents.arena.schedule import SEED_BITS, Numbers, Played, Schedule
from snackzoo.agents.arena.transcripts import Transcripts
from snackzoo.agents.text.agent import USAGE
from snackzoo.agents.workers import check_workers, run_tasks
from snackzoo.envs.adapters.common import vector_space
from snackzoo.envs.engine.outcome import Reward, reward_kind
from snackzoo.envs.engine.rng import derive_seed
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.engine.table import Table
from snackzoo.envs.records import GameRecord
from snackzoo.envs.registry import make_setup
from snackzoo.support.checks import check_seed, flag, whole_number
from snackzoo.support.errors import InputError, require_extra
from snackzoo.support.files import PathLike
from snackzoo.support.progress import progress_bar

FORMAT_VERSION = 1
MOST_GAMES_PER_CHUNK = 128
_STREAM = int.from_bytes(b"dataset")


class _OneGameADeal(Schedule):
    """Equal agents would play a deal's rotations alike, so here there are none."""

    @property
    def games(self) -> int:
        return self.deals

    def game_numbers(self, deals: Numbers) -> Numbers:
        return deals

    def seeds(self, deals: Numbers) -> NDArray[np.uint64]:
        """In a row, so that none comes twice, from a start that the arena and training do not use."""
        first = derive_seed(self.seed, _STREAM) % 2**SEED_BITS
        return np.asarray((first + deals) % 2**SEED_BITS, np.uint64)

    def seating(self, deals: Numbers) -> NDArray[np.int8]:
        return self.lineups(deals)


def dataset(
    game: str,
    agents: Entries,
    games: int = 1000,
    seed: int | None = 0,
    *,
    out: PathLike,
    num_players: int | None = None,
    reward: str = "win",
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
    **options: Any,
) -> Any:
    """Play `games` games, write them to the new folder `out`, and return the `MinariDataset`.

    List an agent for each seat, or one for all of them. With `num_players`, any number share the seats.
    """
    require_extra("data", "a dataset", "minari", "h5py")
    import minari

    listed, folder = list_entries(agents, fewest=1), writable_folder(out, "out").resolve()
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{out} already exists and is never overwritten: choose another folder")
    setup = make_setup(game, len(listed) if num_players is None and len(listed) > 1 else num_players, options)
    games, reward = whole_number(games, "games", 1, MAX_GAMES), Reward(reward_kind(reward)).name.lower()
    name = _dataset_id(folder)
    check_workers(workers, ray)
    names, players = load_entries(listed, setup)
    size = max(1, min(games_per_chunk(players, games), MOST_GAMES_PER_CHUNK))
    schedule = _OneGameADeal(setup, tuple(names), check_seed(seed), games, size, mixed=True)
    _ = setup.rules  # Compile once here, not in every worker and not behind the progress bar.
    # Minari's tools expect a version at the end of a dataset's name.
    draft = folder.with_name(f"{folder.name}-unfinished-{uuid.uuid4().hex[:6]}-v0")
    writer, kept = _Writer(draft, schedule, reward), None if ray else Transcripts(draft / "transcripts")
    play = partial(play_chunk, schedule, players, True, transcripts=kept)
    work = run_tasks(play, range(schedule.chunks), workers, ray, setup.game)
    try:
        with progress_bar("Playing", games, flag(progress, "progress")) as update, closing(work):
            writer.begin(name)
            early: dict[int, tuple[Played, list[GameRecord]]] = {}
            for chunk, result in work:
                early[chunk] = result
                while writer.games < games and writer.games // size in early:
                    writer.add(*early.pop(writer.games // size))
                update(writer.games, f"{writer.games:,} of {games:,} games")
    except BaseException:
        if writer.games or (draft / "transcripts").exists():
            print(f"snackzoo: what there is so far, {writer.games:,} games, is in {draft}", file=sys.stderr)
        else:
            shutil.rmtree(draft, ignore_errors=True)
        raise
    folder.mkdir(exist_ok=True)
    for part in draft.iterdir():
        shutil.move(part, folder)
    draft.rmdir()
    return minari.MinariDataset(folder / "data")


def _dataset_id(folder: Path) -> str:
    """In Minari's own folder, a dataset must be called by its path."""
    root = Path(os.environ.get("MINARI_DATASETS_PATH", "~/.minari/datasets")).expanduser().resolve()
    versioned = re.search(r".-v\d+$", folder.name)
    if root not in folder.parents:
        return re.sub(r"[^\w-]", "_", folder.name) + "-v0" * (not versioned)
    if not re.fullmatch(r"([\w-]{2,}/)*[\w-]+-v\d+", name := folder.relative_to(root).as_posix()):
        raise InputError(f"in Minari's folder, a dataset needs a name like spy-v0, not {name}")
    return name


class _Writer:
    """Minari's HDF5 layout. Its own writer does not compress, and observations are mostly zeros."""

    def __init__(self, folder: Path, schedule: Schedule, reward: str) -> None:
        self.folder, self._schedule, self._reward = folder, schedule, reward
        self.games = self._steps = 0

    def begin(self, name: str) -> None:
        import minari
        from minari.dataset.minari_storage import MinariStorage

        schedule, setup = self._schedule, self._schedule.setup
        spec = gymnasium.spec(f"snackzoo/{setup.game.name}-v{setup.game.version}")
        rules = {"num_players": setup.num_players, "reward": self._reward, "history": setup.history}
        spec = replace(spec, kwargs={**spec.kwargs, **rules, **setup.options})
        self.folder.mkdir(parents=True)
        spaces = vector_space(setup), gymnasium.spaces.Discrete(setup.num_actions)
        self._storage = MinariStorage.new(self.folder / "data", *spaces, spec, "hdf5")
        own = {**setup.describe(), **rules, "seed": schedule.seed, "agents": list(schedule.names)}
        self._storage.update_metadata(
            {
                "dataset_id": name,
                "minari_version": minari.__version__,
                "algorithm_name": ", ".join(schedule.names),
                "snackzoo": {"format_version": FORMAT_VERSION, **own},
            }
        )

    def add(self, played: Played, records: Sequence[GameRecord]) -> None:
        """The next games. They count once they are all in the file."""
        import h5py

        setup, names, steps = self._schedule.setup, self._schedule.names, self._steps
        with h5py.File(self.folder / "data" / "main_data.hdf5", "a", libver="v110") as file:
            for row, record in enumerate(records):
                game = self.games + row
                for seat, episode in enumerate(_episodes(setup, record, self._reward)):
                    length, name = len(episode["actions"]), record.names[seat]
                    number, steps = game * setup.num_players + seat, steps + length
                    for key, value in {"game_id": game, "seat": seat, "agent": names.index(name)}.items():
                        episode[f"infos/{key}"] = np.full(length + 1, value, np.int32)
                    group = file.create_group(f"episode_{number}")
                    for key, values in episode.items():
                        group.create_dataset(key, data=values, **_packing(values))
                    group.attrs.update(id=number, total_steps=length, seed=record.seed)
                    group.attrs.update(game_id=game, seat=seat, agent=name)
                    if played.usage is not None:
                        group.attrs.update(zip(USAGE, played.usage[row, seat], strict=True))
        games = self.games + len(records)
        totals = {"total_episodes": games * setup.num_players, "total_steps": steps}
        self._storage.update_metadata({**totals, "dataset_size": self._storage.get_size()})
        self.games, self._steps = games, steps


def _packing(values: NDArray[Any]) -> Mapping[str, Any]:
    return {"compression": "gzip", "compression_opts": 1, "chunks": values.shape} if values.ndim > 1 else {}


def _episodes(setup: Setup, record: GameRecord, reward: str) -> Iterator[dict[str, NDArray[Any]]]:
    """For each seat: what it saw at each of its decisions, and at the end."""
    table, seats = Table.deal(setup, record.seed), range(setup.num_players)
    steps: list[list[tuple[Any, ...]]] = [[] for _ in seats]
    for action in record.actions:
        seat = table.seat
        steps[seat].append((*table.observe_with_mask(seat), action, table.rewards(reward)[seat]))
        table.step(action)
    for seat, earned in zip(seats, table.rewards(reward), strict=True):
        observations, masks, actions, so_far = zip(
            *steps[seat], (*table.observe_with_mask(seat), 0, earned), strict=True
        )
        count = len(steps[seat])
        yield {
            "observations": np.array(observations),
            "actions": np.array(actions[:-1], np.int64),
            "rewards": np.diff([0.0, *so_far[1:]]),  # what came before its first move goes to that move
            "terminations": np.arange(count) == count - 1,
            "truncations": np.zeros(count, np.bool_),
            "infos/action_mask": np.array(masks),
        }
