"""Recorded games pin each version's deals, rules, observations and masks.

A deliberate change to any of those needs a new `version`. `python tests/test_playthroughs.py` then records
the versions that have no file yet.
"""

import json
import zlib
from pathlib import Path

import pytest
from suite.cases import BUILT_IN, CASES, random_game

import snackzoo
from snackzoo.envs.registry import get_game

FOLDER = Path(__file__).parent / "fixtures" / "playthroughs"


def path_of(game):
    return FOLDER / f"{game}_v{get_game(game).version}.jsonl"


def fingerprint(table):
    """Four hex digits for all that the seats are shown."""
    checksum = zlib.crc32(repr((table.acting_seats, table.scores())).encode())
    for seat in range(table.num_players):
        observation, mask = table.observe_with_mask(seat)
        checksum = zlib.crc32(observation.astype("<f4").tobytes() + mask.tobytes(), checksum)
    return f"{checksum & 0xFFFF:04x}"


def record(case, seed):
    moves, end = random_game(case, seed)
    return {
        "num_players": case.players,
        "seed": seed,
        "scores": end.scores(),
        "winners": end.winners(),
        "options": end.options,
        "moves": " ".join(f"{fingerprint(table)}:{action}" for table, _, action in moves),
    }


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_recorded_games_replay_exactly(game):
    playthroughs = [json.loads(line) for line in path_of(game).read_text().splitlines()]
    assert playthroughs
    for line, played in enumerate(playthroughs, 1):
        table = snackzoo.new_table(game, played["num_players"], played["seed"], **played["options"])
        for number, move in enumerate(played["moves"].split()):
            expected, action = move.split(":")
            assert fingerprint(table) == expected, f"line {line} differs at move {number}:\n{table.to_text()}"
            table.step(int(action))
        assert (table.done, table.scores(), table.winners()) == (True, played["scores"], played["winners"])


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in BUILT_IN:
        if not path_of(name).exists():
            cases = [case for case in CASES if case.game == name]
            lines = [json.dumps(record(case, seed)) + "\n" for seed, case in enumerate(cases)]
            path_of(name).write_text("".join(lines))
            print(f"recorded {path_of(name)}")
