"""What the seats are told as a game goes on."""

from snackzoo.envs.engine.events import CHANCE, EVERYONE, Event, tell
from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel
from snackzoo.envs.engine.sheets import add_points, sheet
from snackzoo.envs.sushi.draft import hand_of
from snackzoo.envs.sushi.events import add_copies, hands_are_new
from snackzoo.envs.sushi_go.cards import CHOPSTICKS, DUMMY, KINDS, NAMES, USE_CHOPSTICKS
from snackzoo.envs.sushi_go.rules import picking_for
from snackzoo.envs.sushi_go.state import SCORE_SHEET

_CARD = (None, *NAMES)  # from 1, so that 0 is no card
_LINES = (*SCORE_SHEET, "pudding", "earlier")
_PUDDING_LINE, _EARLIER_LINE = map(_LINES.index, ("pudding", "earlier"))

RECEIVED, DREW, DECLARED, PICKED, PICKED_FOR_DUMMY, PLAYED, PLAYED_FOR_DUMMY, SCORED, ENDED = range(9)
EVENTS = (
    Event("received", items=("cards", NAMES)),
    Event("drew", {"card": _CARD}),
    Event("declared", {"card": _CARD}),
    Event("picked", {"card": _CARD}),
    Event("picked_for_dummy", {"card": _CARD}),
    Event("played", {"card": _CARD, "second_card": _CARD}),
    Event("played_for_dummy", {"card": _CARD}),
    Event("scored", {"round": int}, sheet(_LINES)),
    Event("ended", {"puddings": int}, sheet(_LINES)),
)


@kernel
def narrate(before: Record, seat: int, action: int, after: Record, story: Array) -> None:
    if seat != CHANCE:
        if action == USE_CHOPSTICKS:
            tell(story, 1 << seat, DECLARED, seat, CHOPSTICKS + 1)
        else:
            kind = PICKED if picking_for(before, seat) == seat else PICKED_FOR_DUMMY
            tell(story, 1 << seat, kind, seat, action + 1)
        if after.turns_left == before.turns_left and after.round == before.round:
            return
        tell_reveal(before, after, story)
        if after.round != before.round:
            tell_scores(before, after, story)
    # A card from the dummy's pile may have joined a hand that was known.
    if after.acting and (hands_are_new(after) or after.dummy):
        tell_hands(after, story)


@inlined
def tell_reveal(before: Record, after: Record, story: Array) -> None:
    for seat in range(after.num_players):
        played, two = after.players[seat].last_played, after.players[seat].num_last_played > 1
        tell(story, EVERYONE, PLAYED, seat, played[0] + 1, (played[1] + 1) * two)
    if after.dummy:
        tell(story, EVERYONE, PLAYED_FOR_DUMMY, before.controller, after.players[DUMMY].last_played[0] + 1)


@inlined
def tell_scores(before: Record, after: Record, story: Array) -> None:
    for seat in range(after.num_players):
        tell(story, EVERYONE, SCORED, seat, after.round)
        add_points(story, _EARLIER_LINE, before.scores[seat])
        for line, points in enumerate(after.players[seat].last_round):
            add_points(story, line, points)
    for seat in range(0 if after.acting else after.num_players):
        player = after.players[seat]
        tell(story, EVERYONE, ENDED, seat, player.puddings)
        add_points(story, _EARLIER_LINE, after.scores[seat] - player.pudding_points)
        add_points(story, _PUDDING_LINE, player.pudding_points)


@inlined
def tell_hands(state: Record, story: Array) -> None:
    for seat in range(state.num_players):
        hand, drawn = state.hands[hand_of(state, seat)], state.drawn if seat == state.controller else -1
        tell(story, 1 << seat, RECEIVED, seat)
        for card in range(KINDS):
            add_copies(story, card, hand[card] - (card == drawn))
        if drawn >= 0:
            tell(story, 1 << seat, DREW, seat, drawn + 1)
