import pytest

from snackzoo.agents.text.reading import UnreadableError, read_move
from snackzoo.envs.registry import BUILT_IN, get_game

NAMES = get_game("sushi_go").actions
LEGAL = [NAMES.index(name) for name in ("tempura", "sashimi", "maki_2", "chopsticks", "use_chopsticks")]


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("tempura", "tempura"),
        ("  Maki 2.\r\n", "maki_2"),
        ("maki\\_2", "maki_2"),
        ("Tempura is tempting, but no.\n\n**Move:** `sashimi`", "sashimi"),
        ("Move: tempura\nWait, that is wrong.\nMove: sashimi", "sashimi"),
        ("Move: sashimi (tempura is too slow)", "sashimi"),
        ("### Final answer:\n\nsashimi\n\nbecause tempura is weak", "sashimi"),
        ('```json\n{"why": "tempura is weak", "move": "maki_2"}\n```', "maki_2"),
        ("Not tempura. $\\boxed{\\text{sashimi}}$", "sashimi"),
        ("<think>Move: tempura</think>sashimi", "sashimi"),
        ("Sashimi needs three, so I'll take the tempura.", "tempura"),
        ("I will play sashimi, because tempura is weak.", "sashimi"),
        ("If I take tempura they get sashimi. So I choose maki 2!", "maki_2"),
        ("I'll use chopsticks", "use_chopsticks"),
        ("I'll take the chopsticks", "chopsticks"),
        ("Hands pass left and they hold wasabi, so tempura looks best", "tempura"),
        ("Sashimi rather than tempura", "sashimi"),
        ("My options are tempura and sashimi.\n\nsashimi", "sashimi"),
        ("My move: well, let me see. I pick sashimi over tempura", "sashimi"),
        ("Move: tempura\n\nAlternative move: sashimi", "tempura"),
        ("Best move: tempura\nSecond best move: sashimi\nWorst move: maki 2", "tempura"),
        ("Move: tempura\n\nNext turn my pick is the sashimi.", "tempura"),
        ("{'move': 'tempura', 'reason':'the other choice is sashimi'}", "tempura"),
        ("Opponent's last pick: sashimi. I'll take tempura.", "tempura"),
        ("<thinking>Move: sashimi</thinking>I'll take tempura", "tempura"),
        ("The best move is to take tempura.", "tempura"),
        ("I'll use my chopsticks.", "use_chopsticks"),
        ("Move: __tempuras__", "tempura"),
        ("Move: maki (2)", "maki_2"),
    ],
)
def test_the_move_is_read_from_a_chatty_answer(answer, move):
    assert NAMES[read_move(answer, NAMES, LEGAL)] == move


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("", "no move"),
        ("I pass on that question", "no move"),
        ("maki_22", "no move"),
        ("tempura_roll", "no move"),
        ("Do not play tempura", "no move"),
        ("<think>tempura, or perhaps", "no move"),
        ("Tempura is bad.\nMove: pizza", "no move"),
        ("tempura and sashimi are both good", "several moves: tempura, sashimi"),
        ("Move: tempura or sashimi", "several"),
        ("Move: tempura and sashimi", "several"),
        ("**Tempura**\nWorth 5.\n\nSo I'll take the sashimi.", "several"),
        ("I'll take the squid, and leave the tempura.", "no move"),
        ("I cannot take tempura", "no move"),
        ("- tempura\n- sashimi", "several"),
        ("Tempura is bad.\nMove: wasabi", "wasabi is not one of your legal moves"),
        ("I'll play wasabi, as tempura is bad", "wasabi is not one"),
    ],
)
def test_a_doubtful_answer_is_refused_with_the_reason(answer, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_move(answer, NAMES, LEGAL)


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_name_is_taken_for_another(game):
    names = get_game(game).actions
    for action, name in enumerate(names):
        for answer in (
            name,
            f"Move: {name}",
            f"I choose {name.replace('_', ' ').replace('@', ' on board ').upper()}.",
        ):
            assert read_move(answer, names, range(len(names))) == action
