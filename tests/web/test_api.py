import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cases import ORDINARY_CARD
from tests.support.server import refusal


def test_a_virtual_turn(server):
    game = server.game("Ann", "Bo", dice="virtual")
    assert game.view["turn"].items() >= {"seat": 0, "dice": [], "rolls_left": 3}.items()
    first = game.move("roll")["turn"]
    second = game.move("roll", hold=[0, 2])["turn"]
    assert (second["held"], second["rolls_left"]) == ([0, 2], 1)
    assert second["dice"][0:3:2] == first["dice"][0:3:2]
    view = game.move("score", box="Chance")
    assert view["players"][0]["boxes"] == {"chance": sum(second["dice"])}
    assert (view["version"], view["turn"]["seat"], view["turn"]["dice"]) == (3, 1, [])


def test_the_seed_is_in_no_view_or_page(server):
    game = server.game("Ann", dice="virtual")
    [(seed,)] = server.sql("SELECT seed FROM games WHERE id = ?", game.id)
    assert len(seed) == 64
    assert seed not in json.dumps(game.move("roll")) + server.http.get(game.url).text


def test_a_real_game_to_its_end_and_a_rematch(server):
    game = server.game("Ann", "Bo", "Cy", rules="yahtzee-plain")
    assert refusal(server.http.post(f"{game.path}/rematch")) == (422, "game_not_over")
    game.move("leave", seat=1)
    for box, points in ORDINARY_CARD.items():
        game.enter(2, box, points)
        view = game.enter(0, box, points)
    assert (view["finished"], view["winners"], view["turn"]["seat"]) == (True, [0, 2], None)
    assert game.move("correct", seat=0, box="chance", points=23)["winners"] == [0]

    rematch, again = (server.http.post(f"{game.path}/rematch").json() for _ in range(2))
    assert rematch["id"] == again["id"] == game.view["rematch"]
    assert [player["name"] for player in rematch["players"]] == ["Ann", "Cy"]
    assert (rematch["rules"], rematch["dice"]) == ("yahtzee-plain", "real")


def test_a_repeated_move_id_counts_once(server):
    game = server.game("Ann", dice="virtual")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: game.post("roll", id="once", version=0), range(4)))
    assert [(answer.status_code, answer.json()["version"]) for answer in answers] == [(200, 1)] * 4


def test_a_virtual_move_needs_the_current_version(server):
    game = server.game("Ann", dice="virtual")
    game.move("roll")
    assert refusal(game.post("roll", version=0)) == (409, "stale_version")
    assert refusal(game.post("roll", version=2)) == (409, "stale_version")


def test_a_real_move_is_stale_only_if_its_own_seat_has_changed(server):
    game = server.game("Ann", "Bo")
    game.move("enter", seat=0, box="ones", points=3, version=0)
    game.move("enter", seat=1, box="ones", points=2, version=0)
    assert refusal(game.post("undo", seat=0, version=0)) == (409, "stale_version")
    swap = game.post("correct", seat=0, box="ones", to_seat=1, version=1)
    assert refusal(swap) == (409, "stale_version")


def test_a_score_without_a_seat_is_for_the_turn_that_its_sender_saw(server):
    game = server.game("Ann", "Bo")
    seen = game.move("show", seat=0, dice="22245")["version"]
    game.move("show", seat=1, dice="22222")
    view = game.move("score", box="twos", version=seen)
    assert [player["boxes"] for player in view["players"]] == [{"twos": 6}, {}]
    assert refusal(game.post("score", box="twos", version=seen)) == (409, "stale_version")


@pytest.mark.parametrize(
    ("dice", "move", "code"),
    [
        ("real", {"kind": "enter", "seat": 0, "box": "fours", "points": 13}, "impossible_points"),
        ("real", {"kind": "enter", "seat": 0, "box": "ones", "points": 1}, "box_filled"),
        ("real", {"kind": "enter", "seat": 0, "box": "twos", "points": True}, "bad_request"),
        ("real", {"kind": "enter", "seat": 0, "box": "\ud800", "points": 1}, "unknown_box"),
        ("real", {"kind": "enter", "seat": 10**30, "box": "twos", "points": 2}, "no_such_seat"),
        ("real", {"kind": "show", "seat": 0, "dice": [1, 2, 3, 4, 7]}, "bad_dice"),
        ("real", {"kind": "show", "seat": 0, "dice": {}}, "bad_request"),
        ("real", {"kind": "undo"}, "bad_request"),
        ("real", {"kind": "undo", "seat": 0, "id": "\ud800"}, "bad_request"),
        ("real", {"kind": "cheat"}, "bad_request"),
        ("virtual", {"kind": "roll"}, "no_rolls_left"),
        ("virtual", {"kind": "roll", "dice": [6] * 5}, "bad_request"),
        ("virtual", {"kind": "score", "box": "yahtzee", "points": 50}, "bad_request"),
        ("virtual", {"kind": "enter", "seat": 0, "box": "yahtzee", "points": 50}, "virtual_dice"),
    ],
)
def test_a_bad_move_gets_422_and_changes_nothing(server, dice, move, code):
    game = server.game("Ann", dice=dice)
    if dice == "real":
        game.enter(0, "ones", 3)
    else:
        for _ in range(3):
            game.move("roll")
    before = game.view
    assert refusal(game.post(**move)) == (422, code)
    assert game.view == before


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"players": []}, "player_count"),
        ({"players": [{"name": str(n)} for n in range(11)]}, "player_count"),
        ({"players": [{"name": "Ann"}, {"name": "ANN"}]}, "duplicate_name"),
        ({"players": [{"name": " "}]}, "empty_name"),
        ({"players": [{"name": "x" * 41}]}, "long_name"),
        ({"players": [{"name": "Ann"}], "rules": "poker"}, "unknown_rules"),
        ({"players": [{"name": "Ann"}], "dice": "loaded"}, "bad_request"),
        ({"players": [{"name": "Ann", "bot": "genius"}]}, "unknown_bot"),
        ({"players": [{"name": "Ann"}], "coach": "loud"}, "unknown_coach"),
        ({"players": ["Ann"]}, "bad_request"),
        ([], "bad_request"),
    ],
)
def test_a_bad_new_game_gets_422_and_is_not_stored(server, body, code):
    before = server.sql("SELECT count(*) FROM games")
    assert refusal(server.http.post("/api/v1/games", json=body)) == (422, code)
    assert server.sql("SELECT count(*) FROM games") == before


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\xfe\xfd", b"[" * 30000])
def test_a_body_that_is_not_json(server, content):
    headers = {"Content-Type": "application/json"}
    answer = server.http.post("/api/v1/games", content=content, headers=headers)
    assert refusal(answer) == (422, "bad_request")


def test_a_deleted_game_is_gone(server):
    game = server.game("Ann")
    assert server.http.delete(game.path).status_code == 204
    for answer in (server.http.get(game.path), server.http.get(f"{game.path}/events")):
        assert refusal(answer) == (404, "no_such_game")
    page = server.http.get(game.url)
    assert page.status_code == 404
    assert "may have been deleted" in page.text


def test_unknown_routes_and_methods_keep_the_error_shape(server):
    assert refusal(server.http.get("/api/v1/nothing")) == (404, "not_found")
    assert refusal(server.http.put("/api/v1/games")) == (405, "bad_method")


def test_events_carry_the_view_on_connecting_and_after_each_change(server):
    game = server.game("Ann")
    with server.http.stream("GET", f"{game.path}/events") as stream:
        lines = filter(None, stream.iter_lines())
        assert json.loads(next(lines).removeprefix("data:")) == game.view
        after = game.enter(0, "ones", 3)
        assert json.loads(next(lines).removeprefix("data:")) == after
        server.http.delete(game.path)
        assert next(lines) == "event: deleted"


def test_an_answered_move_survives_a_killed_server(own_server):
    game = own_server.game("Ann", "Bo", dice="virtual")
    game.move("roll")
    answered = game.move("roll", hold=[1], id="last")
    own_server.stop(signal.SIGKILL)
    own_server.start()
    assert game.view == answered
    assert game.move("roll", hold=[1], id="last") == answered


def test_the_schema_describes_the_routes(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    assert {"/api/v1/games", "/api/v1/games/{id}/moves", "/api/v1/games/{id}/events"} <= set(paths)
