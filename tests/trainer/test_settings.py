from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from snackzoo import InputError
from snackzoo.training.settings import Settings, load_settings

PLAIN = "learning_rate: [0.001, 0.0001]\ntables: 1000\noptimiser: adam\nentropy: 0.05\n"
ROOT = Path(__file__).parents[2]


def load(folder, text, **keywords):
    (folder / "mine.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings("sushi_go", folder / "mine.yaml", **keywords)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("0.001,", "1e-3,").replace("1000", "1_000"),
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.upper(),
        PLAIN.replace(" ", "\N{NO-BREAK SPACE}"),
        "format_version: 1\n" + PLAIN,
    ],
)
def test_a_config_means_the_same_however_it_is_typed(tmp_path, text):
    loaded = load(tmp_path, text)
    assert loaded == load(tmp_path, PLAIN)
    assert (loaded.learning_rate, loaded.tables, loaded.entropy) == ((0.001, 0.0001), 1000, (0.05, 0.05))


def test_a_stored_config_of_format_1_opens_and_says_what_is_no_longer_used(capsys):
    path = ROOT / "tests" / "fixtures" / "config_v1.yaml"
    written = yaml.safe_load(path.read_text())
    loaded = load_settings("sushi_go", path).model_dump(mode="json", include=set(written))
    assert loaded | {"past_share": 0.25} == written
    assert "config_v1.yaml: past_share is no longer used" in capsys.readouterr().err


def test_single_changes_beat_the_file_which_beats_the_preset(tmp_path):
    loaded = load(tmp_path, PLAIN, changes={"tables": 7})
    assert (loaded.tables, loaded.optimiser) == (7, "adam")
    assert loaded.temperature == load_settings("sushi_go").temperature != Settings().temperature


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("epochs: 1\nentropy: 0,05\n", "line 2.*comma"),
        ("epochs: 1\nEpochs: 2\n", "line 2"),
        ("epochs: 1\n\ntabels: 2\n", "line 3.*did you mean tables"),
        ("format_version: 2\n", "line 1: format_version"),
        ("- epochs\n", "line 1.*key: value"),
    ],
)
def test_a_faulty_config_is_refused_by_file_and_line(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"mine\.yaml, {message}"):
        load(tmp_path, text)


@settings(max_examples=150)
@given(st.integers(0, len(PLAIN)), st.integers(0, 8), st.text("[]{}:,-&*!.e09 \n\0yes", max_size=6))
def test_a_damaged_config_is_read_or_refused(tmp_path, start, length, junk):
    text = PLAIN[:start] + junk + PLAIN[start + length :]
    try:
        load(tmp_path, text)
    except InputError as error:
        assert "mine.yaml" in str(error) and text != PLAIN


NUMBERS = [name for name, value in Settings().model_dump().items() if not isinstance(value, bool | str)]


@pytest.mark.parametrize("name", NUMBERS)
@pytest.mark.parametrize("word", ["yes", "off", "true", "[on, on]"])
def test_no_number_is_read_from_a_yes_or_a_no(tmp_path, name, word):
    with pytest.raises(InputError, match=f"line 1: {name}"):
        load(tmp_path, f"{name}: {word}")
    with pytest.raises(InputError, match=name):
        load_settings("sushi_go", changes={name: word == "yes"})


@pytest.mark.parametrize("text", ['epochs: "1.000"', "epochs: 1.000", "layers: ['1.000']", "layers: [1,024]"])
def test_no_thousand_is_read_as_one(tmp_path, text):
    with pytest.raises(InputError, match=r"line 1: .*ambiguous"):
        load(tmp_path, text)


def test_the_docs_explain_every_setting():
    page = (ROOT / "docs" / "training.md").read_text()
    for name, field in Settings.model_fields.items():
        assert f"| `{name}` | {field.description} |" in page
