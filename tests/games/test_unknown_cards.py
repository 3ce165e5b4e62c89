"""A position may leave cards unknown, and the seed draws them."""

import pytest

import snackzoo


def test_unknown_fruit_spy_cards_are_drawn_from_those_not_named():
    cards = {"face_down": {0: (0, None), 1: (1, None), 2: (0, "7"), 3: (1, "1")}, "lost": [(2, None)]}
    seen = set()
    for seed in range(60):
        view = snackzoo.position("fruit_spy", 3, seed, daly=4, papa=5, spent_tools=[2], **cards).view(None)
        seen.add(view["face_down"][0]["card"])
        assert view["face_down"][1]["card"] != "1" and view["lost"][2] != ["tool"]
    assert seen == {"1", "2", "3", "4", "5", "6", "tool"}


def test_a_face_up_card_is_never_unknown():
    with pytest.raises(snackzoo.InputError, match="unknown card None"):
        snackzoo.position("fruit_spy", face_up={0: [(0, None)]})


@pytest.mark.parametrize(("game", "size"), [("sushi_go", 8), ("sushi_go_party", 9)])
def test_a_hand_may_be_partly_known(game, size):
    def hand(seed, unknown=size - 2):
        hands = [["tempura", *[None] * unknown, "wasabi"], None, None, None]
        return tuple(snackzoo.position(game, seed=seed, hands=hands).view(0)["hand"])

    assert all(len(hand(seed)) == size and {"tempura", "wasabi"} <= set(hand(seed)) for seed in range(5))
    assert hand(0) == hand(0) != hand(1)
    with pytest.raises(snackzoo.InputError, match=f"must hold {size} cards, not 3"):
        hand(0, 1)
