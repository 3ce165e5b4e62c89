"""What a network sees: the table, and the outlook of the likeliest choices."""

import numpy as np

from snackzoo.envs.engine.kernel import Array, Record, inlined, kernel, popcount, scratch
from snackzoo.envs.engine.layout import Block, Layout
from snackzoo.envs.engine.seats import wrap
from snackzoo.envs.sosig import outlook, pieces
from snackzoo.envs.sosig.actions import JOIN_SLOTS, JOIN_WAYS, SPOT_WAYS, SPOTS_SHOWN, TARGETS_SHOWN
from snackzoo.envs.sosig.grid import joins_saucy, site_at
from snackzoo.envs.sosig.orders import face_up_order
from snackzoo.envs.sosig.outlook import YES, Outcome, Summary
from snackzoo.envs.sosig.pieces import BURN, CHOMP, MAX_TARGETS, Award, Flavour, Shape
from snackzoo.envs.sosig.sabotage import list_targets
from snackzoo.envs.sosig.stacks import turns_left
from snackzoo.envs.sosig.state import Phase

COUNTDOWN = (0, 2, 4, 8)

# A card is its shape, its flavour, then its spinner halves.
_FLAVOURS = len(Shape)
_SPINNERS = _FLAVOURS + len(Flavour)
_CARD = _SPINNERS + 1


LAYOUT = Layout(
    blocks=[
        Block("phase", (4,), "The decision under way: take, place, victim, target", axes=("phase",)),
        Block(
            "held", (_CARD,), "The card to be placed: shape (3), flavour (4), spinner halves", axes=("face",)
        ),
        Block("market", (3, _CARD), "The face-up head and the two bodies, likewise", axes=("market", "face")),
        Block(
            "takes",
            (3, len(Outcome)),
            "Taking each: the best outcomes, column by column",
            YES,
            axes=("market", "outcome"),
        ),
        Block(
            "joins",
            (JOIN_SLOTS, JOIN_WAYS, len(Outcome)),
            "The outcome of each `join` action",
            YES,
            axes=("join", "join_way", "outcome"),
        ),
        Block(
            "spots",
            (SPOTS_SHOWN, SPOT_WAYS, 3),
            "The first `spot` actions: legal, spinners, crowded",
            axes=("spot", "spot_way", "spot_fact"),
        ),
        Block(
            "ends",
            (JOIN_SLOTS, len(Summary)),
            "A summary of what each of your joins would continue",
            YES,
            axes=("join", "summary"),
        ),
        Block(
            "end_sites",
            (JOIN_SLOTS, 3),
            "For each join: saucy end, two or more ends, spinner halves",
            axes=("join", "site_fact"),
        ),
        Block("sabotage", (2,), "The Mystery Meat in hand is a chomp, a burn", axes=("sabotage",)),
        Block(
            "targets",
            (TARGETS_SHOWN, len(Summary)),
            "A summary of the Sosig of each first target",
            YES,
            axes=("target", "summary"),
        ),
        Block(
            "target_harm",
            (TARGETS_SHOWN, 2),
            "For each: points that a burn costs, a meaty card",
            2,
            axes=("target", "harm"),
        ),
        Block(
            "pending", (2,), "Mystery Meats still to draw this turn; an extra turn is due", axes=("pending",)
        ),
        Block(
            "orders",
            (2, 3),
            "Each face-up order: length, points, Mystery Meat symbol",
            YES,
            axes=("order", "order_term"),
        ),
        Block(
            "order_shapes",
            (2, pieces.MAX_SHAPE, 3),
            "Each body of its shape: left, straight, right",
            axes=("order", "body", "bend"),
        ),
        Block(
            "award",
            (len(Award),),
            "Meaty, pastry, saucy, spicy, bends, straights, longest, Sosigs, flavours",
            axes=("award",),
        ),
        Block("award_terms", (3,), "Its minimum, prize and penalty", 4, axes=("award_term",)),
        Block("stacks", (4,), "Cards face down: heads, bodies, orders, Mystery Meat", 24, axes=("stack",)),
        Block(
            "countdown",
            (2, len(COUNTDOWN)),
            "The head stack, and the body stack, holds at most 0, 2, 4, 8",
            axes=("piece_stack", "threshold"),
        ),
        Block("own_turns", (), "Turns left to you, if the smaller stack lost a card at every turn", 6),
        Block(
            "unseen",
            (len(Shape), len(Flavour)),
            "Heads, straights and bends face down, by flavour",
            6,
            axes=("shape", "flavour"),
        ),
        Block("mystery_meat", (3,), "Chomps, burns and bonus cards face down", 4, axes=("mystery_meat",)),
        Block("lead", (), "Your score less the best rival's", 10),
        Block(
            "races",
            (2,),
            "Your lead over the best rival in meaty cards, and by the award's measure",
            4,
            axes=("race",),
        ),
    ],
    seat_blocks=[
        Block("to_move", (), "It is this seat's turn"),
        Block("victim", (), "It has been chosen as the victim"),
        Block("score", (), "Its score if the game ended now", 20),
        Block(
            "lines",
            (7,),
            "That score's lines: cards, spicy, meaty, unfinished, orders, bonus, award",
            10,
            axes=("score_line",),
        ),
        Block(
            "totals",
            (5,),
            "Meaty cards, award measure, cards, joins, Sosigs waiting for an order",
            6,
            axes=("total",),
        ),
        Block(
            "best",
            (len(Summary),),
            "A summary of its first join; when you pick a victim, first target",
            YES,
            axes=("summary",),
        ),
    ],
    max_places=pieces.MAX_SEATS,
)


@inlined
def _write_card(row: Array, face: int) -> None:
    row[pieces.SHAPE[face]] = row[_FLAVOURS + pieces.FLAVOUR[face]] = 1
    row[_SPINNERS] = popcount(pieces.SPINNER[face, 0])


@kernel
def _write_table(state: Record, out: Record) -> None:
    if state.phase != Phase.OVER:
        out.phase[state.phase] = 1
    if state.held != pieces.NO_CARD:
        _write_card(out.held, state.held)
    for slot in range(3):
        _write_card(out.market[slot], state.market[slot])
    out.sabotage[0], out.sabotage[1] = state.sabotage == CHOMP, state.sabotage == BURN
    out.pending[0], out.pending[1] = state.draws_owed, state.extra_turn
    for slot in range(2):
        order, row = face_up_order(state, slot), out.orders[slot]
        row[0], row[1], row[2] = order.length, order.points, YES * order.mystery
        for body in range(order.length - 2 if order.path else 0):
            out.order_shapes[slot, body, (order.path >> 2 * body & 3) - 1] = 1
    award, terms = state.award, out.award_terms
    out.award[award.kind] = 1
    terms[0], terms[1], terms[2] = award.minimum, award.prize, award.penalty


@kernel
def _write_stacks(state: Record, out: Record) -> None:
    out.stacks[0], out.stacks[1] = state.heads.size, state.bodies.size
    out.stacks[2], out.stacks[3] = state.order_stack.size, state.mystery_meat.size
    for stack in range(2):
        for column, size in enumerate(COUNTDOWN):
            out.countdown[stack, column] = out.stacks[stack] <= size
    for shape in range(3):
        for flavour in range(4):
            out.unseen[shape, flavour] = state.unseen[shape, flavour]
    chomps = burns = 0
    for place in range(state.mystery_meat.size):
        chomps += state.mystery_meat.cards[place] == CHOMP
        burns += state.mystery_meat.cards[place] == BURN
    left = out.mystery_meat
    left[0], left[1], left[2] = chomps, burns, state.mystery_meat.size - chomps - burns


@kernel
def _write_seat(state: Record, seat: int, choosing_victim: bool, out: Record) -> None:
    area, lines, totals = state.areas[seat], out.lines, out.totals
    points = area.points
    out.to_move = state.acting >> seat & 1
    out.victim = state.phase == Phase.TARGET and state.victim == seat
    out.score = state.scores[seat]
    lines[0], lines[1], lines[2], lines[3] = points.cards, points.spicy, points.meaty, points.unfinished
    lines[4], lines[5], lines[6] = points.orders, points.bonus, points.award
    totals[0], totals[1], totals[2] = area.meaty, area.award, area.num_cards
    totals[3], totals[4] = area.num_joins, area.num_waiting
    if choosing_victim:
        if state.victims >> seat & 1:
            targets = scratch(MAX_TARGETS, np.int32)
            list_targets(state, seat, targets)
            outlook.write_target(state, targets[0], out.best)
    elif area.num_joins:
        outlook.write_end(state, area, site_at(state, area, 0), out.best)


@kernel
def observe(state: Record, seat: int, out: Record) -> None:
    area, players, acting = state.areas[seat], state.num_players, state.acting >> seat & 1 != 0
    _write_table(state, out)
    _write_stacks(state, out)
    out.own_turns = turns_left(state) // players
    for rank in range(min(area.num_joins, JOIN_SLOTS)):
        site, row = site_at(state, area, rank), out.end_sites[rank]
        outlook.write_end(state, area, site, out.ends[rank])
        row[0], row[1], row[2] = joins_saucy(state, site), popcount(site.open) > 1, popcount(site.spinner)

    score, meaty, award = -(1 << 15), 0, 0
    for place in range(players):
        other = wrap(seat + place, players)
        _write_seat(state, other, acting and state.phase == Phase.VICTIM, out.seats[place])
        if place:
            rival = state.areas[other]
            score = max(score, state.scores[other])
            meaty, award = max(meaty, rival.meaty), max(award, rival.award)
    out.lead = state.scores[seat] - score
    out.races[0], out.races[1] = area.meaty - meaty, area.award - award

    if acting and state.phase == Phase.TAKE:
        outlook.write_takes(state, area, out)
    elif acting and state.phase == Phase.PLACE:
        outlook.write_placements(state, area, out)
    elif acting and state.phase == Phase.TARGET:
        outlook.write_targets(state, out)
