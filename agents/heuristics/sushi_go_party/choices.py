"""The decision in each phase, from what cards are worth."""

import numpy as np

from snackzoo.agents.heuristics.sushi_go_party.supply import (
    count_unseen,
    expected_in_hand,
    guess_supply,
    reckon_supply,
)
from snackzoo.agents.heuristics.sushi_go_party.worth import worth
from snackzoo.envs.engine.counts import held_bits
from snackzoo.envs.engine.kernel import Array, Record, kernel, lowest_bit, scratch
from snackzoo.envs.engine.rng import uniform
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi_go_party import actions
from snackzoo.envs.sushi_go_party.actions import NO_ACTION
from snackzoo.envs.sushi_go_party.cards import FACE, NUM_CARDS, NUM_KINDS, Card
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.scoring import FLIPPED_POINTS
from snackzoo.envs.sushi_go_party.state import NO_CARD, SLOTS, Phase
from snackzoo.envs.sushi_go_party.tableau import form_on_arrival

WORTHLESS = -100.0
TIE_BREAK, PLAYOUT_NOISE = 0.01, 0.5  # points of noise on each card's worth


@kernel
def best_copy(state: Record, seat: int, supply: Array) -> tuple[int, float]:
    player = state.players[seat]
    action, best = NO_ACTION, WORTHLESS
    for place in range(player.table_size):
        card = FACE[player.table[place].form]
        if actions.COPY[card] != NO_ACTION:
            for form in range(card, form_on_arrival(player, card) + 1, Card.EGG_NIGIRI_ON_WASABI.value):
                points = worth(state, seat, form, 0, supply)
                if points > best:
                    action, best = actions.COPY[form], points
    return action, 0.0 if action == NO_ACTION else best


@kernel
def best_flip(state: Record, seat: int, supply: Array) -> tuple[int, float]:
    """The flip that gains most, or `done`; and roughly what all good flips gain."""
    player = state.players[seat]
    action, best, total = actions.DONE, 0.0, 0.0
    for place in range(player.table_size):
        laid = player.table[place]
        if laid.turn < state.turn and laid.form != Card.FLIPPED:
            points = FLIPPED_POINTS - worth(state, seat, laid.form, 1, supply)
            total += min(max(points, 0.0), 2.5)
            if points > best:
                action, best = actions.FLIP[laid.form], points
    return action, total


@kernel
def worth_of_playing(state: Record, seat: int, card: int, supply: Array) -> float:
    if card == Card.SPECIAL_ORDER:
        return best_copy(state, seat, supply)[1]
    if card == Card.TAKEOUT_BOX:
        return best_flip(state, seat, supply)[1]
    return worth(state, seat, form_on_arrival(state.players[seat], card), 0, supply)


@kernel
def best_call(state: Record, seat: int, supply: Array) -> tuple[int, float]:
    """The exact card whose worth, times the chance that an opponent holds it, is highest."""
    share = scratch(SLOTS, np.float32)
    count_unseen(state, seat, share)
    action, best = NO_ACTION, WORTHLESS
    for slot in range(SLOTS):
        card = state.cards[slot]
        if card == NO_CARD:
            continue
        absent = 1.0
        for hand in range(state.num_players):
            if hand != hand_of(state, seat):
                expected = expected_in_hand(state, seat, hand, slot, share) - state.locked[hand, slot]
                absent *= 0.0 if state.phase == Phase.CALL and expected == 1 else 1 / (1 + expected) ** 2
        points = (1 - absent) * worth_of_playing(state, seat, card, supply) if absent < 1 else 0.0
        if points > best:
            action, best = actions.CALL_CARD[card], points
    return action, best


@kernel
def denied(state: Record, seat: int, cards: int, supply: Array) -> tuple[int, float]:
    """The card of a hand that the next player wants most, and what they lose if it is not passed on."""
    rival, hand = wrap(seat + 1, state.num_players), hand_of(state, seat)
    wanted, best, next_best = NO_ACTION, 0.0, 0.0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        points = worth_of_playing(state, rival, card, supply)
        next_best = max(next_best, min(best, points))
        if points > best:
            wanted, best = card, points
    if wanted == NO_ACTION or state.hands[hand, state.slots[wanted]] > 1:
        return wanted, 0.0
    return wanted, best - next_best


@kernel
def best_card(
    state: Record, seat: int, mask: Array, dice: Record, supply: Array, careful: bool
) -> tuple[int, float]:
    """The best legal card, and the worth of the next best. A giver's best is the caller's worst."""
    taker, sign = (state.actor, -1) if state.phase == Phase.GIVE else (seat, 1)
    cards = held_bits(mask, NUM_CARDS)
    wanted, loss = NO_ACTION, 0.0
    if careful and state.phase <= Phase.CHOPSTICKS:
        wanted, loss = denied(state, seat, cards, supply)
    noise = TIE_BREAK if careful else PLAYOUT_NOISE
    action, best, next_best = NO_ACTION, WORTHLESS, WORTHLESS
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        points = sign * worth_of_playing(state, taker, card, supply) + noise * uniform(dice)
        if card == wanted:
            points += loss / (state.num_players - 1)
        next_best = max(next_best, min(best, points))
        if points > best:
            action, best = card, points
    return action, next_best


@kernel
def decide(state: Record, seat: int, mask: Array, dice: Record, supply: Array, careful: bool) -> int:
    secret = state.players[seat].secret
    if state.phase == Phase.COPY or secret.picked:
        return best_copy(state, seat, supply)[0]
    if state.phase == Phase.TAKEOUT_BOX:
        return best_flip(state, seat, supply)[0]
    if state.phase == Phase.CALL:
        return best_call(state, seat, supply)[0]
    card, next_best = best_card(state, seat, mask, dice, supply, careful)
    # A utensil is held back for a better moment, and less so as the round runs out.
    chances_left = cards_in_hand(state) - 2
    if mask[actions.USE_CHOPSTICKS] and not secret.chopsticks and next_best > min(0.7 * chances_left, 2.8):
        return actions.USE_CHOPSTICKS
    if mask[actions.USE_SPOON] and best_call(state, seat, supply)[1] > min(1.2 * chances_left, 3.8):
        return actions.USE_SPOON
    return card


@kernel
def choose(state: Record, seat: int, mask: Array, dice: Record) -> int:
    supply = scratch(NUM_KINDS, np.float32)
    reckon_supply(state, seat, supply)
    return decide(state, seat, mask, dice, supply, True)


@kernel
def quick(state: Record, seat: int, mask: Array, dice: Record) -> int:
    supply = scratch(NUM_KINDS, np.float32)
    guess_supply(state, supply)
    return decide(state, seat, mask, dice, supply, False)
