import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from snackzoo.support.documents import parse_json, parse_value, read_json, read_yaml
from snackzoo.support.errors import InputError
from snackzoo.support.models import Model, Real, Whole, load_yaml


class Layer(Model):
    width: Whole = Field(le=512)


class Recipe(Model):
    learning_rate: Real = 0.1
    steps: Whole = 1
    layers: list[Layer] | None = None


PLAIN = "learning_rate: 0.001\nsteps: 1000000\nlayers:\n  - width: 64\n  - width: 64\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(25))
DEEP_BY_ALIAS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    path = tmp_path_factory.mktemp("mes données") / "my file"
    return write


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace("0.001", "1e-3"),
        PLAIN.replace("0.001", ".1E-2"),
        PLAIN.replace("1000000", "1_000_000"),
        PLAIN.replace("1000000", "1e6"),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.upper(),
        PLAIN.replace("learning_rate", "Learning Rate"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + PLAIN).encode("utf-16-be"),
        "---\n{learning_rate: 0.001, steps: 1000000, layers: [&one {width: 64}, {<<: *one}]}  # a note",
        "learning_rate: &it 0.001\nsteps: 1000000\nlayers: [&it {width: 64}, *it]",
    ],
)
@pytest.mark.filterwarnings("error")
def test_the_ways_people_write_a_file_give_the_same_result(written, content):
    assert load_yaml(Recipe, written(content)).model_dump() == yaml.safe_load(PLAIN)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("steps: 1\nlearning_rate: 0,001", 2, "0,001 is ambiguous"),
        ("steps: 1,000,000", 1, "comma"),
        ("\n{learning_rate: 0,5}", 2, "5: unknown key"),
        ('steps: "1.000"', 1, "ambiguous"),
        ("steps: 20.000", 1, "steps: 20.000 is ambiguous: write 20 or 20_000"),
        ("layers:\n- width: 1\n- width: 1.000", 3, "layers[1].width: 1.000 is ambiguous"),
        ("steps: 010", 1, "leading zero"),
        ("steps: 1\n\nSteps: 2", 3, "'steps' is repeated; it is also on line 1"),
        ("steps: yes", 1, "steps: expected a number"),
        ("learning_rate: .nan", 1, "finite"),
        ("learning_rate: 1e999", 1, "finite"),
        ("steps: " + "x" * 5000, 1, "valid integer"),
        ("steps: 1\nstesp: 2", 2, "did you mean steps?); allowed: learning_rate, steps, layers"),
        ("layers:\n- width: 1\n- width: 1\n  colour: 2", 4, "layers[1].colour: unknown key; allowed: width"),
        ("layers:\n- width: 1\n- width: 513", 3, "512 (found 513)"),
        ("layers:\n- {}", 2, "layers[0].width: this key is required"),
        ("- 1", 1, "expected `key: value` entries"),
        ("layers:\n\t- width: 1", 2, "tab"),
        ("steps: 1\nlayers: [1,\n  2\n\n", 2, "flow sequence"),
        ("steps: 1\n---\nsteps: 2", 2, "another document"),
        ("steps: !!python/object/apply:os.getpid []", 1, "the tag"),
        ("steps: &a [*a]", 1, "32 levels"),
        ('steps: "\\ud800"', 1, "unicode"),
        ("steps: 1\n# caf\xe9".encode("latin-1"), 2, "save the file as UTF-8"),
        pytest.param("steps: " + "[" * 40 + "]" * 40, 1, "32 levels", id="nesting"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(written, content, line, cause):
    path = written(content)
    with pytest.raises(InputError) as refusal:
        load_yaml(Recipe, path)
    assert str(refusal.value).startswith(f"{path}, line {line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('steps: "\\UFFFFFFFF"', "not valid YAML"),
        ("steps: 1\n\x00", "unacceptable character"),
        ("steps: " + "9" * 5000, "limit"),
        ("steps: " + "[" * 100_000, "depth"),
        (DEEP_BY_ALIAS, "32 levels"),
        (BOMB, "limit of 20,000 values"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_would_break_the_reader_is_refused_by_name(written, content, cause):
    with pytest.raises(InputError, match=f"my file.*{cause}"):
        load_yaml(Recipe, written(content))


def test_three_zeros_after_the_point_are_a_plain_fraction_where_fractions_are_allowed(written):
    assert load_yaml(Recipe, written("learning_rate: 1.000\nsteps: 2.0")) == Recipe(learning_rate=1, steps=2)


def test_an_empty_file_leaves_the_defaults(written):
    assert load_yaml(Recipe, written("# nothing yet\n")) == Recipe()


@pytest.mark.parametrize(("read", "limit"), [(read_yaml, 256 * 1024), (read_json, 4 * 1024 * 1024)])
def test_a_file_past_the_size_limit_is_refused(written, read, limit):
    with pytest.raises(InputError, match=f"limit of {limit:,} bytes"):
        read(written(" " * limit + "1"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"a": {"b": 1}, "b": 2,\n"\\u0061": 3}', "a key is repeated"),
        ("\n[" + "9" * 5000 + "]", "limit"),
        ("\n" + "[" * 100_000, "depth"),
        ('{"a": 1,\n"b": 0,5}', "line 2"),
    ],
    ids=lambda value: value[:20],
)
def test_json_is_refused_with_the_cause(written, content, cause):
    with pytest.raises(InputError, match=f"my file: not valid JSON: .*{cause}"):
        read_json(written(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_windows_saves_it(written, encoding):
    assert read_json(written('{\r\n"é": 1}\r\n'.encode(encoding))) == {"é": 1}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-3", 0.001),
        ("-1_000", -1000),
        ("True", True),
        ("no", False),
        ("null", None),
        ("[64,64]", [64, 64]),
        ("{A: 1}", {"a": 1}),
        ("'12'", "12"),
        *[
            (text, text)
            for text in ("ismcts:500", "My First Meal", "a,b", "deck #2: é.yaml", "*a", "-", "---")
        ],
    ],
)
def test_a_command_line_value(text, value):
    assert (parse_value(text), type(parse_value(text))) == (value, type(value))


@pytest.mark.parametrize("text", ["0,5", "[1, 2", "007"])
def test_an_ambiguous_command_line_value_is_refused(text):
    with pytest.raises(InputError, match="cannot read"):
        parse_value(text)


names = st.from_regex("[a-z]{1,5}", fullmatch=True)
leaves = st.none() | st.booleans() | st.integers(-(2**64), 2**64) | names.map("x {}: [#".format)
values = st.recursive(
    leaves | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(names, inner, max_size=4),
    max_leaves=10,
)
punctuation = st.text("[]{}:,-&*!|>'\"%@#?\\<\n\t 0e._a", max_size=6).map(str.encode)
edits = st.lists(
    st.tuples(st.integers(0, 90), st.integers(0, 9), punctuation | st.binary(max_size=4)), max_size=4
)


@settings(max_examples=60)
@given(values)
def test_what_the_standard_writers_write_is_read_back(written, value):
    assert read_yaml(written(yaml.safe_dump(value))) == value
    assert parse_json(json.dumps(value), "text") == value


@settings(max_examples=300)
@given(edits)
def test_a_damaged_file_loads_or_is_refused_by_name(written, edits):
    loaders = {PLAIN: lambda path: load_yaml(Recipe, path), json.dumps(yaml.safe_load(PLAIN)): read_json}
    for text, load in loaders.items():
        content = bytearray(text.encode())
        for start, length, replacement in edits:
            content[start : start + length] = replacement
        path = written(bytes(content))
        try:
            load(path)
        except InputError as refusal:
            assert str(refusal).startswith(str(path))


@pytest.mark.parametrize("name", ["2024-01-01", "2024-13-45", "=", "<<"])
def test_a_name_that_yaml_has_a_type_for_stays_a_name(written, name):
    assert read_yaml(written(f"teacher: {name}")) == {"teacher": name}
