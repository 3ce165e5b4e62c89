"""A seat's history holds all that the seat has seen and done, and nothing else."""

import json
import random
from collections import Counter

import pytest
from suite.cases import CASES, KUHN_CASE, at_once, every_game, every_variant, positions, random_game

import snackzoo


def of_game(name):
    return pytest.mark.parametrize("case", [case for case in CASES if case.game == name], ids=str)


def tables_of(case, seed=0):
    moves, end = random_game(case, seed)
    return [*(table for table, _, _ in moves), end]


def shown(table, seat):
    return json.dumps(table.view(seat)), table.observe(seat).tobytes(), table.action_mask(seat).tobytes()


def branch(table, seat, choices, steps):
    """After each step: all that the seat has been shown or has done since `table`, and its history."""
    lived, last = (), shown(table, seat)
    for _ in range(steps):
        if table.done:
            return
        mover, action = table.seat, choices(table)
        table.step(action)
        if mover == seat or table.game == "sosig":  # where every move is made in the open
            lived += (action,)
        if (now := shown(table, seat)) != last:
            lived, last = (*lived, now), now
        yield lived, json.dumps(table.history(seat))


def assert_histories_match_experience(case, count=3, branches=6, seeds=(0,)):
    """Games that part a little, in hidden cards or moves, have equal histories just if they look alike."""
    for number, table in enumerate(positions(case, count, seeds)):
        seat, dice, usual = number % case.players, random.Random(number), {}

        def choices(table, dice=dice, usual=usual):
            legal = table.legal_actions()
            liked = max(legal, key=lambda action: usual.setdefault((table.seat, action), dice.random()))
            return dice.choice(legal) if dice.random() < 1 / case.players else liked

        pairs = set()
        for twin in range(branches):
            start = table.resample(seat, seed=twin) if twin % 2 else table.clone()
            pairs.update(branch(start, seat, choices, case.players + 4))
        assert len({lived for lived, _ in pairs}) == len(pairs), "a history tells what the seat cannot know"
        assert len({history for _, history in pairs}) == len(pairs), "a history forgets"


@every_variant
def test_histories_are_equal_just_where_a_seat_cannot_tell_games_apart(case):
    assert_histories_match_experience(case)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda table, told: [told, table.view(None)], "cannot know"),
        (lambda table, told: [event["event"] for event in told], "forgets"),
    ],
)
def test_the_check_notices_a_leak_and_a_lapse(fault, message, monkeypatch):
    honest = snackzoo.Table.history
    monkeypatch.setattr(snackzoo.Table, "history", lambda table, seat: fault(table, honest(table, seat)))
    with pytest.raises(AssertionError, match=message):
        assert_histories_match_experience(KUHN_CASE)


@every_variant
def test_a_history_is_plain_json_and_tells_secrets_only_to_their_seat(case):
    end = random_game(case, 0)[1]
    everything, histories = end.history(None), [end.history(seat) for seat in range(case.players)]
    assert json.loads(json.dumps(everything)) == everything
    assert {event["seat"] for event in everything} <= {None, *range(case.players)}
    secrets = {"dealt", "chose"} if case.game in ("fruit_spy", "kuhn_poker") else set()
    if case.game.startswith("sushi"):
        secrets = {"received", "drew", "declared", "picked", "picked_for_dummy", "will_copy"}
    for seat, history in enumerate(histories):
        assert history == [
            event for event in everything if event["event"] not in secrets or event["seat"] in (seat, None)
        ]
    assert all(end.setup.game.render_events([event], 0) for event in everything if event["event"] != "chose")


@at_once
def test_the_order_of_simultaneous_steps_changes_no_history(case):
    moves, end = random_game(case, 1, True)
    actions, seats = [action for _, _, action in moves], [seat for _, seat, _ in moves]
    in_order = snackzoo.GameRecord.of(end.setup, 1, actions, seats=seats)
    assert in_order.actions != actions
    for seat in range(case.players):
        assert in_order.replay().history(seat) == end.history(seat)


def test_two_ways_to_one_position_have_different_histories():
    tables = [snackzoo.position("fruit_spy", 3, daly=4, papa=5) for _ in range(2)]
    for table, (first, second) in zip(tables, [("1@0", "2@1"), ("2@1", "1@0")], strict=True):
        for name in (first, "1@2", "1@3", second, "2@2", "2@3"):
            table.step(table.action_id(name))
    assert tables[0] == tables[1]
    assert all(tables[0].history(seat) != tables[1].history(seat) for seat in range(3))


@every_game
def test_a_record_gives_the_history_move_by_move(case):
    moves, end = random_game(case, 0)
    record = snackzoo.GameRecord.of(end.setup, 0, [action for _, _, action in moves])
    parts = record.events(1)
    for move in (0, 1, len(moves) // 2, len(moves)):
        assert [event for part in parts[: move + 1] for event in part] == tables_of(case)[move].history(1)
    with pytest.raises(snackzoo.InputError, match="seat"):
        record.events(case.players)


def stories(case, seat):
    """The events of each step of two games, with the view after it."""
    for seed in (0, 2):
        moves, end = random_game(case, seed)
        parts = snackzoo.GameRecord.of(end.setup, seed, [action for _, _, action in moves]).events(seat)
        yield zip(parts, (table.view(seat) for table in tables_of(case, seed)), strict=True)


@of_game("fruit_spy")
def test_the_boards_of_fruit_spy_follow_from_the_history(case):
    for story in stories(case, 1):
        boards = case.options.get("boards", 6)
        down, strengths, card = [None] * boards, [[0] * case.players for _ in range(boards)], None
        for events, view in story:
            for event in events:
                kind, seat, board = event["event"], event["seat"], event.get("board")
                if kind == "dealt":
                    fixed = {key: event[key] for key in ("daly", "papa", "tokens")}
                elif kind == "chose":
                    card = event["card"]
                elif kind == "played":
                    owner, turned_up = event["owner"], event["turned_up"]
                    assert (
                        owner is None
                        or owner == down[board]["seat"] == (seat + event["owner_offset"]) % case.players
                    )
                    down[board], card = None if turned_up == "tool" else {"seat": seat, "card": card}, None
                    if turned_up not in (None, "tool"):
                        strengths[board][owner] += int(turned_up)
                    fixed |= {move["figure"]: move["board"] for move in event["moved"]}
                elif kind == "revealed":
                    strengths[board][seat] += 0 if event["card"] == "tool" else int(event["card"])
                    down[board] = None
            assert view.items() >= {**fixed, "face_down": down, "strengths": strengths}.items()
        won = [[a["value"] for a in event["awards"] if a["seat"] == seat] for seat in range(case.players)]
        assert list(map(sum, won)) == view["scores"]


@of_game("sushi_go")
def test_the_hands_of_sushi_go_follow_from_the_history(case):
    for story in stories(case, 1):
        hands, picked = [Counter() for _ in range(case.players)], Counter()
        for events, view in story:
            played = [event for event in events if event["event"].startswith("played")]
            for event in played:
                second = event.get("second_card")
                hands[event["seat"]] += Counter(chopsticks=bool(second))
                hands[event["seat"]] -= Counter([event["card"], second])
            if played:
                step = 1 if view["passing"] == "left" else -1
                hands, picked = hands[-step:] + hands[:-step], Counter()
            for event in events:
                if event["event"] == "received":
                    hands[1] = Counter(event["cards"])
                elif event["event"] == "drew":
                    hands[1][event["card"]] += 1
                elif event["event"].startswith("picked") and not played:
                    picked[event["card"]] += 1
                elif event["event"] == "scored":
                    hands = [Counter() for _ in hands]
                    sheet = {entry["line"]: entry["points"] for entry in event["sheet"]}
                    assert all(
                        sheet.get(line, 0) == points
                        for line, points in view["players"][event["seat"]]["last_round"].items()
                    )
            assert sorted((hands[1] - picked).elements()) == view["hand"]


@of_game("sushi_go_party")
def test_the_cards_shown_in_party_are_those_of_the_history(case):
    for story in stories(case, 1):
        for events, view in story:
            own = view["players"][1]
            for event in events:
                kind = event["event"]
                if kind == "served":
                    assert event["menu"] == view["menu"]
                elif kind == "received":
                    assert sorted(card.partition(" ")[0] for card in event["cards"]) == view["hand"]
                    assert sorted(card for card in event["cards"] if "#" in card) == own["numbered"]
                elif kind == "drew":
                    assert sorted(event["cards"]) == view["drawn"]
                elif kind == "scored":
                    assert sum(entry["points"] for entry in event["sheet"]) == view["scores"][event["seat"]]
            kinds = [event["event"] for event in events]
            if events and view["phase"] == "pick" and not own["picked"] and not own["declared"]:
                assert ("received" in kinds) == (view["turn"] < case.players)


@of_game("sosig")
def test_the_table_of_sosig_follows_from_the_history(case):
    for story in stories(case, 0):
        areas, meat = [[] for _ in range(case.players)], None
        for events, view in story:
            meat = Counter(view["unseen"]["mystery_meat"]) if meat is None else meat
            for event in events:
                kind = event["event"]
                if kind == "dealt":
                    market = {slot: event[slot] for slot in ("head", "body_0", "body_1")}
                elif kind == "orders":
                    orders = [event["first"], event["second"]]
                elif kind == "took":
                    assert event["card"] == view["held"]
                    market |= {event["source"]: event["turned_up"]} if event["turned_up"] else {}
                elif kind == "placed":
                    areas[event["seat"]].append([event["x"], event["y"], event["card"]["flavour"], False, ""])
                elif kind in ("chomped", "burnt"):
                    card = next(
                        card for card in areas[event["victim"]] if card[:2] == [event["x"], event["y"]]
                    )
                    card[3] |= kind == "burnt"
                    card[4] = "".join(side for side in "NESW" if side in [*card[4], *event.get("sides", ())])
                elif kind == "drew":
                    meat[event["card"] + (f"_{event['points']}" if event["points"] else "")] -= 1
            keys = ("x", "y", "flavour", "burnt", "chomped")
            assert [[[card[key] for key in keys] for card in area] for area in view["areas"]] == areas
            assert (view["market"], view["orders"]) == (list(market.values()), orders)
            assert Counter(view["unseen"]["mystery_meat"]) == meat
