"""The course of a game: deal, pick in secret, reveal, pass, score."""

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.sushi import draft
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import KINDS
from snackzoo.envs.sushi_go.scoring import clear_table, lay, score_puddings, score_tables


@kernel
def deal(state: Record) -> None:
    for card in range(KINDS):
        state.unplayed[card] = state.copies[card]
    draft.fill_deck(state, state.unplayed)
    state.places = state.num_players + state.dummy
    state.controller = 0 if state.dummy else -1
    start_round(state)
    start_turn(state)


@kernel
def start_round(state: Record) -> None:
    state.turns_left = state.hand_size
    direction = draft.RIGHT if state.pass_both_ways and state.round & 1 else draft.LEFT
    draft.deal_hands(state, state.turns_left, direction)


@kernel
def start_turn(state: Record) -> None:
    state.acting = (1 << state.num_players) - 1
    if state.dummy:
        draw_from_pile(state)


@kernel
def draw_from_pile(state: Record) -> None:
    """Nobody has seen the dummy's pile, so its cards can wait in the deck until they are drawn."""
    state.drawn = draft.draw(state)
    state.hands[draft.hand_of(state, state.controller), state.drawn] += 1


@kernel
def legal(state: Record, seat: int, mask: Array) -> None:
    player, hand = state.players[seat], state.hands[draft.hand_of(state, seat)]
    for card in range(KINDS):
        mask[card] = hand[card] > 0
    if player.num_picks == 0:
        # The dummy's controller holds one card more than `turns_left`, and needs one more.
        has_chopsticks = (player.table[cards.CHOPSTICKS] > 0) & (player.using_chopsticks == 0)
        mask[cards.USE_CHOPSTICKS] = has_chopsticks & (state.turns_left >= 2)
    for pick in range(player.num_picks):
        card = player.picks[pick]
        mask[card] = hand[card] > times_picked(player, card)


@inlined
def times_picked(player: Record, card: int) -> int:
    times = 0
    for pick in range(player.num_picks):
        times += player.picks[pick] == card
    return times


@inlined
def own_picks(player: Record) -> int:
    """How many cards a player takes for themselves this turn."""
    return int(1 + player.using_chopsticks)


@inlined
def picking_for(state: Record, seat: int) -> int:
    """The place that a seat's next pick goes to: its own, or the dummy's."""
    player = state.players[seat]
    return cards.DUMMY if seat == state.controller and player.num_picks == own_picks(player) else seat


@kernel
def step(state: Record, seat: int, action: int) -> None:
    player = state.players[seat]
    if action == cards.USE_CHOPSTICKS:
        player.using_chopsticks = 1
        return
    player.picks[player.num_picks] = action
    player.num_picks += 1
    if player.num_picks == own_picks(player) + (seat == state.controller):
        state.acting &= ~(1 << seat)
        if state.acting == 0:
            finish_turn(state)


@kernel
def finish_turn(state: Record) -> None:
    for seat in range(state.num_players):
        reveal(state, seat)
    draft.pass_hands(state)
    state.turns_left -= 1
    if state.dummy:
        state.controller = 1 - state.controller
    if state.turns_left == 0:
        finish_round(state)
        if state.round == state.rounds:
            finish_game(state)
            return
        start_round(state)
    start_turn(state)


@inlined
def reveal(state: Record, seat: int) -> None:
    player, hand = state.players[seat], draft.hand_of(state, seat)
    player.num_last_played = own_picks(player)
    player.last_played[1] = 0
    for pick in range(player.num_picks):
        card = player.picks[pick]
        draft.take_from_hand(state, hand, card)
        state.unplayed[card] -= 1
        if pick < own_picks(player):
            player.last_played[pick] = card
            lay(player, card)
        else:
            dummy = state.players[cards.DUMMY]
            dummy.last_played[0], dummy.num_last_played = card, 1
            lay(dummy, card)
    if player.using_chopsticks:
        return_chopsticks(state, player, hand)
    forget_picks(player)


@inlined
def return_chopsticks(state: Record, player: Record, hand: int) -> None:
    player.table[cards.CHOPSTICKS] -= 1
    if player.table[cards.CHOPSTICKS] == 0:
        player.colours &= ~cards.COLOUR_BIT[cards.CHOPSTICKS]
    draft.return_to_hand(state, hand, cards.CHOPSTICKS)
    state.unplayed[cards.CHOPSTICKS] += 1


@inlined
def forget_picks(player: Record) -> None:
    player.using_chopsticks = player.num_picks = 0
    for pick in range(len(player.picks)):
        player.picks[pick] = 0


@kernel
def finish_round(state: Record) -> None:
    score_tables(state)
    for seat in range(state.num_players):
        for points in state.players[seat].last_round:
            state.scores[seat] += points
    for place in range(state.places):
        clear_table(state.players[place])
    state.round += 1


@kernel
def finish_game(state: Record) -> None:
    score_puddings(state)
    for seat in range(state.num_players):
        state.scores[seat] += state.players[seat].pudding_points
        state.tiebreak[seat] = state.players[seat].puddings
    state.controller, state.drawn = -1, 0
