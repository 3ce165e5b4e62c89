import pytest
from games.random_play import random_moves
from games.stories import told
from games.sushi_go_party.support import GAME, VARIANTS, menu_with, move, play, set_up

from snackzoo.envs.sushi.names import tally
from snackzoo.envs.tables import new_table


def offered(table, seat):
    choices = table.setup.game.offer(table.state, seat, table.legal_actions(seat)).choices
    return {table.action_name(choice.action): choice.text for choice in choices}


def reported(table, seat, name, observer=0):
    return told(table, observer, lambda: move(table, seat, name))


def test_the_text_shows_what_the_seat_knows():
    table = set_up(menu_with("wasabi spoon"), ["spoon#5", "", ""], ["wasabi squid_nigiri", "", "pudding"])
    assert "table: squid_nigiri on wasabi\n" in table.to_text(0)
    assert "spoon #5" in table.to_text(0)
    assert "9 unseen" in new_table(GAME, 4, 0).to_text(0)
    assert "unseen" not in new_table(GAME, 4, 0).to_text()


def test_an_offer_says_what_a_card_would_do():
    table = set_up(menu_with("wasabi tea"), ["squid_nigiri tempura pudding", ""], ["wasabi tempura", ""])
    texts = offered(table, 0)
    assert texts["squid_nigiri"].startswith("squid_nigiri: +9 ")
    assert texts["tempura"] == "tempura: +5 as things stand (5 a pair)"
    assert "fewest" not in texts["pudding"]


def test_a_report_tells_each_event_once_and_nothing_before_the_reveal():
    table = set_up(menu_with("spoon tea"), ["tea", "tea", "tea pudding"], ["", "spoon", ""])
    assert reported(table, 1, "use_spoon") == reported(table, 1, "tea") == []
    assert reported(table, 0, "tea") == ["player_0 picks tea"]
    assert reported(table, 2, "tea") == [
        "player_0 plays tea",
        "player_1 plays tea, and declares spoon",
        "player_2 plays tea",
        "player_1 uses spoon #4",
    ]
    assert reported(table, 1, "call_pudding") == [
        "player_1 calls pudding",
        "player_1 finds it in the hand of player_2",
    ]
    passed_on = "sashimi x5, spoon #4, tempura x2"
    assert "give it to player_1" in offered(table, 2)["pudding"]
    assert reported(table, 2, "pudding") == ["player_1 plays pudding", f"player_0 receives {passed_on}"]


def test_a_menus_draw_is_told_to_its_player_and_a_cards_number_to_all():
    table = set_up(menu_with("menu chopsticks"), ["menu#8", "chopsticks#3"], ["", ""])
    play(table, "menu", "chopsticks")
    drawn = tally(table.view(0)["drawn"])
    shared = ["player_0 plays menu #8", "player_1 plays chopsticks #3", "player_0 uses menu #8"]
    assert [table.setup.game.render_events(table.history(seat), seat)[1:] for seat in (0, 1)] == [
        [*shared, f"player_0 draws {drawn}"],
        shared,
    ]


def test_a_special_order_is_told_as_it_arrives_and_again_as_its_copy():
    table = set_up(menu_with("chopsticks special_order"), ["tempura special_order", ""], ["chopsticks", ""])
    play(table, "use_chopsticks tempura", "-")
    assert reported(table, 0, "special_order", observer=1) == ["player_0 gets a special_order"]
    assert reported(table, 0, "copy_tempura", observer=1)[0] == "player_0 plays a special_order as tempura"


def test_the_number_of_a_rounds_last_card_is_not_told_since_no_view_shows_it():
    tables = ["tempura " * 3 + "temaki " * 6, "temaki " * 5 + "dumpling " * 4]
    table = set_up(menu_with("chopsticks tea"), ["chopsticks#2", "tea"], tables)
    play(table, "chopsticks")
    assert reported(table, 1, "tea")[0] == "player_0 plays chopsticks"


def test_a_report_shows_how_the_round_was_scored():
    tables = ["tempura " * 3 + "temaki " * 6, "temaki " * 5 + "dumpling " * 4]
    table = set_up(
        menu_with("wasabi tea"), ["tempura", "wasabi"], tables, round=3, desserts=[[], ["pudding"]]
    )
    play(table, "tempura")
    assert reported(table, 1, "wasabi")[2:] == [
        "Round 3 is scored, with the desserts:",
        "  player_0: 14 (temaki 4, tempura 10), total 14",
        "  player_1: 16 (dumpling 10, pudding 6), total 16",
    ]


@pytest.mark.parametrize(("players", "options"), VARIANTS)
def test_every_decision_of_a_game_can_be_put_in_words(players, options):
    table = new_table(GAME, players, 4, **options)
    for _ in random_moves(table, 4):
        assert all(text.startswith(f"{name}: ") for name, text in offered(table, table.seat).items())
        assert ("now: " in table.to_text()) == (table.view(None)["phase"] != "pick")
    assert "game over" in table.to_text(0)
