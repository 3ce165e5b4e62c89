"""The start of a game and the breaks between rounds: the menu, the deck, desserts and scoring."""

from snackzoo.envs.engine.counts import add_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.rng import below
from snackzoo.envs.sushi.draft import LEFT, add_to_deck, deal_hands
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.cards import COURSES, MAX_PLAYERS, NUM_KINDS, Kind
from snackzoo.envs.sushi_go_party.scoring import score_dessert, score_kind, value_tables
from snackzoo.envs.sushi_go_party.split import keep_to_split
from snackzoo.envs.sushi_go_party.state import FIRST_DESSERT_SLOT, FIRST_SLOT, NO_CARD, SLOTS, Phase
from snackzoo.envs.sushi_go_party.tableau import remove


@kernel
def choose_menu(state: Record) -> None:
    """Draw one of the legal menus, each as likely as any other, with its kinds in order."""
    place = 0
    for course in range(len(COURSES)):
        wanted, first, end = COURSES[course, 0], COURSES[course, 1], COURSES[course, 2]
        candidates = 0
        for kind in range(first, end):
            candidates += not cards.BANNED[state.num_players, kind]
        for kind in range(first, end):
            if not cards.BANNED[state.num_players, kind]:
                if below(state, candidates) < wanted:
                    state.menu[place] = kind
                    place += 1
                    wanted -= 1
                candidates -= 1


@kernel
def shuffle_in(state: Record, slot: int, copies: int) -> None:
    add_to_deck(state, slot, copies)
    state.unplayed[slot] += copies


@kernel
def serve(state: Record, kind: int, slot: int) -> None:
    """Give the cards of a kind their slots, and put them in the deck or the dessert pile."""
    for card in range(cards.FIRST_CARD[kind], cards.FIRST_CARD[kind + 1]):
        state.slots[card] = slot
        numbered = cards.FIRST_NUMBER[card] > 0
        for _ in range(cards.COPIES[card] if numbered else 1):
            state.cards[slot] = card
            if cards.IS_DESSERT[card]:
                state.pile[slot] = state.unplayed[slot] = cards.COPIES[card]
            else:
                shuffle_in(state, slot, 1 if numbered else cards.COPIES[card])
            slot += 1


@kernel
def draw_dessert(state: Record, counts: Array) -> int:
    """Take a random dessert out of some cards that are counted by slot."""
    total = 0
    for slot in range(FIRST_DESSERT_SLOT, SLOTS):
        total += counts[slot]
    position, slot = below(state, total), FIRST_DESSERT_SLOT
    while position >= counts[slot]:
        position -= counts[slot]
        slot += 1
    counts[slot] -= 1
    return slot


@inlined
def cards_in_hand(state: Record) -> int:
    """The size of every hand at the start of this turn."""
    size: int = cards.HAND_SIZE[state.num_players] - state.turn
    return size


@inlined
def ask_for_picks(state: Record) -> None:
    state.phase = Phase.PICK
    state.acting = (1 << state.num_players) - 1


@kernel
def start_round(state: Record) -> None:
    for _ in range(cards.DESSERTS_ADDED[int(state.num_players >= cards.LARGE_PARTY), state.round]):
        add_to_deck(state, draw_dessert(state, state.pile), 1)
    deal_hands(state, cards.HAND_SIZE[state.num_players], LEFT)
    ask_for_picks(state)


@kernel
def deal(state: Record) -> None:
    drawn_from = 0 - state.menu[cards.ROLL]
    if drawn_from >= 0:
        choose_menu(state)
        if drawn_from > 0:
            keep_to_split(state, drawn_from - 1)
    for slot in range(SLOTS):
        state.cards[slot] = NO_CARD
    for card in range(cards.NUM_CARDS):
        state.slots[card] = NO_CARD
    serve(state, Kind.NIGIRI.value, 0)
    for place in range(cards.MENU_SIZE):
        serve(state, state.menu[place], FIRST_SLOT[place])
    start_round(state)
    value_tables(state)


@kernel
def clear_table(state: Record, seat: int) -> None:
    """Desserts stay with their owner, and everything else goes back into the deck."""
    player = state.players[seat]
    icons = state.dessert_icons
    watermelon, orange, pineapple = icons[0, seat], icons[1, seat], icons[2, seat]
    for place in range(player.table_size - 1, -1, -1):
        form = player.table[place].form
        slot = remove(state, seat, place)
        if cards.IS_DESSERT[form]:
            player.desserts[form] += 1
            state.kept[slot] += 1
            state.tiebreak[seat] += 1
        else:
            shuffle_in(state, slot, 1)
    icons[0, seat], icons[1, seat], icons[2, seat] = watermelon, orange, pineapple


@kernel
def score_round(state: Record) -> None:
    """Score the tables, and after the last round the desserts. `scored` keeps the points by kind."""
    scored = state.scored
    for kind in range(NUM_KINDS):
        for seat in range(MAX_PLAYERS):
            scored[kind, seat] = 0
    for kind in (Kind.NIGIRI.value, Kind.FLIPPED.value):
        score_kind(state, kind, scored[kind])
    for place in range(cards.DESSERT):
        kind = state.menu[place]
        score_kind(state, kind, scored[kind])
    if state.round == cards.ROUNDS - 1:
        kind = state.menu[cards.DESSERT]
        score_dessert(state, kind, scored[kind])
    for kind in range(NUM_KINDS):
        add_counts(state.scores, scored[kind], MAX_PLAYERS)


@kernel
def end_round(state: Record) -> None:
    score_round(state)
    for seat in range(state.num_players):
        clear_table(state, seat)
        state.lacks[seat] = 0
    for slot in range(SLOTS):
        shuffle_in(state, slot, state.discards[slot])
        state.discards[slot] = 0
    state.uramaki_places = 0
    state.round += 1
    if state.round < cards.ROUNDS:
        start_round(state)
    else:
        state.phase, state.acting = Phase.OVER, 0
