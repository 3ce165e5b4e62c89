"""The outlook against the rules' own scoring."""

import numpy as np
import pytest

import snackzoo
from snackzoo.envs.fruit_spy import outlook
from snackzoo.envs.fruit_spy.outlook import OUTLOOK


def outlook_of(seen, players):
    return OUTLOOK.added_to(seen[None], players, {})[0, len(seen) :].copy().view(OUTLOOK.dtype)[0]


def positions(players, games, **options):
    for seed in range(games):
        table, player = (
            snackzoo.new_table("fruit_spy", players, seed, **options),
            snackzoo.make_agent("random", seed),
        )
        while not table.done:
            yield table
            table.step(player.act(table))
        yield table


def leads(scores, seat):
    """As the outlook lists them: the seat's points, and then each rival's lead over it."""
    turned = np.roll(np.array(scores, float), -seat)
    return np.append(turned[0], turned[1:] - turned[0])


def is_tied(table, boards, depth):
    strengths = table.setup.game.layout.decode(table.observe(0), table.num_players)["strength"]
    claims = [[tuple(row[board - np.arange(depth)]) for row in strengths if row[board]] for board in boards]
    return any(len(set(each)) < len(each) for each in claims)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_finished_game_has_its_scores(players):
    compared = 0
    for table in positions(players, 40):
        if table.done and not is_tied(table, range(6), 3):
            seat, compared = compared % players, compared + 1
            found = 10 * outlook_of(table.observe(seat), players)["table"]["points"][:players]
            assert found == pytest.approx(leads(table.scores(), seat), abs=1e-4)
    assert compared > 20


def with_no_doubt(table, board):
    """The mover's observation, with the rivals' cards turned up, but for a known one on this board."""
    players, seen = table.num_players, table.observe(table.seat)
    at = {name: block.positions for name, block in table.setup.game.layout.indices(players).items()}
    for place, hiding in np.argwhere(seen[at["face_down"]][1:]) + np.array([1, 0]):
        card = int(table.state["down_card"][hiding])
        if hiding == board:
            seen[at["may_hold"][place]] = np.arange(8) == card
        else:
            seen[at["face_down"][place, hiding]] = 0
            seen[at["strength"][place, hiding]] += (card + 1) % 8 / 10
    return seen


@pytest.mark.parametrize(("players", "move_on"), [(3, "reveal"), (3, "play"), (4, "reveal"), (5, "reveal")])
def test_the_last_move_has_the_share_that_its_scores_give(players, move_on):
    compared = 0
    for table in positions(players, 60, move_on=move_on):
        last = not table.done and table.seat == players - 1 and len(table.legal_actions()) == 6
        for action in table.legal_actions() if last else ():
            after, (board, card) = table.clone(), divmod(action, 8)
            after.step(action)
            # The outlook leaves out how a card changes the ties on the next two boards.
            if not is_tied(after, range(6), 3) and not is_tied(after, [(board + 1) % 6, (board + 2) % 6], 1):
                found, compared = outlook_of(with_no_doubt(table, board), players), compared + 1
                odds = np.exp(2 * np.arcsinh(leads(after.scores(), table.seat)[1:] / 3))
                change = found["items"]["moves"][board, outlook.SHARP_SHARE, card] / 3
                assert found["table"]["shares"][0] + change == pytest.approx(1 / (1 + odds.sum()), abs=1e-4)
    assert compared > 20


def test_a_hidden_card_is_any_that_its_owner_may_hold():
    tokens = [[7, 2], [5, 3], [5, 3], [4, 4], [4, 3], [6, 1]]
    table = snackzoo.position("fruit_spy", 3, tokens=tokens, daly=2, papa=4, face_down={0: (0, "1")})
    board = outlook_of(table.observe(1), 3)["items"][0]
    # A 4 beats three numbers, and loses to three. It loses the tie, by seat, and the tool takes it.
    four, chances = 5 * board["moves"][:, 3], np.array([3, 4, 1]) / 8
    assert four[outlook.OWN_TOKENS] == pytest.approx(chances @ [7, 2, 0])
    assert four[outlook.OWN_DALY] == pytest.approx(chances @ [10 + 2 - 7, 7 - 2, 0])
    assert not board["moves"][[outlook.OWN_TOKENS, outlook.OWN_DALY], 7].any()


def test_version_1_never_changes():
    """Stored policies read these figures."""
    rows = [
        outlook_of(t.observe(0), players).tobytes() for players in (3, 4, 5) for t in positions(players, 3)
    ]
    figures = np.frombuffer(b"".join(rows), np.float32).astype(float)
    assert (OUTLOOK.version, OUTLOOK.size) == (1, 338)
    assert figures @ np.cos(np.arange(len(figures))) == pytest.approx(4.0098, abs=1e-3)
