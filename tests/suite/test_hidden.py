"""Nothing that a seat is shown depends on what it cannot know."""

import itertools
import random

import kuhn_poker
import pytest
from suite.cases import CASES, KUHN_CASE, at_once, every_variant, play_out, positions, random_game

import snackzoo


def shown_to(table, seat):
    legal = table.legal_actions(seat)
    offer = table.setup.game.offer(table.state, seat, legal) if seat in table.acting_seats else None
    return table.view(seat), table.observe(seat).tolist(), legal, table.to_text(seat), offer


def assert_nothing_leaks(case):
    for number, table in enumerate([*positions(case, 40), random_game(case, 0)[1]]):
        before = table.clone()
        for seat in {max(table.seat, 0), number % case.players}:
            redrawn = table.resample(seat, seed=number)
            case.check_invariants(redrawn)
            assert shown_to(redrawn, seat) == shown_to(table, seat)
        assert table == before


@every_variant
def test_a_seat_cannot_tell_a_resampled_table_from_the_real_one(case):
    assert_nothing_leaks(case)


def test_the_check_notices_a_leak(monkeypatch):
    honest = kuhn_poker.KuhnPoker.view
    monkeypatch.setattr(kuhn_poker.KuhnPoker, "view", lambda game, state, seat: honest(game, state, None))
    with pytest.raises(AssertionError):
        assert_nothing_leaks(KUHN_CASE)


def test_the_check_notices_a_leak_in_an_offer(monkeypatch):
    monkeypatch.setattr(kuhn_poker.KuhnPoker, "offer", lambda game, state, *_: str(state["cards"]))
    with pytest.raises(AssertionError):
        assert_nothing_leaks(KUHN_CASE)


@every_variant
def test_pictures_show_nothing_hidden(case):
    for number, table in enumerate(positions(case, 3)):
        seat = number % case.players
        assert table.resample(seat, seed=number).to_svg(seat) == table.to_svg(seat)


@every_variant
def test_resampling_never_starts_from_the_true_cards(case):
    for number, table in enumerate(positions(case, 300)):
        seat = table.seat
        lookalike = table.resample(seat, seed=number + 1000)
        assert lookalike.seat == seat
        assert lookalike.resample(seat, seed=number) == table.resample(seat, seed=number)


@every_variant
def test_resampling_changes_the_hidden_cards_and_later_shuffles(case):
    def cards_after_redraw(table, seed):
        # `resample` also picks at random for the seats before this one, which would pass for a redraw.
        redrawn = table.resample(0, seed)
        assert redrawn.state["rng"] != table.state["rng"]
        redrawn.state["rng"] = 0
        return redrawn.memory.tobytes()

    assert any(cards_after_redraw(table, 0) != cards_after_redraw(table, 1) for table in positions(case, 30))


@every_variant
def test_a_resampled_table_plays_to_a_sound_end(case):
    for number, table in enumerate(positions(case, 6)):
        case.check_invariants(play_out(table.resample(table.seat, seed=number), seed=number))


def secret_choice(table, seat, dice):
    """The steps of one seat's whole choice, while the other acting seats keep the phase open."""
    table, steps = table.clone(), []
    while seat in table.acting_seats:
        steps.append((dice.choice(table.legal_actions(seat)), seat))
        table.step(*steps[-1])
    return steps


def simultaneous_positions(case, count):
    found = [table for table in positions(case, 200) if len(table.acting_seats) > 1][:count]
    assert found
    return found


def after(table, steps):
    table = table.clone()
    for action, seat in steps:
        table.step(action, seat)
    return table


@at_once
def test_the_order_of_simultaneous_steps_changes_nothing(case):
    dice = random.Random(0)
    for table in simultaneous_positions(case, 100):
        choices = [secret_choice(table, seat, dice) for seat in table.acting_seats]
        in_seat_order = after(table, itertools.chain(*choices))
        assert after(table, itertools.chain(*reversed(choices))) == in_seat_order
        dice.shuffle(choices)
        interleaved = filter(None, itertools.chain(*itertools.zip_longest(*choices)))
        assert after(table, interleaved) == in_seat_order


@at_once
def test_no_choice_shows_until_all_have_chosen(case):
    dice = random.Random(0)
    for table in simultaneous_positions(case, 20):
        *others, last = dice.sample(table.acting_seats, len(table.acting_seats))
        seen, redrawn, going = shown_to(table, last), table.resample(last, seed=0), table.clone()
        for step in itertools.chain(*(secret_choice(table, seat, dice) for seat in others)):
            going.step(*step)
            assert shown_to(going, last) == seen
            assert going.resample(last, seed=0) == redrawn


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_heuristic_moves_the_same_on_a_resampled_table(case):
    real, fooled = (snackzoo.make_agent("heuristic", seed=0) for _ in range(2))

    def move_at(table, seed):
        before, redrawn = table.clone(), table.resample(table.seat, seed)
        action = real.act(table)
        assert table == before and action in table.legal_actions()
        assert fooled.act(redrawn) == action
        return action

    for number, table in enumerate(positions(case, 60)):
        move_at(table, number)
    table, seeds = case.table(5), itertools.count()  # good play reaches positions that random play does not
    while not table.done:
        table.step(move_at(table, next(seeds)))
    case.check_invariants(table)


@every_variant
def test_environments_pass_on_nothing_hidden(case):
    env = case.make(snackzoo.make, render_mode="ansi")

    def offered(table):
        env.table = table
        observation, *rest = env.last()
        waiting = [env.observe(agent)["action_mask"] for agent in env.agents[: table.seat]]
        assert all(mask.tolist() == [0] * (len(mask) - 1) + [1] for mask in waiting)
        return env.agent_selection, [part.tolist() for part in observation.values()], rest, env.render()

    for number, table in enumerate(positions(case, 4)):
        assert offered(table.resample(table.seat, seed=number)) == offered(table)
