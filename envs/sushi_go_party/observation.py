"""What a seat knows, as numbers.

The observer's own cards are indexed by card, which means the same on every menu. The blocks that repeat for
each seat are indexed by slot, which keeps them short.
"""

from snackzoo.envs.engine.counts import copy_counts, held_bits, subtract_counts
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, lowest_bit
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import hand_of, has_seen
from snackzoo.envs.sushi_go_party import cards
from snackzoo.envs.sushi_go_party.cards import NUM_CARDS, NUM_FORMS, Card, Kind
from snackzoo.envs.sushi_go_party.gains import gain
from snackzoo.envs.sushi_go_party.legal import called_slots
from snackzoo.envs.sushi_go_party.rounds import cards_in_hand
from snackzoo.envs.sushi_go_party.scoring import count_colours
from snackzoo.envs.sushi_go_party.state import NO_CARD, SLOTS, Phase
from snackzoo.envs.sushi_go_party.tableau import form_on_arrival, next_uramaki_prize

ALL_SLOTS = (1 << SLOTS) - 1
_BELOW_ALL_SCORES = -1000

LAYOUT = Layout(
    blocks=[
        Block("menu", (Kind.FRUIT.value,), "1 for each kind served, from maki to fruit", axes=("kind",)),
        Block(
            "phase",
            (Phase.OVER.value,),
            "One-hot: pick, chopsticks, call, give, menu, takeout box, copy",
            axes=("phase",),
        ),
        Block("round", (cards.ROUNDS,), "One-hot", axes=("round",)),
        Block("turns_left", (), "In this round, this one included", scale=10),
        Block("lead", (), "Score and table points, less those of the best rival", scale=20),
        Block("uramaki_prize", (), "The next prize, if uramaki is served", scale=8),
        Block("soups", (), "Miso soups that arrived this turn"),
        Block(
            "declared",
            (2,),
            "Chopsticks and spoons that the observer has declared in secret",
            axes=("utensil",),
        ),
        Block(
            "choices",
            (NUM_CARDS,),
            "By card: the hand, or its part that a spoon calls, or a menu's draw",
            2,
            axes=("card",),
        ),
        Block(
            "gain",
            (NUM_CARDS,),
            "By card: the points that one more choice would add now for its taker",
            5,
            axes=("card",),
        ),
        Block("own_table", (NUM_FORMS,), "By form: the observer's table", scale=2, axes=("form",)),
        Block(
            "unseen",
            (SLOTS,),
            "By slot: unplayed cards that the observer cannot place",
            scale=8,
            axes=("slot",),
        ),
    ],
    seat_blocks=[
        Block(
            "hand",
            (SLOTS,),
            "By slot: cards known to be in the hand; -1 where a spoon found none",
            scale=3,
            axes=("slot",),
        ),
        Block(
            "table",
            (SLOTS,),
            "By slot: face-up cards, with a copy under its model's slot",
            scale=3,
            axes=("slot",),
        ),
        Block("hand_seen", (), "1 if the observer knows the whole hand"),
        Block("flipped", (), "Flipped cards", scale=4),
        Block("free_wasabi", (), "Wasabi waiting for a nigiri"),
        Block("roll", (), "Maki or uramaki icons, or temaki", scale=6),
        Block("colours", (), "Colours on the table, if soy sauce is served", scale=6),
        Block(
            "desserts",
            (3,),
            "Watermelon, orange and pineapple icons; other desserts in the first",
            4,
            axes=("fruit",),
        ),
        Block("kept", (), "Dessert cards from earlier rounds", scale=4),
        Block("score", (), "Points scored", scale=50),
        Block("table_points", (), "Points that the table would score if the round ended now", scale=20),
        Block("due", (), "Action cards that have yet to act this turn"),
        Block("actor", (), "1 if this seat's action card is acting"),
    ],
    max_places=cards.MAX_PLAYERS,
)


@inlined
def observe_hand(state: Record, seat: int, holder: int, out: Record, place: Record) -> None:
    hand = hand_of(state, holder)
    place.hand_seen = has_seen(state, seat, hand)
    known = state.hands[hand] if place.hand_seen else state.public[hand]
    copy_counts(place.hand, known, SLOTS)
    subtract_counts(out.unseen, known, SLOTS)
    lacking = 0 if place.hand_seen else state.lacks[hand]
    while lacking:
        slot = lowest_bit(lacking)
        place.hand[slot] = known[slot] if known[slot] else -1
        lacking &= lacking - 1


@inlined
def observe_table(state: Record, holder: int, place: Record) -> None:
    player = state.players[holder]
    copy_counts(place.table, player.face_up, SLOTS)
    if state.due:
        for index in range(player.table_size):
            place.due += player.table[index].due
    place.flipped = player.forms[Card.FLIPPED.value]
    place.free_wasabi = player.forms[Card.WASABI.value]
    place.roll = state.amounts[state.menu[cards.ROLL], holder]
    if state.slots[Card.SOY_SAUCE.value] != NO_CARD:
        place.colours = count_colours(player)
    for column in range(3):
        place.desserts[column] = state.dessert_icons[column, holder]
    place.kept = state.tiebreak[holder]
    place.score = state.scores[holder]


@inlined
def count_choices(state: Record, counts: Array, slots: int, out: Record) -> int:
    """Add up by card what `counts` holds in some slots. Returns those of them that hold any."""
    held: int = held_bits(counts, SLOTS) & slots
    slots = held
    while slots:
        out.choices[state.cards[lowest_bit(slots)]] += counts[lowest_bit(slots)]
        slots &= slots - 1
    return held


@inlined
def observe_choices(state: Record, seat: int, phase: int, out: Record) -> None:
    """The cards to choose from, and what each would gain. A call, a copy or a flip puts them all at issue."""
    if phase == Phase.MENU and seat == state.actor:
        at_issue = count_choices(state, state.drawn, ALL_SLOTS, out)
        subtract_counts(out.unseen, state.drawn, SLOTS)
    else:
        slots = called_slots(state) if phase == Phase.GIVE else ALL_SLOTS
        at_issue = count_choices(state, out.seats[0].hand, slots, out)
    if phase == Phase.CALL or phase >= Phase.TAKEOUT_BOX:
        for slot in range(SLOTS):
            at_issue |= int(state.cards[slot] != NO_CARD) << slot
    taker = state.actor if phase == Phase.GIVE else seat
    while at_issue:
        card = state.cards[lowest_bit(at_issue)]
        out.gain[card] = gain(state, taker, form_on_arrival(state.players[taker], card))
        at_issue &= at_issue - 1


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    player = state.players[seat]
    secret = player.secret
    for place in range(cards.MENU_SIZE):
        out.menu[state.menu[place] - 1] = 1
    copy_counts(out.unseen, state.unplayed, SLOTS)
    copy_counts(out.own_table, player.forms, NUM_FORMS)

    best_rival = _BELOW_ALL_SCORES
    for index in range(state.num_players):
        holder, place = wrap(seat + index, state.num_players), out.seats[index]
        observe_hand(state, seat, holder, out, place)
        observe_table(state, holder, place)
        place.table_points = state.table_points[holder] if state.phase != Phase.OVER else 0
        place.actor = Phase.PICK < state.phase < Phase.OVER and holder == state.actor
        if index:
            best_rival = max(best_rival, place.score + place.table_points)
    out.lead = out.seats[0].score + out.seats[0].table_points - best_rival
    if state.phase == Phase.OVER:
        return

    if secret.picked:
        out.seats[0].hand[secret.slot] -= 1
    is_copying = secret.picked and state.acting >> seat & 1
    phase = Phase.COPY.value if is_copying else state.phase
    observe_choices(state, seat, phase, out)
    out.phase[phase] = out.round[state.round] = 1
    out.turns_left = cards_in_hand(state)
    out.uramaki_prize = next_uramaki_prize(state) if state.menu[cards.ROLL] == Kind.URAMAKI else 0
    out.soups = state.soups
    out.declared[0], out.declared[1] = secret.chopsticks, secret.spoons
