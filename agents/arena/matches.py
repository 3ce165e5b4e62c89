"""`evaluate` and `tournament`: plan the games, hand them to workers, and gather what comes back."""

import itertools
import math
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Any

from snackzoo.agents.arena.entries import Entries, games_per_chunk, list_entries, load_entries
from snackzoo.agents.arena.play import AgentFailedError, play_chunk
from snackzoo.agents.arena.record_folder import RecordFolder
from snackzoo.agents.arena.result import Result
from snackzoo.agents.arena.schedule import Played, Schedule, deals_per_block
from snackzoo.agents.arena.storage import TRANSCRIPTS, Storage, game_begun
from snackzoo.agents.arena.transcripts import Transcripts
from snackzoo.agents.base import Agent
from snackzoo.agents.text import TextAgent
from snackzoo.agents.workers import check_workers, run_tasks
from snackzoo.envs.engine.setup import Setup
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.support.checks import check_seed, flag, whole_number
from snackzoo.support.errors import InputError
from snackzoo.support.files import PathLike
from snackzoo.support.progress import progress_bar

MAX_GAMES = 10_000_000


def evaluate(
    game: str,
    agents: Entries,
    games: int = 1000,
    seed: int | None = 0,
    *,
    out: PathLike | None = None,
    resume: bool = False,
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
    records: PathLike | None = None,
    **options: Any,
) -> Result:
    """Seat the agents at one table, in a new order for each deal, and play it in every rotation of the seats.

    `agents` lists what `make_agent` takes, or maps names to it. `games` is rounded up to whole deals.
    `records` is a folder that gets a replayable record of each game. `out` and `resume` are a tournament's.
    """
    listed, game = list_entries(agents), _version(game, out, resume)
    rules = get_game(game)
    players = whole_number(
        len(listed),
        f"the number of agents (one a seat) for {rules.name}",
        rules.min_players,
        rules.max_players,
    )
    if options.pop("num_players", players) != players:
        raise InputError(f"num_players must be {players}, the number of agents, or be left out")
    check_workers(workers, ray)
    schedule, loaded = _plan(make_setup(game, players, options), listed, games, seed, mixed=False)
    return _stored_run(schedule, loaded, workers, ray, progress, records, out, resume)


def tournament(
    game: str,
    agents: Entries,
    games: int = 1000,
    seed: int | None = 0,
    *,
    num_players: int | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    workers: int = 1,
    ray: str | None = None,
    progress: bool = False,
    records: PathLike | None = None,
    **options: Any,
) -> Result:
    """Play any number of agents against each other, at tables that are drawn anew for each deal.

    `games` is the total, rounded up so that all agents play equally often. The folder `out` gets the results
    as they come; with `resume`, the same call goes on from what it holds.
    """
    listed, game = list_entries(agents), _version(game, out, resume)
    check_workers(workers, ray)
    schedule, loaded = _plan(make_setup(game, num_players, options), listed, games, seed, mixed=True)
    return _stored_run(schedule, loaded, workers, ray, progress, records, out, resume)


def _version(game: str, out: PathLike | None, resume: bool) -> str:
    if flag(resume, "resume") and out is None:
        raise InputError("resume needs out, the folder of the games to go on with")
    return game_begun(out, game) if resume and out else game


def _plan(
    setup: Setup, listed: Sequence[tuple[str | None, Any]], games: int, seed: int | None, mixed: bool
) -> tuple[Schedule, list[Agent]]:
    games, seed = whole_number(games, "games", 1, MAX_GAMES), check_seed(seed)
    names, agents = load_entries(listed, setup)
    block = deals_per_block(len(agents), setup.num_players)
    deals = math.ceil(games / (block * setup.num_players)) * block
    deals_per_chunk = max(1, games_per_chunk(agents, games) // setup.num_players)
    return Schedule(setup, tuple(names), seed, deals, deals_per_chunk, mixed), agents


def _stored_run(
    schedule: Schedule,
    agents: Sequence[Agent],
    workers: int,
    ray: str | None,
    progress: bool,
    records: PathLike | None,
    out: PathLike | None,
    resume: bool,
) -> Result:
    if ray and (records or out) and any(isinstance(agent, TextAgent) for agent in agents):
        raise InputError("a text agent's answers are saved as they come, which Ray cannot do: use workers")
    folder = RecordFolder.of(records, schedule)
    if out is None:
        return _run(schedule, agents, workers, ray, progress, folder, None)
    with Storage(out, schedule, agents).opened(resume, folder) as storage:
        return _run(storage.schedule, agents, workers, ray, progress, folder, storage)


def _run(
    schedule: Schedule,
    agents: Sequence[Agent],
    workers: int,
    ray: str | None,
    progress: bool,
    records: RecordFolder | None,
    storage: Storage | None,
) -> Result:
    played: dict[int, Played] = dict(storage.played) if storage else {}
    if records and not storage:
        records.check_own(schedule, None)
    todo = [chunk for chunk in range(schedule.chunks) if chunk not in played]
    done = sum(len(chunk.scores) for chunk in played.values())
    folder = storage.path / TRANSCRIPTS if storage else records.path if records else None
    kept = Transcripts(folder.absolute()) if folder else None
    answers = itertools.count(1)

    def show_answer() -> None:
        update(done, f"{done:,} of {schedule.games:,} games, {next(answers):,} answers")

    play = partial(
        play_chunk,
        schedule,
        agents,
        bool(records),
        transcripts=kept,
        on_answer=None if ray or workers > 1 else show_answer,
    )
    _ = schedule.setup.rules  # Compile once here, not in every worker and not behind the progress bar.
    try:
        with (
            progress_bar("Playing", schedule.games, flag(progress, "progress")) as update,
            closing(run_tasks(play, todo, workers, ray, schedule.setup.game)) as work,
        ):
            update(done, f"{done:,} of {schedule.games:,} games")
            for index, (outcome, game_records) in work:
                chunk = todo[index]
                if records:  # First, so that no game counts as finished without its record.
                    numbers = schedule.game_numbers(schedule.deals_in(chunk)).tolist()
                    records.save(numbers, game_records)
                    if storage and kept and outcome.usage is not None:
                        kept.copy(numbers, Transcripts(records.path))
                if storage:
                    storage.add(chunk, outcome)
                played[chunk] = outcome
                done += len(outcome.scores)
                update(done, f"{done:,} of {schedule.games:,} games")
    except AgentFailedError as error:
        error.finished = Result(schedule, played) if played else None
        if keeper := storage or records:
            paths = (keeper.path / f"failed-game{f'-{n}' * (n > 1)}.json" for n in itertools.count(1))
            path = next(path for path in paths if not path.exists())
            error.record.save(path)
            error.args = (f"{error}\nThe game up to that move is in {path}.",)
        if storage:
            storage.note_failure(error)
        raise
    result = Result(schedule, played)
    if storage:
        storage.write_reports(result)
    return result
