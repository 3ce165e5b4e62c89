from games.stories import told
from games.sushi_go.support import play, set_up


def offered(table, seat):
    choices = table.setup.game.offer(table.state, seat, table.legal_actions(seat)).choices
    return [choice.text for choice in choices]


def reported(table, seat, *moves):
    return told(table, seat, lambda: play(table, *moves))


def test_the_text_shows_tripled_nigiri_and_hides_unseen_hands():
    table = set_up(["pudding " * 6, None, None, None], ["wasabi squid_nigiri", "", "", ""])
    text = table.to_text(0)
    assert "table: squid_nigiri on wasabi (points 9" in text
    assert "hand:  pudding x6" in text
    assert text.count("6 unseen") == 1
    assert "unseen" not in table.to_text()


def test_the_second_pick_is_offered_as_it_would_score_after_the_first():
    table = set_up(["wasabi squid_nigiri", None], ["chopsticks", ""])
    assert "squid_nigiri: +3 now" in offered(table, 0)
    play(table, "use_chopsticks wasabi")
    before = table.clone()
    assert offered(table, 0) == ["squid_nigiri: +9 now, tripled by wasabi"]
    assert table == before


def test_the_dummys_pick_is_offered_as_it_would_score_for_the_dummy():
    table = set_up(["pudding egg_nigiri", "maki_1"], ["", "", "wasabi"], {"dummy": True})
    play(table, "pudding")
    assert offered(table, 0) == ["for the dummy: egg_nigiri: +3 now, tripled by wasabi"]


def test_reports_tell_of_reveals_and_scoring_but_not_of_secret_picks():
    tables = ["chopsticks maki_1 " + "tempura " * 6, "sashimi " * 8]
    table = set_up(["pudding egg_nigiri", "wasabi sashimi"], tables, round=3)
    assert reported(table, 1, "use_chopsticks pudding egg_nigiri") == []
    assert reported(table, 1, "", "sashimi") == [
        "player_1 picks sashimi",
        "player_0 plays pudding and egg_nigiri with chopsticks",
        "player_1 plays sashimi",
    ]
    assert reported(table, 1, "wasabi", "chopsticks")[3:] == [
        "Round 3 is scored:",
        "  player_0: 22 (tempura 15, nigiri 1, maki 6), total 22",
        "  player_1: 30 (sashimi 30), total 30",
        "Puddings are scored:",
        "  player_0: +6 (holds 1), total 28",
        "  player_1: +0 (holds 0), total 30",
    ]


def test_the_dummys_controller_alone_is_told_of_its_draw_and_its_picks():
    table = set_up(["pudding egg_nigiri wasabi", "maki_1 squid_nigiri"], None, {"dummy": True}, round=2)
    assert reported(table.clone(), 1, "pudding wasabi") == []
    assert reported(table, 0, "pudding wasabi", "maki_1") == [
        "player_0 picks pudding",
        "player_0 picks wasabi for the dummy",
        "player_0 plays pudding",
        "player_1 plays maki_1",
        "player_0 plays wasabi for the dummy",
        "player_0 receives squid_nigiri",
    ]
    assert table.history(1)[-1] == {"event": "drew", "seat": 1, "card": table.view(1)["drawn"]}
