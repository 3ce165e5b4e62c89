import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures.random_games import random_record

import snackzoo
from snackzoo import GameRecord, InputError
from snackzoo.envs.records import MAX_MOVES

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record_v1.json"
ENTRIES = json.loads(FIXTURE.read_text())


def load_changed(folder, **changes):
    path = folder / "changed.json"
    path.write_text(json.dumps(ENTRIES | changes))
    return GameRecord.load(path)


@pytest.mark.parametrize("game", snackzoo.games())
def test_a_saved_game_replays_exactly(game, tmp_path):
    record, table = random_record(game, seed=2**64 - 1, names=["Zoë", 'a "b"', "\ud800\n"])
    path = tmp_path / "mes parties é" / "game.json"
    record.save(path)
    assert GameRecord.load(path) == record
    assert GameRecord.load(path).replay() == table


LOOPS = {
    "each in turn": lambda table, dice: table.acting_seats,
    "backwards": lambda table, dice: table.acting_seats[::-1],
    "the last first": lambda table, dice: table.acting_seats[-1:],
    "with passes": lambda table, dice: sorted(range(3), key=lambda seat: seat in table.acting_seats),
    "shuffled": lambda table, dice: [dice.choice(table.acting_seats)],
}


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(("game", "options"), [("sushi_go", {}), ("sushi_go_party", {"menu": "big_banquet"})])
def test_moves_are_recorded_in_any_order_that_the_table_took(game, options, loop, tmp_path):
    for seed in range(10):
        table, dice, actions, seats = (
            snackzoo.new_table(game, 3, seed, **options),
            random.Random(seed),
            [],
            [],
        )
        while not table.done:
            for seat in LOOPS[loop](table, dice):
                actions.append(dice.choice(table.legal_actions(seat)))
                seats.append(seat)
                table.step(actions[-1], seat)
        given = {"seats": seats} if loop == "shuffled" else {}
        GameRecord.of(table.setup, seed, actions, **given).save(tmp_path / f"{seed}.json")
        assert GameRecord.load(tmp_path / f"{seed}.json").replay() == table


def test_moves_that_would_not_load_are_refused_at_once(tmp_path):
    record, table = random_record("sushi_go")
    with pytest.raises(InputError, match=r"cannot be played.*give `seats`"):
        GameRecord.of(table.setup, record.seed + 1, record.actions)
    with pytest.raises(InputError, match="seat 0 has yet to choose"):
        GameRecord.of(table.setup, record.seed, record.actions[1:2], seats=[1])
    with pytest.raises(InputError, match="cannot be played"):
        replace(record, seed=record.seed + 1).save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


def test_the_first_format_still_loads_and_is_what_save_writes(tmp_path):
    record = GameRecord.load(FIXTURE)
    assert record.replay().done
    assert record.replay().scores() == [40, 40]
    record.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == ENTRIES


def test_an_unfinished_game_gives_the_deal_and_a_table_for_each_move(tmp_path):
    tables = list(load_changed(tmp_path, actions=ENTRIES["actions"][:5]).tables())
    assert tables[0] == snackzoo.new_table("sushi_go", 2, ENTRIES["seed"], **ENTRIES["options"])
    assert len({table.memory.tobytes() for table in tables}) == 6
    assert not tables[-1].done


def test_numpy_numbers_are_saved_as_plain_ones(tmp_path):
    record, table = random_record("sushi_go")
    GameRecord.of(table.setup, np.uint64(record.seed), np.array(record.actions)).save(tmp_path / "game.json")
    assert GameRecord.load(tmp_path / "game.json") == record


def test_a_position_has_no_seed_to_record():
    table = snackzoo.position("sushi_go")
    with pytest.raises(InputError, match="without a seed"):
        GameRecord.of(table.setup, table.seed, [])


@pytest.mark.parametrize("bad", [-1, 9999, 10**30, "tempura", 1.0, True, None, [1], "pass"])
def test_the_first_bad_move_is_named(bad, tmp_path):
    actions = list(ENTRIES["actions"])
    actions[6] = actions[9] = snackzoo.new_table("sushi_go").action_id("pass") if bad == "pass" else bad
    with pytest.raises(InputError, match=r"changed\.json: move 7 of"):
        load_changed(tmp_path, actions=actions)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, r"format: should be 1 \(found 2"),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"version": 7}, "sushi_go has no version 7 here"),
        ({"num_players": 9, "names": []}, "from 2 to 5"),
        ({"options": {"jokers": True}}, "unknown option"),
        ({"seed": None}, "seed: should be a valid integer"),
        ({"seed": ENTRIES["seed"] + 1}, r"move \d+ of"),
        ({"actions": [*ENTRIES["actions"], 0]}, f"move {len(ENTRIES['actions']) + 1} of .* the game is over"),
        ({"actions": [0] * (MAX_MOVES + 1)}, "actions: .* at most 10000"),
        ({"names": ["one"]}, "1 names"),
        ({"names": ["x" * 501, ""]}, "at most 500 characters"),
        ({"moves": []}, "moves: unknown key"),
    ],
)
def test_a_mismatched_record_is_refused_with_the_cause(changes, message, tmp_path):
    with pytest.raises(InputError, match=message):
        load_changed(tmp_path, **changes)


def test_a_missing_key_is_named(tmp_path):
    (tmp_path / "short.json").write_text(json.dumps({key: ENTRIES[key] for key in ENTRIES if key != "seed"}))
    with pytest.raises(InputError, match="seed: this key is required"):
        GameRecord.load(tmp_path / "short.json")


def test_a_record_that_could_not_be_loaded_is_not_saved(tmp_path):
    with pytest.raises(InputError, match="names"):
        replace(GameRecord.load(FIXTURE), names=["alone"]).save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["ties", "dummy", "game", ""]), inner, max_size=2)
    ),
    max_leaves=6,
)


def loads_or_is_refused(path):
    try:
        record = GameRecord.load(path)
    except InputError as error:
        assert path.name in str(error)
    else:
        record.save(path, overwrite=True)
        assert GameRecord.load(path).replay() == record.replay()


@settings(max_examples=200)
@given(key=st.sampled_from(sorted(ENTRIES)), value=JSON_VALUES)
def test_any_value_under_any_key_loads_or_is_refused(tmp_path_factory, key, value):
    path = tmp_path_factory.getbasetemp() / "any_value.json"
    path.write_text(json.dumps(ENTRIES | {key: value}))
    loads_or_is_refused(path)


@settings(max_examples=200)
@given(start=st.integers(0, FIXTURE.stat().st_size), length=st.integers(0, 30), patch=st.binary(max_size=4))
def test_any_damage_to_the_bytes_loads_or_is_refused(tmp_path_factory, start, length, patch):
    path, data = tmp_path_factory.getbasetemp() / "any_bytes.json", FIXTURE.read_bytes()
    path.write_bytes(data[:start] + patch + data[start + length :])
    loads_or_is_refused(path)
