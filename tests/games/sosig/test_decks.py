import os
import random
from pathlib import Path

import pytest
from games.sosig.support import BUSY_DECK, HOUSE_DECK, check_actions, check_invariants, lively_action
from hypothesis import given, settings
from hypothesis import strategies as st

from snackzoo.agents.registry import make_agent
from snackzoo.envs.sosig import pieces
from snackzoo.envs.sosig.deck import HOUSE_FILE
from snackzoo.envs.sosig.moves import legal_moves
from snackzoo.envs.tables import new_table
from snackzoo.support.documents import read_yaml
from snackzoo.support.errors import InputError

FIXTURE = Path(__file__).parents[2] / "fixtures" / "sosig_deck_v1.yaml"
HOUSE_TEXT = HOUSE_FILE.read_text()


def deal(deck, players=2, seed=0):
    return new_table("sosig", players, seed=seed, deck=deck)


def cards(entries, **wanted):
    return sum(
        entry.get("count", 1) for entry in entries if all(entry.get(k, "") == v for k, v in wanted.items())
    )


def test_the_house_deck_has_the_cards_that_the_docs_list():
    for flavour in pieces.names(pieces.Flavour):
        assert [cards(HOUSE_DECK["heads"], flavour=flavour, spinner=side) for side in ("", "S")] == [4, 2]
        bodies = [("straight", ""), ("straight", "E"), ("bend", ""), ("bend", "S"), ("bend", "W")]
        counts = [
            cards(HOUSE_DECK["bodies"], flavour=flavour, shape=shape, spinner=side) for shape, side in bodies
        ]
        assert counts == [3, 2, 3, 1, 1]
    stacks = ("heads", "bodies", "orders", "mystery_meat", "awards")
    assert [cards(HOUSE_DECK[stack]) for stack in stacks] == [24, 40, 15, 12, 9]


@pytest.mark.parametrize("deck", ["House", HOUSE_FILE, str(HOUSE_FILE), HOUSE_DECK])
def test_the_house_deck_passes_the_checks_and_is_known_however_it_is_given(deck):
    assert deal(deck) == new_table("sosig", 2, seed=0)


def test_a_file_is_read_as_people_write_it(tmp_path):
    path = tmp_path / "my décks" / "deck.yaml"
    path.parent.mkdir()
    text = HOUSE_TEXT.replace("meaty", "Meaty").replace("LSL", "lsl").replace("spinner: S", "Spinner: s")
    path.write_bytes(text.replace("mystery_meat:", "Mystery Meat:").replace("\n", "\r\n").encode("utf-8-sig"))
    assert deal(path).options["deck"] == "house"


def test_a_version_1_file_becomes_plain_data_that_deals_the_same_game():
    table = deal(FIXTURE)
    assert table.options["deck"]["heads"] == [{"count": 3, "flavour": "spicy", "spinner": "EW"}]
    assert table.view(0)["award_terms"] == {"minimum": 2, "prize": 3, "penalty": 1}
    assert deal(table.options["deck"]) == table


def tiles(count, flavour="meaty", **more):
    return [{"flavour": flavour, "count": count, **more}]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"bodies": tiles(3, shape="loop")},
            r"bodies\[0\].shape: unknown shape of body 'loop'.*straight, bend",
        ),
        ({"bodies": tiles(3)}, r"bodies\[0\].shape: this key is required"),
        ({"heads": tiles(3, "meat")}, r"heads\[0\].flavour: unknown flavour 'meat'. Did you mean 'meaty'"),
        ({"heads": tiles(3, spinner="N")}, r"heads\[0\]: a spinner needs a closed side.*ESW"),
        ({"heads": tiles(3, spinner="SS")}, r"heads\[0\].spinner: unknown sides"),
        ({"heads": tiles(3, colour="red")}, r"heads\[0\].colour: unknown key"),
        ({"heads": tiles(0)}, r"heads\[0\].count"),
        ({"heads": tiles(True)}, "heads"),
        ({"heads": tiles(1)}, "heads: .*from 2 to 70 cards, but it has 1"),
        ({"heads": tiles(40) * 2}, "heads: .*from 2 to 70 cards, but it has 80"),
        ({"heads": tiles(47), "bodies": tiles(50, shape="bend")}, "97 cards.*limit is 96"),
        ({"heads": tiles(21), "bodies": tiles(50, "saucy", shape="bend")}, "50 of them saucy.*120"),
        ({"orders": [{"shape": "LX", "points": 1}]}, r"orders\[0\].shape: unknown order shape 'LX'"),
        ({"orders": [{"shape": "S" * 7, "points": 1}]}, "1 to 6 of the letters"),
        ({"orders": [{"shape": "S", "length": 3, "points": 1}]}, "either a length or a shape"),
        ({"orders": [{"length": 1, "points": 1}]}, r"orders\[0\].length"),
        ({"orders": [{"length": 3, "points": 21}]}, r"orders\[0\].points"),
        ({"orders": [{"length": 3, "points": 1, "count": 33}]}, "orders: .*to 32 cards"),
        ({"mystery_meat": [{"card": "bonus"}]}, "a bonus has from 1 to 20 points"),
        ({"mystery_meat": [{"card": "chomp", "points": 1}]}, "a chomp or a burn has none"),
        ({"mystery_meat": [{"card": "steal"}]}, "unknown Mystery Meat 'steal'"),
        ({"awards": [{**BUSY_DECK["awards"][0], "name": "tastiest"}]}, "unknown award 'tastiest'"),
        ({"awards": BUSY_DECK["awards"] * 17}, "awards: .*to 16 cards"),
        ({"version": 2}, "version"),
        *[({stack: []}, f"{stack}: .*is empty") for stack in BUSY_DECK],
    ],
)
def test_a_bad_deck_is_refused_naming_the_entry(change, message):
    with pytest.raises(InputError, match=message):
        deal({**BUSY_DECK, **change})


def test_a_fault_in_a_file_names_the_file_and_the_line(tmp_path):
    (path := tmp_path / "deck.yaml").write_text(FIXTURE.read_text().replace("bend", "bent"))
    with pytest.raises(InputError, match=r"deck.yaml, line 5: bodies\[0\].shape"):
        deal(path)


@pytest.mark.parametrize(
    ("deck", "message"), [(None, "deck must be"), ([], "deck must be"), ("hose", "hose")]
)
def test_what_is_no_deck_is_refused(deck, message):
    with pytest.raises(InputError, match=message):
        deal(deck)


def play_out(table, choose, checked=False):
    # An index outside a state's arrays raises IndexError only because of this.
    assert os.environ["NUMBA_BOUNDSCHECK"] == "1"
    while not table.done:
        if checked:
            check_actions(table)
        table.observe(table.seat)
        table.step(choose(table))
    check_invariants(table)


def stack(fewest, most, entry):
    """A few kinds of card, often in the greatest number allowed."""

    def share(size, kinds):
        kinds = kinds[:size]
        return [{**kind, "count": len(range(index, size, len(kinds)))} for index, kind in enumerate(kinds)]

    return st.builds(
        share, st.just(most) | st.integers(fewest, most), st.lists(entry, min_size=1, max_size=4)
    )


def tile(shape, closed):
    spinner = st.sets(st.sampled_from(closed)).map(lambda sides: "".join(sorted(sides)))
    flavour = st.sampled_from(["saucy", "meaty", "pastry", "spicy"])
    return st.fixed_dictionaries({"shape": st.just(shape), "flavour": flavour, "spinner": spinner})


@st.composite
def decks(draw):
    points, length = st.integers(0, pieces.MAX_POINTS), st.integers(2, 4) | st.integers(2, pieces.MAX_AREA)
    terms = {"points": points, "mystery_meat": st.booleans()}
    shape = st.text("SLR", min_size=1, max_size=pieces.MAX_SHAPE)
    order = st.fixed_dictionaries({"length": length, **terms}) | st.fixed_dictionaries(
        {"shape": shape, **terms}
    )
    meat = st.sampled_from(
        [{"card": "chomp"}, {"card": "burn"}, {"card": "bonus", "points": pieces.MAX_POINTS}]
    )
    name = st.sampled_from(pieces.names(pieces.Award))
    award = st.fixed_dictionaries({"name": name, "minimum": length, "prize": points, "penalty": points})
    deck = {
        "heads": draw(stack(2, pieces.MAX_STACK, tile("head", "ESW"))),
        "bodies": draw(stack(3, pieces.MAX_STACK, tile("straight", "EW") | tile("bend", "SW"))),
        "orders": draw(stack(1, pieces.MAX_ORDERS, order)),
        "mystery_meat": draw(stack(1, pieces.MAX_MYSTERY_MEAT, meat)),
        "awards": draw(st.lists(award, min_size=1, max_size=pieces.MAX_AWARDS)),
    }
    both = deck["heads"] + deck["bodies"]
    while (
        cards(both) > pieces.MAX_DECK
        or cards(both) + cards(both, flavour="saucy") > pieces.MAX_DECK_SAUCY_TWICE
    ):
        max(both, key=lambda entry: entry["count"])["count"] -= 1
    return deck


@settings(max_examples=60)
@given(decks(), st.integers(2, 4), st.integers(0, 1000))
def test_no_accepted_deck_overruns_an_array(deck, players, seed):
    rng = random.Random(seed)
    play_out(deal(deck, players, seed), lambda table: rng.choice(table.legal_actions()))
    play_out(deal(deck, players, seed), lambda table: lively_action(table, rng), checked=seed % 4 == 0)
    play_out(deal(deck, players, seed), make_agent("heuristic", seed=seed).act)


def test_the_largest_area_fits_with_every_site_that_it_can_have():
    deck = {**BUSY_DECK, "heads": tiles(2), "bodies": tiles(59, "saucy", shape="straight")}
    table = deal(deck)
    play_out(
        table, lambda table: 4 if table.view(0)["phase"] == "take" else table.legal_actions()[0], checked=True
    )
    largest = table.state["areas"]["num_cards"].max()
    assert pieces.MAX_AREA - 2 <= largest <= pieces.MAX_AREA
    assert table.state["areas"]["num_sites"].max() == 2 * largest + 2


@pytest.mark.parametrize("players", [2, 4])
def test_the_most_cards_fit_with_the_most_open_ends(players):
    def spread_out(table):
        view = table.view(0)
        if view["phase"] == "take":
            return table.action_id("draw_body" if view["stacks"]["bodies"] > 1 else "draw_head")
        moves = legal_moves(table)
        return max(moves, key=lambda action: (moves[action]["open"] in "NS", moves[action]["x"]))

    table = deal({**BUSY_DECK, "heads": tiles(26), "bodies": tiles(70, shape="straight")}, players)
    play_out(table, spread_out, checked=True)
    assert (table.state["num_cards"], table.state["num_sites"]) == (pieces.MAX_PLACED, 184 + 2 * players)


def refused_or_playable(deck):
    try:
        table = deal(deck)
    except InputError as error:
        assert str(error).startswith("deck" if isinstance(deck, dict) else str(deck))
    else:
        play_out(table, lambda table: table.legal_actions()[0])


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 400),
            st.integers(0, 9),
            st.binary(max_size=3) | st.text("0123456789-:,[]{}&*! \n", max_size=3).map(str.encode),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_a_damaged_file_is_refused_clearly_or_plays(tmp_path_factory, damage):
    data = FIXTURE.read_bytes()
    for start, length, insert in damage:
        data = data[:start] + insert + data[start + length :]
    (path := tmp_path_factory.getbasetemp() / "damaged_deck.yaml").write_bytes(data)
    refused_or_playable(path)


@settings(max_examples=150)
@given(st.data())
def test_a_deck_with_any_value_in_any_place_is_refused_clearly_or_plays(data):
    deck = read_yaml(FIXTURE)
    entry = data.draw(st.sampled_from([deck, *(entry for stack in BUSY_DECK for entry in deck[stack])]))
    value = (
        st.none()
        | st.booleans()
        | st.integers()
        | st.floats()
        | st.text(max_size=4)
        | st.lists(st.integers())
    )
    entry[data.draw(st.sampled_from([*entry, "count", "other", 3]))] = data.draw(value)
    refused_or_playable(deck)
