from games.fruit_spy.support import play, start
from games.stories import told

from snackzoo.envs.fruit_spy.game import GAME


def reported(table, move, seat):
    return told(table, seat, lambda: play(table, move))


def test_the_text_shows_ones_own_face_down_cards_only():
    table = play(start(), "7@1 6@2")
    assert [("[7]" in text, "[6]" in text) for text in map(table.to_text, (0, 1, 2, None))] == [
        (True, False),
        (False, True),
        (False, False),
        (True, True),
    ]


def test_the_offer_says_what_each_move_sets_off():
    table = play(start(), "tool@1 6@0 2@2")
    offer = GAME.offer(table.state, 0, table.legal_actions())
    assert [choice.action for choice in offer.choices] == table.legal_actions()
    assert offer.picture.splitlines()[:4] == [
        "A card on board 0 turns up seat 1's card and sends Daly to 1, or is lost to a tool.",
        "A card on board 1 is lost to your own tool.",
        "A card on board 2 turns up seat 2's card, or is lost to a tool.",
        "A card on board 3 turns nothing up.",
    ]


def test_a_report_names_the_new_card_to_its_player_alone():
    assert reported(start(), "7@1", 0) == ["Seat 0 plays the 7 face down on board 1."]
    assert reported(play(start(), "tool@0"), "7@0", 2) == [
        "Seat 1 plays a card face down on board 0.",
        "That turns up seat 0's tool, which leaves the game with the new card.",
    ]


def test_the_last_report_explains_the_scores():
    tokens = [[7, 4], [6, 5], [3, 3], [5, 4], [6, 2], [5, 1]]
    table = play(start(move_on="play", tokens=tokens), "1@0 1@1 1@2 2@3 2@4")
    lines = reported(table, "2@5", 0)
    assert "Daly moves to board 0, and is home." in lines
    assert "At the end, seat 2's 2 on board 5 is turned up." in lines
    assert "Board 0: seat 0 (strength 1) takes Daly's 10 + 7 + 4." in lines
    assert "Board 2: Farmer Papa is there, so it pays nothing." in lines
