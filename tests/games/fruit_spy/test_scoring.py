import pytest
from games.fruit_spy.support import VARIANTS, check_invariants, random_game, start

from snackzoo.envs.engine.kernel import entry
from snackzoo.envs.fruit_spy.position import lay_cards
from snackzoo.envs.fruit_spy.rules import end_game

TOKENS = [[7, 4, 2], [6, 5, 1], [7, 3, 3], [5, 4, 3], [6, 4, 2], [5, 5, 1]]


@entry
def finish(state):
    end_game(state)


def ended(face_up, face_down=None, daly=4, papa=5):
    """A four-player game that ends with just these cards on the boards, however they got there."""
    table = start(4, tokens=TOKENS)
    table.state["daly"], table.state["papa"] = daly, papa
    lay_cards(table.state, {"face_up": face_up, "face_down": face_down or {}})
    finish(table.state)
    return table


def test_players_take_one_token_each_strongest_first():
    assert ended({0: [(0, 1), (1, 7), (2, 3), (3, 5)]}).scores() == [0, 7, 2, 4]


def test_strength_is_the_sum_of_a_players_numbers_with_face_down_ones_turned_up():
    table = ended({0: [(0, 1), (0, 3), (1, 7), (2, 6)]}, {0: (0, 4)})
    assert table.scores() == [7, 4, 2, 0]
    assert table.view(3)["strengths"][0] == [8, 7, 6, 0]


def test_a_tool_is_no_strength_and_takes_nothing():
    table = ended({0: [(0, 1)]}, {0: (1, "tool")})
    assert table.scores() == [13, 0, 0, 0]
    assert {"seat": 1, "card": "tool"} in table.view(2)["face_up"][0]


def test_the_strongest_also_takes_what_remains():
    assert ended({0: [(0, 2), (1, 5)]}).scores() == [4, 7 + 2, 0, 0]


def test_a_board_where_nobody_has_strength_pays_nothing():
    assert ended({}, {4: (0, "tool")}).scores() == [0, 0, 0, 0]


@pytest.mark.parametrize("daly", [0, 4])
def test_farmer_papas_board_pays_nothing_not_even_daly(daly):
    assert ended({0: [(0, 7), (1, 1)]}, daly=daly, papa=0).scores() == [0, 0, 0, 0]


def test_daly_is_one_more_token_worth_ten():
    assert ended({0: [(0, 1), (1, 7), (2, 3), (3, 5)]}, daly=0).scores() == [2, 10, 4, 7]
    assert ended({0: [(0, 1), (1, 7)]}, daly=0).scores() == [7, 10 + 4 + 2, 0, 0]


def awards_on(board, table):
    return [award["seat"] for award in table.view(0)["awards"][board]]


def test_a_tie_goes_by_the_next_board_anticlockwise():
    assert awards_on(2, ended({2: [(0, 4), (1, 4)], 1: [(1, 1)], 3: [(0, 7)]})) == [1, 0, 1]


def test_a_tie_on_that_goes_by_the_one_after_and_round_the_ring():
    cards = {1: [(0, 4), (1, 4), (2, 4)], 0: [(0, 1), (1, 1), (2, 1)], 4: [(2, 2)], 2: [(1, 2)]}
    assert awards_on(1, ended(cards)) == [2, 1, 0]


def test_farmer_papas_board_counts_in_a_tie():
    assert awards_on(0, ended({0: [(0, 4), (1, 4)], 5: [(1, 1)], 4: [(0, 7)]}, papa=5)) == [1, 0, 1]


@pytest.mark.parametrize(("first", "second"), [(0, 2), (2, 0)])
def test_a_tie_on_all_six_goes_to_the_first_number_on_the_board(first, second):
    cards = {0: [(first, 1), (second, 3)], 1: [(second, 5), (first, 5)]}
    table = ended(cards, {0: (first, 2)})
    assert (awards_on(0, table), awards_on(1, table)) == ([first, second, first], [second, first, second])


def test_the_highest_total_wins():
    assert ended({0: [(2, 1)], 1: [(0, 1)]}).winners() == [2]


def test_a_tied_total_goes_to_the_most_different_values():
    table = ended({0: [(1, 1)], 2: [(0, 1)]})
    assert (table.scores(), table.winners()) == ([7 + 3 + 3, 7 + 4 + 2, 0, 0], [1])


def test_dalys_ten_is_one_more_value():
    table = ended({4: [(1, 7), (2, 3), (3, 2), (0, 1)], 5: [(0, 7), (1, 1), (2, 1)]}, papa=0)
    assert (table.scores(), table.state["tiebreak"][:4].tolist()) == ([2 + 5, 10 + 5, 6 + 1, 4], [2, 2, 2, 1])


def test_a_tie_on_that_too_is_a_shared_win():
    table = ended({1: [(3, 1)], 3: [(0, 1)]})
    assert (table.scores(), table.winners()) == ([12, 0, 0, 12], [0, 3])


def by_the_rulebook(deal, moves):
    """The tokens that each seat takes, worked out from the moves with none of the game's code."""
    seats, daly, papa = range(deal["num_players"]), deal["daly"], deal["papa"]
    ring = len(deal["tokens"])
    piles, covered, home = [[] for _ in range(ring)], [False] * ring, False
    for turn, move in enumerate(moves):
        assert not home
        card, board = move[:-2], int(move[-1])
        if covered[board] and piles[board][-1][1] == 0:
            piles[board].pop()
            covered[board] = False
            continue
        if covered[board] or deal["move_on"] == "play":
            if daly == board:
                daly = (daly + 1) % ring
                home |= daly == deal["daly"]
            if papa == board:
                papa = (papa - 1) % ring
                home |= papa == deal["papa"]
        piles[board].append((turn % len(seats), 0 if card == "tool" else int(card)))
        covered[board] = True
    assert home or len(moves) == len(deal["hand"]) * len(seats)

    strength = [[sum(value for owner, value in pile if owner == seat) for pile in piles] for seat in seats]
    taken = [[] for _ in seats]
    for board in set(range(ring)) - {papa}:
        order = list(dict.fromkeys(owner for owner, value in piles[board] if value))
        order.sort(key=lambda seat: [-strength[seat][board - back] for back in range(ring)])
        prizes = sorted(deal["tokens"][board] + [deal["daly_value"]] * (daly == board), reverse=True)
        for seat, prize in zip(order + order[:1] * 5, prizes, strict=False):
            taken[seat] += [prize] if prize else []
    return taken


@pytest.mark.parametrize(("num_players", "options"), VARIANTS)
def test_random_games_end_as_the_rulebook_says(num_players, options):
    for seed in range(150):
        game = random_game(num_players, options, seed)
        table, _ = next(game)
        taken = by_the_rulebook(table.view(0), [move for _, move in game])
        results = [(sum(tokens), len(set(tokens))) for tokens in taken]
        assert table.scores() == [points for points, _ in results]
        assert table.winners() == [seat for seat, result in enumerate(results) if result == max(results)]
        check_invariants(table)
