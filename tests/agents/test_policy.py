"""Policy files, and the pretrained agents."""

import multiprocessing
import pickle
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snackzoo
from snackzoo import InputError
from snackzoo.agents import pretrained
from snackzoo.agents.policy import FORMAT, GRAPH, Policy
from snackzoo.envs.registry import get_game, make_setup
from snackzoo.support.tensors import write_tensors

FIXTURE = Path(__file__).parents[1] / "fixtures" / "run_v1" / "policy.safetensors"
GRAPH_FIXTURE = FIXTURE.parents[1] / "run_v3" / "policy.safetensors"
TABLES = [
    (game, players)
    for game in snackzoo.games()
    for players in range(get_game(game).min_players, get_game(game).max_players + 1)
]


def changed_policy(path, version=1, described=(), **tensors):
    policy = Policy.load(FIXTURE)
    tensors = {**policy.tensors(), **{name.replace("_", "."): value for name, value in tensors.items()}}
    write_tensors(path, FORMAT, version, {**policy.description.model_dump(), **dict(described)}, tensors)
    return path


def test_a_stored_policy_of_format_1_opens_whole_and_saves_the_same(tmp_path):
    policy = Policy.load(FIXTURE)
    assert (policy.description.game, policy.description.training[0]["seed"]) == ("sushi_go", 7)
    assert policy.checksum() == "316bb026e5cb2b679ea59c452733f750906dbb301afc00b06c29cce451ec6da1"
    policy.save(tmp_path / "copy")
    copy = Policy.load(tmp_path / "copy")
    assert copy.description == policy.description
    assert all((copy.tensors()[name] == tensor).all() for name, tensor in policy.tensors().items())


@pytest.mark.parametrize(
    ("game", "players", "options", "message"),
    [
        ("fruit_spy", 3, {}, "plays sushi_go_v0, not fruit_spy_v0"),
        ("sushi_go", 3, {}, "plays with 2 players, not 3"),
        ("sushi_go", 2, {"ties": "full"}, "'ties': 'split'.*'ties': 'full'"),
    ],
)
def test_a_policy_for_another_table_is_refused_by_name(game, players, options, message):
    with pytest.raises(InputError, match=message):
        snackzoo.make_agent(FIXTURE, seed=0).act(snackzoo.new_table(game, players, seed=0, **options))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "format version '3'"),
        ({"described": {"game_version": 1}}, "sushi_go_v1, not sushi_go_v0"),
        ({"described": {"temperature": -1}}, "temperature"),
        ({"action_bias": np.full(15, np.nan, np.float32)}, "finite"),
        ({"action_bias": np.zeros(15, np.int32)}, "floats"),
        ({"action_weight": np.zeros((15, 5), np.float32)}, "does not fit"),
        ({"action_weight": np.zeros((9, 4), np.float32), "action_bias": np.zeros(9, np.float32)}, "damaged"),
        ({"hidden_0_weight": np.zeros((4, 103), np.float32)}, "damaged"),
        ({"extra": np.zeros(1)}, "expected 1 to 8 hidden layers"),
    ],
)
def test_a_faulty_policy_is_refused(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        snackzoo.make_agent(changed_policy(tmp_path / "p", **changes)).check(make_setup("sushi_go", 2, {}))


def after_four_decisions(policy, rows=slice(None)):
    """The values and the memory after some fixed observations."""
    seen = np.random.default_rng(0).random((9, policy.network.observation_size), np.float32)[rows]
    memory = np.ones((len(seen), policy.memory_size), np.float32)
    values = [policy.evaluate(seen, np.ones(policy.num_actions), memory)[1] for _ in range(4)]
    return np.column_stack([*values, memory])


def test_a_stored_policy_of_format_2_is_the_same_when_saved_pickled_forked_or_asked_one_row(tmp_path):
    policy = Policy.load(GRAPH_FIXTURE)
    assert (policy.history, policy.memory_size, policy.description.network) == (2, 4, "Delayed")
    expected = after_four_decisions(policy)
    assert expected[0, 3:5] == pytest.approx([-0.54917, 5], abs=1e-4)
    policy.save(tmp_path / "copy")
    for copy in (Policy.load(tmp_path / "copy"), pickle.loads(pickle.dumps(policy))):
        assert copy.checksum() == policy.checksum() and (after_four_decisions(copy) == expected).all()
    policy.save(tmp_path / "half", np.float16)
    assert after_four_decisions(Policy.load(tmp_path / "half")) == pytest.approx(expected, abs=0.01)
    assert after_four_decisions(policy, slice(4, 5)) == pytest.approx(expected[4:5], abs=1e-6)
    assert after_four_decisions(policy, slice(0)).shape == (0, 8)

    pipe = multiprocessing.SimpleQueue()
    child = multiprocessing.get_context("fork").Process(target=lambda: pipe.put(after_four_decisions(policy)))
    child.start()
    child.join()
    assert child.exitcode == 0 and (pipe.get() == expected).all()


def outside_tensor():
    tensor = onnx.TensorProto(name="secret", dims=[1], data_type=onnx.TensorProto.FLOAT)
    tensor.external_data.add(key="location", value="secret")
    tensor.data_location = tensor.EXTERNAL
    return tensor


def node(operator, **attributes):
    return onnx.helper.make_node(operator, [], ["spare"], **attributes)


def branch(*nodes):
    return onnx.helper.make_graph(nodes, "branch", [], [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda graph: graph.initializer.append(outside_tensor()), "reads other files"),
        (lambda graph: graph.node.append(node("Constant", value=outside_tensor())), "reads other files"),
        (lambda graph: graph.node.append(node("Relu", domain="com.example")), "Relu is not allowed"),
        (lambda graph: graph.node.append(node("ImageScaler")), "ImageScaler is not allowed"),
        (
            lambda graph: graph.node.append(node("If", then_branch=branch(node("Loop")))),
            "Loop is not allowed",
        ),
        (lambda graph: graph.input.add(name="network.more"), "no weights for network.more"),
        (lambda graph: graph.output.pop(0), "gave the shapes"),
        (lambda graph: graph.node.pop(0), "cannot be run"),
    ],
)
def test_a_graph_that_is_damaged_or_does_more_than_arithmetic_is_refused(tmp_path, change, message, capfd):
    policy = Policy.load(GRAPH_FIXTURE)
    model = onnx.load_model_from_string(policy.network.data)
    change(model.graph)
    tensors = policy.tensors() | {GRAPH: np.frombuffer(model.SerializeToString(), np.uint8)}
    write_tensors(tmp_path / "p", FORMAT, 2, policy.description.model_dump(), tensors)
    with pytest.raises(InputError, match=f"/p: .*{message}"):
        Policy.load(tmp_path / "p")
    assert capfd.readouterr() == ("", "")


def test_a_graph_that_is_cut_short_is_refused():
    policy = Policy.load(GRAPH_FIXTURE)
    for length in range(0, len(policy.network.data) - 10, 37):
        with pytest.raises(InputError, match="cut: its ONNX graph"):
            Policy.from_tensors(
                policy.description, policy.tensors() | {GRAPH: policy.tensors()[GRAPH][:length]}, "cut"
            )


def test_a_pickle_is_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    (tmp_path / "policy.safetensors").write_bytes(pickle.dumps(Trap()))
    with pytest.raises(InputError, match="not a snackzoo-policy file"):
        snackzoo.make_agent(tmp_path)
    assert not (tmp_path / "sprung").exists()


@settings(max_examples=300)
@given(st.integers(0, FIXTURE.stat().st_size), st.binary(max_size=3), st.booleans())
def test_a_damaged_policy_without_a_checksum_plays_legally_or_is_refused(tmp_path, start, junk, cut):
    data = FIXTURE.read_bytes()
    (tmp_path / "p").write_bytes(data[:start] + junk + (b"" if cut else data[start + len(junk) :]))
    table = snackzoo.new_table("sushi_go", 2, seed=0)
    try:
        with np.errstate(all="ignore"):
            assert snackzoo.make_agent(tmp_path / "p", seed=0).act(table) in table.legal_actions()
    except InputError as error:
        assert str(tmp_path / "p") in str(error) and (tmp_path / "p").read_bytes() != data


def test_no_flipped_bit_changes_a_saved_policy_unnoticed(tmp_path):
    policy, file = Policy.load(FIXTURE), tmp_path / "p"
    policy.save(file)
    data = file.read_bytes()
    for place in range(0, len(data), 3):
        file.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        with suppress(InputError):
            loaded = Policy.load(file)
            assert loaded.description == policy.description
            assert all((loaded.tensors()[name] == tensor).all() for name, tensor in policy.tensors().items())


def test_every_shipped_network_has_a_checksum(tmp_path):
    files = sorted(pretrained.FOLDER.glob("*.safetensors"))
    assert len(files) == len(TABLES)
    for file in files:
        data = bytearray(file.read_bytes())
        data[-4] ^= 1
        (tmp_path / "p").write_bytes(data)
        with pytest.raises(InputError, match="checksum"):
            Policy.load(tmp_path / "p")


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_each_table_has_a_pretrained_agent_with_a_record(game, players):
    policy = pretrained.pretrained_policy(make_setup(game, players, {}))
    assert policy.description.num_players == players and policy.description.training
    assert all(run["steps"] and run["cpu_seconds"] and run["settings"] for run in policy.description.training)
    result = snackzoo.evaluate(game, ["pretrained"] + ["random"] * (players - 1), games=120, seed=0)
    assert result.win_interval[0][0] > 1 / players


@pytest.mark.parametrize("menu", ["random", "dinner_for_two"])
def test_partys_pretrained_agent_plays_any_menu(menu):
    assert (
        snackzoo.evaluate("sushi_go_party", ["pretrained", "random"], games=100, menu=menu).win_rate[0] > 0.7
    )


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("sushi_go", 2, {"dummy": True}),
        ("sushi_go", 2, {"soy_sauce": True}),
        ("fruit_spy", 3, {"move_on": "play"}),
        ("sosig", 2, {"spicy": "per_sosig"}),
        ("sosig", 2, {"deck": FIXTURE.parents[1] / "sosig_deck_v1.yaml"}),
    ],
)
def test_a_pretrained_agent_refuses_rules_that_it_did_not_learn(game, players, options):
    with pytest.raises(InputError, match="pretrained learned with the options"):
        snackzoo.evaluate(game, ["pretrained"] * players, games=2, **options)
    with pytest.raises(InputError, match="pretrained learned with the options"):
        snackzoo.make_agent("pretrained").act(snackzoo.new_table(game, players, seed=0, **options))


def test_the_weights_stay_under_25_mb():
    assert 0 < sum(file.stat().st_size for file in pretrained.FOLDER.glob("*.safetensors")) < 25e6
