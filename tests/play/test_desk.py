"""What the page is sent, and what it may ask for."""

import http.client
import json
import random
from pathlib import Path

import pytest
from play.hosts import SEED, open_desk, send, serving, settled
from suite.cases import CASES, DEFAULTS, random_game

import snackzoo
from snackzoo.play import screens
from snackzoo.play.sitting import Sitting
from snackzoo.play.start import load_agents


def heard_by(desk):
    """Every state from now on, without its two random tokens."""
    heard = []
    desk.listen(lambda state: heard.append(json.dumps({**state, "serial": 0, "turn": 0})))
    return heard


@pytest.mark.parametrize("case", DEFAULTS, ids=str)
def test_no_message_has_the_seed_or_anything_that_a_redraw_changes(case, tmp_path):
    desk, dice = open_desk(tmp_path, case.game, seat=2), random.Random(0)
    heard = heard_by(desk)
    while choices := settled(desk)["game"]["choices"]:
        sitting = desk.sitting
        twin = Sitting(sitting.table.setup, 1, 2, [snackzoo.make_agent("heuristic")])
        twin.table = sitting.table.resample(2, len(heard))
        assert screens.playing(twin) | {"canUndo": sitting.can_undo} == desk.state["game"]
        if dice.random() < 0.1:
            assert send(desk, "hint")["hint"] == desk._judge.chances([twin.table], 2, 200)
            assert "once the game is over" in send(desk, "look", move=0)["notice"] and not desk.state["look"]
            send(desk, "save")
        assert not any(str(SEED) in message for message in heard)
        send(desk, "move", action=dice.choice(choices)["action"])
    assert str(SEED) in heard[-1]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_screen_is_the_same_in_any_redraw(case):
    moves, end = random_game(case, 0)
    sitting = Sitting(end.setup, 0, 1, [snackzoo.make_agent("random")])
    for table, *_ in moves[:: len(moves) // 5 + 1]:
        sitting.table, sitting.seat = table, table.seat
        screen = screens.playing(sitting)
        sitting.table = table.resample(table.seat, 7)
        assert screens.playing(sitting) == screen


def test_a_rivals_secret_steps_change_no_message_and_not_their_number(tmp_path):
    def messages(script):
        moves = iter(script)
        rival = type("Scripted", (), {"act": lambda _, table: table.action_id(next(moves))})()
        deck = {"chopsticks": 30, "tempura": 30}
        desk = open_desk(tmp_path, "sushi_go", rival, 2, 1, 0, deck=deck, rounds=1)
        action = settled(desk)["game"]["choices"][0]["action"]
        heard = heard_by(desk)
        send(desk, "move", action=action)
        assert len(desk.sitting.actions) == len(script) + 1
        return heard

    plain = messages(["chopsticks", "tempura"])
    assert plain == messages(["chopsticks", "use_chopsticks", "chopsticks", "tempura"])


def test_a_rivals_error_does_not_show_its_cards(tmp_path, capsys):
    state = settled(open_desk(tmp_path, "sushi_go", lambda observation, mask: 14, seat=1))
    assert "An agent failed" in state["notice"] and "Legal" not in json.dumps(state["notice"])
    assert "Legal:" in capsys.readouterr().err


def test_a_rival_that_failed_is_asked_again(tmp_path):
    answers = iter([None, 0])
    desk = open_desk(tmp_path, "fruit_spy", [lambda *_: next(answers), lambda *_: 0], seat=1)
    assert not settled(desk)["game"]["choices"] and send(desk, "retry")["game"]["choices"]
    assert desk.sitting.names == ["<lambda>", "human", "<lambda> #2"]


def test_two_games_in_one_file_both_survive(tmp_path):
    desks = [open_desk(tmp_path, "fruit_spy") for _ in range(2)]
    send(desks[0], "save")
    [path] = tmp_path.iterdir()
    send(desks[1], "resume", name=path.name)
    notices = [send(desk, "move", action=action)["notice"] for action, desk in enumerate(desks)]
    kept = [snackzoo.GameRecord.load(file).actions for file in (path, path.with_stem(f"{path.stem}-2"))]
    assert kept == [desk.sitting.actions for desk in desks] and kept[0] != kept[1] and notices[0] is None


def test_a_stale_or_repeated_click_plays_nothing(tmp_path):
    desk = open_desk(tmp_path, "fruit_spy")
    turn = settled(desk)["turn"]
    for action in (0, 1):
        desk.handle({"type": "move", "turn": turn, "action": action})
        settled(desk)
    assert len(desk.sitting.actions) == 4 and "moved on" in desk.state["notice"]
    send(desk, "undo")
    desk.handle({"type": "move", "turn": turn, "action": 0})
    for action in (48, True, "0", None, [0], 1.0):
        assert "not one of your moves" in send(desk, "move", action=action)["notice"]
    assert desk.sitting.actions == []


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"against": ["os:abort"]}, "no such opponent"),
        ({"against": ["guided:5:runs/mine"]}, "no such opponent"),
        ({"game": "sosig", "options": {"deck": "secret.yaml"}}, "deck cannot be"),
        ({"game": "sushi_go_party", "options": {"MENU": "secret.yaml"}}, "MENU cannot be"),
        ({"options": {"rounds": "99"}}, "rounds must be"),
        ({"against": ["pretrained"], "options": {"ties": "full"}}, "pretrained"),
        ({"seat": 4}, "your seat"),
        ({"players": None}, "players"),
    ],
)
def test_a_page_cannot_name_a_file_or_an_agent_of_its_own(tmp_path, changes, refusal):
    desk = open_desk(tmp_path, "fruit_spy")
    before = settled(desk)["game"]
    choices = {"game": "sushi_go", "players": 4, "seat": 0, "against": ["random"], "options": {}}
    assert refusal in send(desk, "new", choices=choices | changes)["notice"] and desk.state["game"] == before
    assert send(desk, "new", choices=choices)["game"]["title"] == "Sushi Go!"


def test_every_games_form_starts_it_as_it_stands(tmp_path):
    desk = open_desk(tmp_path, "sushi_go", deck={"tempura": 100}, ties="full")
    for game, form in settled(desk)["form"]["games"].items():
        options = {key: field["value"] for key, field in form["options"].items()}
        choices = {
            "game": game,
            "players": form["players"][0],
            "seat": 0,
            "against": ["random"],
            "options": options,
        }
        assert not send(desk, "new", choices=choices)["notice"] and desk.sitting.table.setup.game.id == game
        assert game != "sushi_go_v0" or desk.sitting.table.options["deck"] == {"tempura": 100}


def test_a_saved_game_loads_no_agent_and_a_finished_one_is_never_written_over(tmp_path):
    moves, end = random_game(DEFAULTS[2], 0)
    for file, name in {"odd.json": "os:abort", "done.json": "random"}.items():
        names = ["human", name, name, name]
        snackzoo.GameRecord.of(end.setup, 0, [action for *_, action in moves], names).save(tmp_path / file)
    desk, before = open_desk(tmp_path, "sushi_go"), (tmp_path / "done.json").read_text()
    assert "only if you name it" in send(desk, "resume", name="odd.json")["notice"]
    assert "no saved game" in send(desk, "resume", name=f"../{tmp_path.name}/done.json")["notice"]
    assert send(desk, "resume", name="done.json")["game"]["ending"]
    send(desk, "undo")
    send(desk, "save")
    assert (tmp_path / "done.json").read_text() == before and len(list(tmp_path.iterdir())) == 3


def test_an_agent_with_a_memory_lives_through_the_game_again_after_an_undo():
    class Counter:
        def __init__(self):
            self.seen = {}

        def act(self, table):
            key = table.game_id, table.seat
            self.seen[key] = self.seen.get(key, -1) + 1
            return table.legal_actions()[self.seen[key]]

        def forget(self, game_ids):
            pass

    def go_on(sitting, length):
        while len(sitting.actions) < length:
            sitting.play(sitting.offer().choices[0].action if sitting.my_turn else sitting.think())
        return sitting

    sitting = go_on(
        Sitting(snackzoo.new_table("fruit_spy").setup, 0, 1, [snackzoo.make_agent(Counter())]), 13
    )
    assert len(sitting.undone().actions) == 9 and go_on(sitting.undone(), 13).actions == sitting.actions


@pytest.mark.parametrize("case", CASES, ids=str)
def test_nearly_every_move_has_its_spots_in_the_picture(case):
    for table, seat, _ in random_game(case, 0)[0][::3]:
        picture = table.to_svg(seat)
        spots = {name for part in picture.split('data-spot="')[1:] for name in part.partition('"')[0].split()}
        for action, _, own, _ in table.setup.game.offer(table.state, seat, table.legal_actions()).choices:
            name = table.action_name(action)
            assert (
                set(own or [name]) <= spots
                or name.startswith(("call_", "done"))
                or name.endswith("_on_wasabi")
            )


def test_the_server_answers_its_own_page_alone(tmp_path):
    with serving(open_desk(tmp_path, "fruit_spy")) as server:
        move = json.dumps({"type": "move", "turn": settled(server.desk)["turn"], "action": 0})

        def ask(method, path, body=None, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", server.server_port)
            headers = {
                "Content-Type": "application/json",
                **{k.replace("_", "-"): v for k, v in headers.items()},
            }
            connection.request(method, path, body, headers)
            return connection.getresponse().status

        for method, path, body in [
            ("GET", "/", None),
            ("GET", "/state?after=", None),
            ("POST", "/command", move),
        ]:
            assert ask(method, path, body, Host=f"example.org:{server.server_port}") == 403
            for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
                assert ask(method, path, body, Origin=origin) == 403
        assert ask("POST", "/command", move, Content_Type="text/plain") == 403
        assert ask("POST", "/command", Content_Length="999999") == 413
        assert ask("POST", "/command", "[" * 30_000) == 400 and ask("GET", "/../pyproject.toml") == 404
        assert server.desk.sitting.actions == [] and server.server_address[0] == "127.0.0.1"
        assert ask("POST", "/command", move, Origin=server.address[:-1]) == 200
        assert server.desk.sitting.actions[0] == 0


def test_a_path_is_not_taken_for_the_built_in_agent_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(snackzoo.InputError, match="heuristic"):
        load_agents(["heuristic", Path("heuristic")])
