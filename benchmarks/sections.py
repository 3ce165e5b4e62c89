"""The parts of a run. Each measures one thing and adds it to the report."""

import itertools
import statistics
import time
import tracemalloc
from contextlib import ExitStack
from pathlib import Path

import snackzoo
from benchmarks import peers, workloads
from benchmarks.peers import BATCH, CONNECT_FOUR, SINGLE, Entrant
from benchmarks.release import RELEASE, ROOT, plain_source, released_source, served
from benchmarks.report import Report, Speed
from benchmarks.timing import Effort, median_rates, median_ratios, one_core
from snackzoo.envs.registry import make_setup
from snackzoo.support.progress import progress_bar

# Rules that cost more than a game's defaults, measured beside them.
HARDER_OPTIONS = {"sushi_go_party": [{"menu": "master_menu"}]}
THREADED_TABLES = (32_768, 100_000)
THREADED_ROUNDS = 10  # times the usual number, since each is a single step
SMALL, LARGE = 1_000, 100_000
LONG_RUN = 100_000_000
RELEASE_PAIRS = 3  # since a process keeps its luck with memory, good or bad
MB = 1e6
# By the module that has a stand-in: the code that emits LLVM, and the workload that it is there for.
BY_HAND = {
    "counts.py": ("`held_bits` in `counts.py`", "`ismcts`"),
    "lanes.py": ("`lanes.py`", "100,000 tables"),
    "memory.py": ("prefetching in `memory.py`", "100,000 tables"),
    "threads.py": ("`shares.py`", "two threads on 2,048 tables"),
}


@one_core()
def speed(report: Report, games: list[str], effort: Effort) -> None:
    others = [peers.connect_four(), *peers.open_spiel(), *peers.pgx()]
    ours, floors = [], {}
    for game in games:
        setup = make_setup(game, 4, {})
        for options in [{}, *HARDER_OPTIONS.get(game, [])]:
            name = ", ".join([setup.game.title, *options.values()])
            batch = workloads.batch_steps(workloads.fresh_batch(game, **options))
            loop = workloads.aec_loop(snackzoo.make(game, **options))
            ours.append(Entrant(name, BATCH, setup.observation_size, batch))
            ours.append(Entrant(name, SINGLE, setup.observation_size, loop))
            floors[name, "floor"] = workloads.output_floor(game)
        report.add(game, "a table's state, bytes", f"{setup.game.state_dtype.itemsize:,}")
        report.add(game, "actions", f"{setup.num_actions:,}")
    timings = {(entrant.name, entrant.interface): entrant.workload for entrant in ours + others}
    rates = median_rates("speed", {**timings, **floors}, effort)
    for entrant in ours + others:
        name, interface, observed, _ = entrant
        rate = rates[name, interface]
        floor = rates.get((name, "floor")) if interface == BATCH else None
        multiple = rate / rates[CONNECT_FOUR, SINGLE]
        share = None if floor is None else rate / floor
        report.speeds.append(Speed(name, interface, entrant in ours, observed, rate, multiple, share))


def search(report: Report, games: list[str], effort: Effort) -> None:
    timings = {game: workloads.search(game) for game in games}
    rates = median_rates("search", {**timings, CONNECT_FOUR: peers.connect_four().workload}, effort)
    for game in games:
        label = f"`ismcts:{workloads.SIMULATIONS}`, simulations a second"
        report.add(game, label, f"{rates[game]:,.0f} ({rates[game] / rates[CONNECT_FOUR]:.1f}×)")


def threads(report: Report, games: list[str], effort: Effort) -> None:
    single_steps = Effort(THREADED_ROUNDS * effort.rounds, seconds=1e-9)
    for game, size in itertools.product(games, THREADED_TABLES):
        timings = {}
        for count in (1, 2):
            timings["batch", count] = workloads.batch_steps(
                workloads.mixed_batch(game, size, count), time.perf_counter
            )
            timings["machine", count] = peers.hashing(count)
        rates = median_rates(f"threads, {game}, {size:,} tables", timings, single_steps)
        own, machine = (rates[kind, 2] / rates[kind, 1] for kind in ("batch", "machine"))
        label = f"two threads against one, {size:,} tables (and the machine's own gain)"
        report.add(game, label, f"{own:.2f} ({machine:.2f})")


def scaling(report: Report, games: list[str], effort: Effort) -> None:
    for game in games:
        timings, memory = {}, {}
        # One step first, so that loaded code is not counted as memory.
        workloads.batch_steps(workloads.mixed_batch(game, 1))()
        for size in (SMALL, LARGE):
            tracemalloc.start()
            timings[size] = workloads.batch_steps(workloads.mixed_batch(game, size))
            for _ in range(2):
                timings[size]()
            memory[size] = tracemalloc.get_traced_memory()[0]
            tracemalloc.stop()
        rates = median_rates(f"scaling, {game}", timings, effort)
        sizes = f"{SMALL:,} and {LARGE:,} tables"
        report.add(
            game, f"ns a decision, {sizes}", f"{1e9 / rates[SMALL]:,.0f} and {1e9 / rates[LARGE]:,.0f}"
        )
        report.add(game, f"MB of memory, {sizes}", f"{memory[SMALL] / MB:,.1f} and {memory[LARGE] / MB:,.0f}")


def endurance(report: Report, games: list[str], effort: Effort) -> None:
    import psutil

    step, done, resident = workloads.batch_steps(workloads.fresh_batch(games[0])), 0, []
    with progress_bar(f"endurance, {games[0]}", LONG_RUN, True) as update:
        for percent in range(1, 101):
            while done < LONG_RUN * percent // 100:
                done += step()[0]
            update(done)
            resident.append(psutil.Process().memory_info().rss)
    label = f"MB of growth, from decision {LONG_RUN // 100:,} to {LONG_RUN:,}"
    report.add(games[0], label, f"{(resident[-1] - resident[0]) / MB:.1f}")


def training(report: Report, games: list[str], effort: Effort) -> None:
    from benchmarks import processes

    with progress_bar(f"training, {games[0]}", 1, True) as update:
        rate, peak = processes.training(games[0], workloads.TRAINING_STEPS)
        update(1)
    unit = median_rates("connect four", {CONNECT_FOUR: peers.connect_four().workload}, effort)[CONNECT_FOUR]
    report.add(games[0], "`snackzoo train`, learner decisions a second", f"{rate:,.0f} ({rate / unit:.1f}×)")
    report.add(games[0], "`snackzoo train`, peak MB", f"{peak / MB:,.0f}")


def first_use(report: Report, games: list[str], effort: Effort) -> None:
    from benchmarks import processes

    with progress_bar("first use", len(games), True) as update:
        for done, game in enumerate(games, 1):
            cold, warm = processes.first_use(game)
            report.add(game, "seconds to a first step, compiling and cached", f"{cold:.1f} and {warm:.1f}")
            update(done)


def _ratios(game: str, effort: Effort, *entrants: tuple[Path, str]) -> list[float]:
    with ExitStack() as stack:
        timings = {entrant: stack.enter_context(served(*entrant, game)) for entrant in entrants}
        return median_ratios(f"{entrants[0][1]}, {game}", timings, effort)


@one_core()
def release(report: Report, games: list[str], effort: Effort) -> None:
    with released_source() as old:
        for game in games:
            batches = (old, "batch"), (ROOT, "batch"), (ROOT, "history")
            brief = Effort(4 * effort.rounds, effort.seconds / 10)
            found = zip(*[_ratios(game, brief, *batches) for _ in range(RELEASE_PAIRS)], strict=True)
            for label, each in zip(("a batch", "a batch with `history=16`"), found, strict=True):
                figure = f"{statistics.median(each):.2f} ({min(each):.2f} to {max(each):.2f})"
                report.add(game, f"{label}, against a batch of `{RELEASE}`", figure)
            for kind in ("one table", "`ismcts`", "arena", "arena with a function", "training"):
                rounds = 1 if kind == "training" else 2 * effort.rounds - 1
                (ratio,) = _ratios(game, Effort(rounds, effort.seconds), (old, kind), (ROOT, kind))
                report.add(game, f"{kind}, against `{RELEASE}`", f"{ratio:.2f}")


def by_hand(report: Report, games: list[str], effort: Effort) -> None:
    for module, (what, kind) in BY_HAND.items():
        with plain_source(module) as plain:
            for game in games:
                (ratio,) = _ratios(game, effort, (plain, kind), (ROOT, kind))
                report.add(game, f"{what}, against plain code: {kind}", f"{ratio:.2f}")


@one_core()
def strength(report: Report, games: list[str], effort: Effort) -> None:
    from benchmarks.strength import AIM, TARGET, own_time, stock_time

    for game in games:
        own = own_time(game)
        stock = stock_time(game, AIM * own.seconds)
        label = f"CPU-seconds to {TARGET:.0%} against three heuristics"
        report.add(game, f"{label}, `snackzoo train`", str(own))
        report.add(game, f"{label}, MaskablePPO", str(stock))
        ratio = f"{'' if stock.reached else 'over '}{stock.seconds / own.seconds:.1f}×"
        report.add(game, "MaskablePPO's time against ours", ratio if own.reached else "")


SECTIONS = {
    run.__name__: run
    for run in (speed, search, threads, scaling, endurance, training, first_use, release, by_hand)
}
LONG_SECTIONS = {"strength": strength}
"""These run only when they are named."""
