from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from games.sushi_go_party.support import BOX, GAME
from hypothesis import given, settings
from hypothesis import strategies as st

from snackzoo.envs.registry import get_game, make_setup
from snackzoo.envs.sushi_go_party.cards import KIND_NAMES
from snackzoo.envs.tables import new_table
from snackzoo.support.errors import InputError

PRESETS = {
    "my_first_meal": "maki tempura sashimi miso_soup wasabi tea green_tea_ice_cream",
    "sushi_go": "maki tempura sashimi dumpling chopsticks wasabi pudding",
    "party_sampler": "temaki tempura dumpling tofu wasabi menu green_tea_ice_cream",
    "master_menu": "temaki onigiri tofu sashimi spoon takeout_box fruit",
    "points_platter": "uramaki onigiri dumpling edamame special_order tea green_tea_ice_cream",
    "cutthroat_combo": "temaki eel tofu miso_soup spoon soy_sauce pudding",
    "big_banquet": "maki tempura dumpling eel spoon chopsticks green_tea_ice_cream",
    "dinner_for_two": "uramaki onigiri tofu miso_soup menu special_order fruit",
}
FIRST_MEAL = PRESETS["my_first_meal"].split()
FILE = """roll: Maki
appetizers:
  - tempura
  - sashimi
  - Miso Soup
specials: [wasabi, tea]
dessert: Green Tea Ice Cream
"""


def served(menu, players=4):
    return new_table(GAME, players, 0, menu=menu).view(0)["menu"]


@pytest.mark.parametrize("name", PRESETS)
def test_presets(name):
    assert sorted(served(name)) == sorted(PRESETS[name].split())


def test_the_default_is_my_first_meal():
    assert new_table(GAME, 4, 0).options == {"menu": "my_first_meal"}


def test_names_are_taken_as_people_type_them():
    assert served("My First Meal") == FIRST_MEAL
    assert (
        served(("Green Tea Ice Cream", "TEA", "Miso-Soup", "wasabi", "Maki", "sashimi", "tempura"))
        == FIRST_MEAL
    )
    assert served(["nigiri", *FIRST_MEAL]) == FIRST_MEAL


@pytest.mark.parametrize(
    ("menu", "players", "message"),
    [
        ("my frist meal", 4, "Did you mean 'my_first_meal'"),
        (["mak", *FIRST_MEAL[1:]], 4, "'mak'. Did you mean 'maki'"),
        ([3, *FIRST_MEAL[1:]], 4, "unknown kind on the menu 3"),
        (FIRST_MEAL[:-1], 4, r"missing 1 dessert \(choose from pudding, .*1 roll, 3 appetizers"),
        ([*FIRST_MEAL, "eel"], 4, r"has 4 appetizers \(tempura, sashimi, miso_soup, eel\)"),
        (["eel", *FIRST_MEAL[1:]], 4, "missing 1 roll .* and has 4 appetizers"),
        ([*FIRST_MEAL[:5], "Wasabi", "fruit"], 4, "wasabi is on the menu twice"),
        ("master_menu", 2, "spoon is not allowed with 2 players, only with 3 to 8"),
        ("points_platter", 2, "edamame is not allowed with 2 players"),
        ("party_sampler", 7, "menu is not allowed with 7 players, only with 2 to 6"),
        (PRESETS["points_platter"].split(), 8, "special_order is not allowed with 8 players"),
        (None, 4, "must be a list"),
        (["maki"] * 1000, 4, "not 1000"),
    ],
)
def test_a_bad_menu_is_refused_naming_the_card_and_the_rule(menu, players, message):
    with pytest.raises(InputError, match=message):
        served(menu, players)


@pytest.mark.parametrize("players", range(2, 9))
def test_random_menus_are_legal_and_evenly_spread(players):
    states = make_setup(GAME, players, {"menu": "random"}).new_states(np.arange(3000))
    menus = [
        [KIND_NAMES[kind] for kind in menu] for menu in states.view(get_game(GAME).state_dtype)["menu"][:, 0]
    ]
    for menu in menus[:10]:
        assert served(menu, players) == menu
    banned = {2: {"spoon", "edamame"}, 7: {"menu", "special_order"}, 8: {"menu", "special_order"}}
    counts = Counter(kind for menu in menus for kind in menu)
    assert set(counts) == set(BOX) - {"nigiri"} - banned.get(players, set())
    specials = [counts[kind] for kind in KIND_NAMES[12:20] if counts[kind]]
    assert max(specials) < 1.2 * min(specials)


def test_the_spaces_are_the_same_for_every_menu_and_the_menu_is_observed():
    tables = [new_table(GAME, 4, 0, menu=name) for name in [*PRESETS, "random"]]
    assert len({(len(table.observe(0)), len(table.action_mask())) for table in tables}) == 1
    for table in tables:
        observed = table.decode(table.observe(0))["menu"].nonzero()[0]
        assert [KIND_NAMES[kind + 1] for kind in observed] == table.view(0)["menu"]


def test_a_policy_for_random_menus_covers_every_menu():
    def covers(trained, wanted):
        return get_game(GAME).covers({"menu": trained}, {"menu": wanted})

    assert covers("random", "master_menu")
    assert covers("random", FIRST_MEAL)
    assert covers("my_first_meal", FIRST_MEAL)
    assert not covers("my_first_meal", "master_menu")
    assert not covers("my_first_meal", "random")


@pytest.mark.parametrize("text", [FILE, "\ufeff" + FILE.replace("\n", "\r\n"), f"[{', '.join(FIRST_MEAL)}]"])
def test_a_menu_from_a_file_is_stored_as_its_kinds(tmp_path, text):
    path = tmp_path / "menú del día.yaml"
    path.write_bytes(text.encode())
    for menu in (path, str(path)):
        assert new_table(GAME, 4, 0, menu=menu).options == {"menu": FIRST_MEAL}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILE.replace("sashimi", "sashimmi"), "line 4: unknown kind .*Did you mean 'sashimi'"),
        (FILE.replace("sashimi", "tempura"), "line 4: tempura is on the menu twice"),
        (FILE.replace("Maki", "eel"), "line 1: eel is no roll"),
        (FILE.replace("specials", "specails"), "line 6: unknown key .*Did you mean 'specials'"),
        (FILE + "roll: temaki\n", "line 8"),
        (FILE.replace(", tea", ""), "menu.yaml: the menu is missing 1 special"),
        (FILE + "format_version: 2\n", "line 8: format_version must be 1, not 2"),
        ("", "menu.yaml: expected the keys"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "menu.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        served(tmp_path / "menu.yaml")


def test_a_stored_menu_of_format_1_opens():
    path = Path(__file__).parents[2] / "fixtures" / "menu_v1.yaml"
    assert served(path) == ["uramaki", "dumpling", "eel", "tofu", "chopsticks", "soy_sauce", "fruit"]


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="absent"):
        served(str(tmp_path / "absent.yaml"))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(FILE)), st.integers(0, 20), st.text("[]{}:,-&*!#\n '\"0.1ae\0", max_size=6))
def test_a_damaged_file_gives_a_menu_or_a_clear_error(tmp_path_factory, start, length, junk):
    path = tmp_path_factory.getbasetemp() / "damaged_menu.yaml"
    path.write_text(FILE[:start] + junk + FILE[start + length :])
    try:
        outcome = len(served(path))
    except InputError as error:
        outcome = str(error)
    assert outcome == 7 or "damaged_menu.yaml" in outcome
