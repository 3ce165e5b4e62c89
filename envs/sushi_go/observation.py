"""What a network sees."""

from snackzoo.envs.engine.counts import copy_counts, subtract_counts
from snackzoo.envs.engine.kernel import Record, inlined, kernel, popcount
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sushi.draft import RIGHT, hand_of, has_seen
from snackzoo.envs.sushi_go import cards
from snackzoo.envs.sushi_go.cards import KINDS, MAX_PLAYERS, ROUNDS
from snackzoo.envs.sushi_go.redraw import misses_the_draw
from snackzoo.envs.sushi_go.rules import picking_for
from snackzoo.envs.sushi_go.scoring import points_gained

LAYOUT = Layout(
    blocks=[
        Block(
            "round", (ROUNDS,), "The first, the second or a later round; all 0 at the end", axes=("round",)
        ),
        Block("turns_left", (), "Turns left in the round, this one included", 10),
        Block("passing_right", (), "Hands go to the previous seat this round"),
        Block("using_chopsticks", (), "The observer is taking two cards this turn"),
        Block("controls_dummy", (), "The observer controls the dummy this turn"),
        Block("picking_for_dummy", (), "The observer's next pick is the dummy's"),
        Block("picked", (KINDS,), "The observer's picks so far this turn, by card", axes=("card",)),
        Block(
            "gain",
            (cards.SQUID + 1,),
            "Points that each of cards 0 to 5 in hand would add to the table",
            6,
            axes=("scoring_card",),
        ),
        Block(
            "unseen", (KINDS,), "Cards that may be in the deck or in a hand not yet seen", 12, axes=("card",)
        ),
        Block("score_lead", (), "Score plus table points, less the best rival's", 20),
        Block("maki_lead", (), "Maki icons, less the best rival's", 5),
        Block("pudding_lead", (), "Puddings, less the best rival's", 3),
        Block("pudding_cushion", (), "Puddings, less the worst rival's", 3),
    ],
    seat_blocks=[
        Block(
            "hand",
            (KINDS,),
            "Cards known to be in this hand; the observer's leaves out its picks",
            3,
            axes=("card",),
        ),
        Block("hidden", (), "Cards in this hand that the observer does not know; the dummy's pile", 10),
        Block("sets", (3,), "Tempura, sashimi and dumplings on the table", 4, axes=("set",)),
        Block(
            "unfinished", (3,), "Has a spare tempura; one spare sashimi; two spare sashimi", axes=("spare",)
        ),
        Block("maki", (), "Maki icons", 8),
        Block("free_wasabi", (), "Wasabi without a nigiri"),
        Block("chopsticks", (), "Chopsticks on the table"),
        Block("puddings", (), "Puddings from all rounds", 4),
        Block("soy_sauce", (), "Soy sauces on the table"),
        Block("colours", (), "Colours on the table", 8),
        Block(
            "other_colours", (2,), "Has a nigiri or wasabi; has a pudding from this round", axes=("colour",)
        ),
        Block("table_points", (), "What the table is worth before prizes", 20),
        Block("score", (), "Points from the rounds scored", 50),
    ],
    max_places=MAX_PLAYERS,
)

_FAR = 1000


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    if state.round < state.rounds:
        out.round[min(state.round, ROUNDS - 1)] = 1
    out.turns_left = state.turns_left
    out.passing_right = state.direction == RIGHT
    copy_counts(out.unseen, state.unplayed, KINDS)
    players = state.num_players
    for offset in range(players):
        holder = wrap(seat + offset, players)
        observe_hand(state, seat, holder, out.seats[offset], out)
        observe_table(state.players[holder], out.seats[offset])
        out.seats[offset].score = state.scores[holder]
    if state.dummy:
        observe_table(state.players[cards.DUMMY], out.seats[cards.DUMMY])
        out.seats[cards.DUMMY].hidden = max(state.turns_left - 1, 0)
    observe_picks(state, seat, out)
    observe_leads(state, out)


@inlined
def observe_table(player: Record, block: Record) -> None:
    table = player.table
    tempura, sashimi = table[cards.TEMPURA], table[cards.SASHIMI]
    block.sets[0], block.sets[1], block.sets[2] = tempura, sashimi, table[cards.DUMPLING]
    block.unfinished[0] = tempura % 2
    block.unfinished[1] = sashimi % 3 == 1
    block.unfinished[2] = sashimi % 3 == 2
    block.maki = player.maki
    block.free_wasabi = player.free_wasabi
    block.chopsticks = table[cards.CHOPSTICKS]
    block.puddings = player.puddings
    block.soy_sauce = table[cards.SOY_SAUCE]
    block.colours = popcount(player.colours)
    block.other_colours[0] = player.colours & cards.COLOUR_BIT[cards.EGG] != 0
    block.other_colours[1] = table[cards.PUDDING] > 0
    block.table_points = player.points


@inlined
def observe_hand(state: Record, seat: int, holder: int, block: Record, out: Record) -> None:
    hand = hand_of(state, holder)
    if has_seen(state, seat, hand):
        copy_counts(block.hand, state.hands[hand], KINDS)
        subtract_counts(out.unseen, state.hands[hand], KINDS)
        if holder == state.controller and misses_the_draw(state, seat):
            block.hand[state.drawn] -= 1
            out.unseen[state.drawn] += 1
            block.hidden = 1
    else:
        returned = state.public[hand, cards.CHOPSTICKS]
        block.hand[cards.CHOPSTICKS] = returned
        out.unseen[cards.CHOPSTICKS] -= returned
        block.hidden = state.turns_left + (holder == state.controller) - returned


@inlined
def observe_picks(state: Record, seat: int, out: Record) -> None:
    player, hand = state.players[seat], out.seats[0].hand
    for pick in range(player.num_picks):
        out.picked[player.picks[pick]] += 1
        hand[player.picks[pick]] -= 1
    out.using_chopsticks = player.using_chopsticks
    out.controls_dummy = seat == state.controller
    receiver = picking_for(state, seat)
    out.picking_for_dummy = receiver != seat
    for card in range(cards.SQUID + 1):
        out.gain[card] = points_gained(state.players[receiver], card) * (hand[card] > 0)


@inlined
def observe_leads(state: Record, out: Record) -> None:
    best_score, most_maki, most_puddings, fewest_puddings = -_FAR, 0, 0, _FAR
    for offset in range(1, state.places):
        rival = out.seats[offset]
        if offset < state.num_players:
            best_score = max(best_score, rival.score + rival.table_points)
        most_maki = max(most_maki, rival.maki)
        most_puddings = max(most_puddings, rival.puddings)
        fewest_puddings = min(fewest_puddings, rival.puddings)
    own = out.seats[0]
    out.score_lead = own.score + own.table_points - best_score
    out.maki_lead = own.maki - most_maki
    out.pudding_lead = own.puddings - most_puddings
    out.pudding_cushion = own.puddings - fewest_puddings
