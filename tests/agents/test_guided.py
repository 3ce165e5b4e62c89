"""Search with a network."""

import math
import pickle
import sys

import numpy as np
import pytest
from solved_games import HEADS, LOTTERY, TAILS, Coins, Nim, table_of
from twins import check_same_advice_for_twins, positions

import snackzoo
from snackzoo import InputError, make_agent
from snackzoo.agents.arena.entries import games_per_chunk
from snackzoo.agents.base import Decisions
from snackzoo.agents.guided import GuidedAgent
from snackzoo.agents.guided.forest import Growth, run_together
from snackzoo.agents.guided.settings import GuidedSettings
from snackzoo.agents.guided.worlds import believe
from snackzoo.agents.identity import digest_of
from snackzoo.envs.engine.table import Table
from snackzoo.envs.fruit_spy.pieces import BOARDS, CARDS, STATE


class Blank:
    """Knows nothing, and counts what it is asked."""

    def __init__(self):
        self.batches = []

    def evaluate(self, observations, masks):
        self.batches.append(len(masks))
        return np.zeros(masks.shape), np.full(len(masks), 0.5)


class Fussy:
    """Any change to what it reads or remembers changes its answers. Its memory counts its decisions."""

    history, memory_size = 5, 2

    def __init__(self):
        self.seen = []

    def evaluate(self, observations, masks, memory):
        self.seen += zip(observations.copy(), memory.copy(), strict=True)
        memory[:, 0] += 1
        memory[:, 1] = np.sin(memory[:, 1] + (observations * np.arange(observations.shape[1])).sum(1))
        return np.sin(99 * memory[:, 1:] + np.arange(masks.shape[1])), (1 + memory[:, 1]) / 2


@pytest.mark.parametrize(("players", "network"), [(3, "pretrained"), (4, "pretrained"), (3, Fussy)])
@pytest.mark.parametrize("game", snackzoo.games())
def test_guided_gives_the_same_advice_wherever_its_seat_sees_the_same(game, players, network):
    check_same_advice_for_twins(
        GuidedAgent(400, 1, network() if callable(network) else network), game, players
    )


def test_opponents_do_not_see_a_secret_pick():
    advice = GuidedAgent(6000, 0, Blank()).advise(table_of(Coins, shown=False))
    # In each world the opponent makes one guess, so exactly one of the two picks wins.
    assert advice.values[HEADS] + advice.values[TAILS] == pytest.approx(1)


def test_opponents_learn_to_answer_a_pick_that_is_shown():
    advice = GuidedAgent(20_000, 0, Blank()).advise(table_of(Coins, shown=True))
    assert advice.action == LOTTERY
    assert advice.values[LOTTERY] == pytest.approx(0.25, abs=0.03)
    assert advice.errors[LOTTERY] == pytest.approx(math.sqrt(0.25 * 0.75 / advice.visits[LOTTERY]), rel=0.1)
    assert max(advice.values[HEADS], advice.values[TAILS]) < 0.15


@pytest.mark.parametrize("pile", [2, 3, 5, 6, 7, 9, 10, 11])
def test_a_network_that_knows_nothing_still_finds_a_forced_win(pile):
    assert GuidedAgent(20_000, 0, Blank()).act(table_of(Nim, pile=pile)) + 1 == pile % 4


def test_the_networks_value_decides_where_the_end_is_out_of_reach():
    class Wise:
        def evaluate(self, observations, masks):
            # It prefers taking one, and knows who wins.
            return np.eye(4)[[0] * len(masks)], observations[:, 0] % 4 != 0

    assert [GuidedAgent(300, 0, Wise(), horizon=1).act(table_of(Nim, pile=pile)) for pile in (102, 103)] == [
        1,
        2,
    ]


@pytest.mark.parametrize("evaluations", [1, 2, 17, 60, 200, 3000])
def test_advice_covers_every_legal_action_within_the_budget(evaluations):
    table, network = list(map(Table.clone, positions("fruit_spy", 4, 0, 9)))[1], Blank()
    agent = make_agent(f"guided:{evaluations}", 0, network=network)
    advice = agent.advise(table)
    assert evaluations * 0.7 - 16 < sum(network.batches) <= evaluations
    assert sorted(advice.names) == sorted(advice.errors) == table.legal_actions()
    assert advice.action == agent.act(table) and agent.probabilities(table)[advice.action] > 0
    best = next(iter(advice.names))
    assert agent.probabilities(table).argmax() == best
    assert agent.value(table) == pytest.approx(advice.values[best] if advice.visits[best] else 0.5)
    for action, value in advice.values.items():
        assert 0 <= value <= 1 if advice.visits[action] else math.isnan(value)
    assert str(advice).splitlines()[0].endswith("error")


def test_with_one_evaluation_it_is_its_network():
    table = snackzoo.new_table("fruit_spy", seed=0)
    alone, guided = (make_agent(name, 0).probabilities(table) for name in ("pretrained", "guided:1"))
    assert guided.tolist() == alone.tolist()


def test_many_tables_share_the_networks_batches_and_keep_their_own_answers():
    batch, network = snackzoo.make_batch("sushi_go", 20, seed=0), Blank()
    batch.reset()
    agent, rows = GuidedAgent(200, 0, network), np.arange(20)
    together = agent.act_batch(Decisions(batch.setup, batch.states, rows, rows))
    calls = len(network.batches)
    alone = [agent.act_batch(Decisions(batch.setup, batch.states, [row], [row]))[0] for row in rows]
    assert together.tolist() == alone and len(network.batches) - calls > 10 * calls


def test_a_network_is_shown_the_history_and_memory_that_real_play_would_give_it():
    table, network = snackzoo.new_table("fruit_spy", 3, seed=0, history=Fussy.history), Fussy()
    agent = GuidedAgent(300, 0, network, doubt=1)
    for _ in range(6):
        table.step(agent.act(table))
    network.seen.clear()
    agent.act(table)
    turns = {False: set(), True: set()}
    for observation, memory in network.seen:
        blocks = table.decode(observation)
        turns[bool(memory[0] >= 2)].add(int(CARDS - blocks["hand_size"][0] - memory[0]))
        # The last event is the play of the seat before: its kind, its place and its board.
        assert blocks["history"][-1, :2].tolist() == [3, 3]
    # The searcher has counted all its plays. The others start afresh, as on a resample.
    assert 0 in turns[True] and turns[False] == {2}


@pytest.mark.parametrize("move_on", ["reveal", "play"])
def test_retraced_moves_lead_to_each_world(move_on):
    for seed in range(12):
        table, player = (
            snackzoo.new_table("fruit_spy", 3 + seed % 3, seed, move_on=move_on),
            make_agent("random", seed),
        )
        while not table.done:
            worlds = np.vstack([table.resample(table.seat, each).memory for each in range(3)]).view(STATE)[
                :, 0
            ]
            deal = snackzoo.new_table("fruit_spy", table.num_players, 99, move_on=move_on)
            past = table.setup.game.retrace(deal.state, worlds, table.history(table.seat))
            for world, actions in zip(worlds, past.actions.T, strict=True):
                again = deal.clone()
                for seat, action in zip(past.seats, actions, strict=True):
                    again.step(action, seat)
                assert again.view(None) == Table(table.setup, np.array([world]).view(np.uint8)[None]).view(
                    None
                )
            table.step(player.act(table))


@pytest.mark.parametrize("doubt", [0.001, 0.5, 1])
def test_worlds_are_as_likely_as_the_network_finds_the_moves_that_were_seen(doubt):
    class Sevens:
        """Plays its 7 on board 0, and anything else on board 1."""

        memory_size = 0

        def evaluate(self, observations, masks):
            logits = np.full(masks.shape, -30.0)
            logits[:, [6, *range(CARDS, CARDS + 6), 2 * CARDS - 1]] = 0
            return logits, np.zeros(len(masks))

    table = snackzoo.new_table("fruit_spy", seed=0)
    table.step(table.action_id("1@0"))
    growth = Growth(table.setup, GuidedSettings(doubt=doubt), 4000, np.zeros(0))
    work = believe(growth, table.memory, 1, table.past(1).events, np.random.default_rng(0))
    cards = run_together([work], Sevens())[0](4000).view(STATE)["down_card"][:, 0, 0]
    seven, other = (1 - doubt) / CARDS + doubt / (BOARDS * CARDS), doubt / (BOARDS * CARDS)
    assert (cards == 6).mean() == pytest.approx(seven / (seven + 7 * other), abs=0.06)


def test_a_position_that_was_set_up_is_searched_without_its_past():
    table = snackzoo.new_table("fruit_spy", seed=0)
    table = Table(table.setup, table.memory)
    table.step(0)
    assert sum(GuidedAgent(500, 0).advise(table).visits.values()) > 20


def test_search_beats_its_own_network():
    result = snackzoo.evaluate("fruit_spy", ["guided:500", "pretrained", "pretrained"], games=150, seed=0)
    assert result.win_interval[0][0] > 1 / 3


def test_it_pickles_and_its_digest_follows_its_network_and_settings(tmp_path):
    table = snackzoo.new_table("sushi_go", seed=0)
    make_agent("pretrained").evaluator(table.setup).save(tmp_path / "a:b")
    agents = [
        GuidedAgent(50, 0),
        GuidedAgent(51, 0),
        GuidedAgent(50, 0, depth=1),
        GuidedAgent(50, 0, Blank()),
    ]
    assert len({digest_of(agent, table.setup) for agent in agents}) == len(agents)
    named = pickle.loads(pickle.dumps(make_agent(f"Guided:50:{tmp_path / 'a:b'}", 0)))
    assert repr(named.advise(table)) == repr(agents[0].advise(table))


def faulty(logits=lambda masks: np.zeros(masks.shape), values=lambda masks: np.zeros(len(masks))):
    return type("Faulty", (), {"evaluate": lambda self, _, masks: (logits(masks), values(masks))})()


@pytest.mark.parametrize(
    ("spec", "network", "message"),
    [
        ("guided:0", None, "from 1 to 1,000,000"),
        ("guided:", None, "from 1 to 1,000,000"),
        ("guided:5:", None, "unknown agent"),
        ("guided", "heuristic", "needs a network, and heuristic is not one"),
        ("guided", "guided", "needs a network"),
        ("guided:5:pretrained", "pretrained", "names a network already"),
        ("ismcts", "pretrained", "network is for guided"),
        ("guided", faulty(logits=lambda masks: np.zeros((len(masks), 2))), "Faulty.*shapes"),
        ("guided", faulty(values=lambda masks: np.full(len(masks), np.nan)), "Faulty.*NaN"),
        ("guided", faulty(logits=lambda masks: 1 / 0), "Faulty.*ZeroDivisionError"),
    ],
)
def test_mistakes_are_refused_by_name(spec, network, message):
    with pytest.raises(InputError, match=message):
        make_agent(spec, network=network).act(snackzoo.new_table("sushi_go", seed=0))


def test_it_plays_on_from_a_resample_where_other_seats_have_forgotten_their_cards():
    table, agent = snackzoo.new_table("fruit_spy", 4, seed=0), make_agent("guided:100", 0)
    for _ in range(4):
        table.step(table.legal_actions()[0])
    world = table.resample(table.seat, 0)
    while not world.done:
        world.step(agent.act(world))
    assert world.winners()


def test_the_arena_deals_it_small_chunks():
    assert games_per_chunk([make_agent("guided", 0)], 1000) <= 2


@pytest.mark.parametrize("method", ["act", "__call__"])
def test_a_network_may_have_other_ways_to_play(method):
    network = type("Both", (Blank,), {method: lambda *given: 0})()
    GuidedAgent(50, 0, network).act(snackzoo.new_table("sushi_go", seed=0))
    assert sum(network.batches) > 10


def test_a_depth_beyond_the_games_end_still_searches():
    assert sum(GuidedAgent(500, 0, depth=1000).advise(snackzoo.new_table("sushi_go", seed=0)).visits.values())


def test_the_digest_follows_the_code_of_an_installed_network(tmp_path, monkeypatch):
    (folder := tmp_path / "site-packages").mkdir()
    monkeypatch.syspath_prepend(folder)
    digests = set()
    for answer in ("1", "200"):
        (folder / "own_net.py").write_text(f"class Net:\n    def evaluate(self, o, m): return {answer}")
        digests.add(digest_of(make_agent("guided:50:own_net:Net", 0), snackzoo.new_table("sushi_go").setup))
        del sys.modules["own_net"]
    assert len(digests) == 2
