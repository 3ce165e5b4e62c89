"""Measure snackzoo beside PettingZoo, OpenSpiel and Pgx. A full run takes about a quarter of an hour."""

import argparse
import os
import random
import sys
from pathlib import Path

# Before the maths libraries load: their idle threads would count as CPU time.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", NUMBA_BOUNDSCHECK="0")

import snackzoo
from benchmarks import peers
from benchmarks.report import Report
from benchmarks.sections import LONG_SECTIONS, SECTIONS
from benchmarks.timing import Effort

FULL, QUICK = Effort(rounds=7, seconds=0.15), Effort(rounds=3, seconds=0.05)


def main() -> None:
    known = SECTIONS | LONG_SECTIONS
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=known, help="run these sections alone")
    parser.add_argument("--games", nargs="+", choices=snackzoo.games(), help="measure these games alone")
    parser.add_argument("--quick", action="store_true", help="fewer and shorter samples")
    parser.add_argument("--publish", action="store_true", help="write docs/speed.md and its chart")
    given = parser.parse_args()
    if given.publish and (given.only or given.games or given.quick):
        parser.error("--publish takes a full run: leave out --only, --games and --quick")
    if SECTIONS.keys() & set(given.only or SECTIONS) and (missing := peers.missing()):
        parser.error(f"cannot import {', '.join(missing)}: pip install -e '.[bench,train]'")

    random.seed(0)
    report = Report(" ".join([parser.prog, *sys.argv[1:]]), given.games or snackzoo.games())
    for name in given.only or SECTIONS:
        known[name](report, report.games, QUICK if given.quick else FULL)
    print(report.to_markdown())
    if given.publish:
        report.publish(Path(__file__).parents[1] / "docs")


if __name__ == "__main__":
    main()
