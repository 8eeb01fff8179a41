"""Trying a move before it is made, queueing moves, and sending any request twice."""

import uuid

import pytest

from tests.support.server import refusal

BOT = {"name": "Bot", "bot": "casual"}


def retry_key():
    return {"Idempotency-Key": uuid.uuid4().hex}


def try_out(game, kind, **fields):
    move = {"id": "tried", "version": game.view["version"], "type": kind, **fields}
    return game.http.post(f"{game.path}/moves?dry_run=true", json=move)


def test_a_dry_run_gives_the_view_of_the_move_and_saves_nothing(server):
    game = server.game("Ann")
    before = game.enter(0, "chance", "66542")
    correction = {"seat": 0, "box": "chance", "to_box": "three_of_a_kind"}
    tried = try_out(game, "correct", **correction).json()
    assert game.view == before
    assert tried["players"][0]["boxes"] == {"three_of_a_kind": 0}
    assert game.move("correct", id="tried", **correction) == tried


def test_a_dry_run_is_refused_as_the_move_would_be(lan_server):
    game = lan_server.game("Ann", "Bo")
    bo = game.guest(1)
    assert refusal(try_out(bo, "enter", seat=1, box="ones", points=7)) == (422, "impossible_points")
    assert refusal(try_out(bo, "enter", seat=0, box="ones", points=3)) == (403, "not_your_seat")


def test_a_dry_run_gives_away_neither_dice_nor_seed(server):
    game = server.game("Ann", dice="virtual")
    assert refusal(try_out(game, "roll")) == (422, "cannot_try")
    tried = try_out(game, "abandon").json()
    assert (tried["finished"], tried["seed"]) == (True, None)


def test_own_earlier_moves_do_not_make_a_move_stale_but_others_do(server):
    game = server.game("Ann")
    game.move("enter", id="first", version=0, seat=0, box="ones", points=3)
    second = {"version": 0, "seat": 0, "box": "twos", "points": 6}
    assert refusal(game.post("enter", **second)) == (409, "stale_version")
    game.move("enter", id="second", after=["first"], **second)
    game.enter(0, "fours", 8)
    third = {"version": 0, "after": ["first", "second"], "seat": 0, "box": "sixes", "points": 6}
    assert refusal(game.post("enter", **third)) == (409, "stale_version")


def test_a_named_undo_is_not_made_stale_by_a_bot(server):
    game = server.game("Ann", BOT, dice="virtual")
    game.move("roll")
    seen = game.move("score", box="chance")["version"]
    game.wait_for(lambda view: view["round"] == 2)
    assert refusal(game.post("undo", seat=0, version=seen)) == (409, "stale_version")
    view = game.move("undo", seat=0, box="chance", version=seen)
    assert [player["boxes"] for player in view["players"]] == [{}, {}]
    assert view["players"][0]["taken_back"]["entry"]["box"] == "chance"


@pytest.mark.parametrize("box", ["twos", "ones"])
def test_the_undoing_of_any_box_is_exported_as_it_was_made(own_server, box):
    game = own_server.game("Ann")
    game.enter(0, "ones", 3)
    game.enter(0, "twos", 6)
    game.move("undo", seat=0, box=box)
    cards = game.move("abandon")["players"][0]["boxes"]
    exported = own_server.http.get("/api/v1/export")
    assert exported.json()["games"][0]["moves"][2]["box"] == box
    own_server.http.delete(game.path)
    assert own_server.http.post("/api/v1/imports", content=exported.content).json()["games"] == 1
    assert game.view["players"][0]["boxes"] == cards


def test_a_repeated_start_answers_with_the_game_that_it_started(own_server):
    def start(**more):
        answer = own_server.http.post("/api/v1/games", json={"players": [{"name": "Ann"}], **more})
        assert answer.status_code == 201
        return answer.json()["id"]

    first = start(id="evening")
    own_server.stop()
    own_server.start()
    assert start(id="evening") == first
    assert len({first, start(id="morning"), start(), start()}) == 4


@pytest.mark.usefixtures("solver")
def test_a_repeated_hint_is_given_again_and_recorded_once(server):
    game = server.game("Ann", dice="virtual")
    question = {"id": "asked", "version": game.move("roll")["version"]}
    first, again = game.hint(**question).json(), game.hint(**question).json()
    assert again == first
    assert again["view"]["players"][0]["hints"] == 1


def test_a_repeated_handover_gives_the_same_token_and_no_other_device_the_seat(lan_server):
    game = lan_server.game("Ann", "Bo")
    link = game.http.post(f"{game.path}/seats/1/handover").json()["link"]

    def use(headers):
        body = {"seat": link.partition("=")[2]}
        return lan_server.client().post("/api/v1/join", json=body, headers=headers)

    key = retry_key()
    token = use(key).headers["Fivedice-Token"]
    assert use(key).headers["Fivedice-Token"] == token
    assert game.seen_by(token).http.get(f"{game.path}/pass").json()["seat"] == 1
    assert refusal(use(retry_key())) == refusal(use({})) == (401, "bad_key")


def test_only_the_request_that_replaced_the_house_key_can_get_it_with_the_old_one(own_lan_server):
    old_key, key = own_lan_server.http, retry_key()
    link = old_key.post("/api/v1/house", headers=key).json()["link"]
    assert old_key.post("/api/v1/house", headers=key).json()["link"] == link
    assert old_key.post("/api/v1/house", headers=retry_key()).status_code == 401
    assert own_lan_server.client().post("/api/v1/house", headers=key).status_code == 401
    own_lan_server.client(link.partition("=")[2]).post("/api/v1/house").raise_for_status()
    assert old_key.post("/api/v1/house", headers=key).status_code == 401


def test_a_repeated_import_adds_its_games_once(own_server):
    sheet, key = b"Date,Ann,Bo\n2024-01-05,200,180\n", retry_key()
    for _ in range(2):
        answer = own_server.http.post("/api/v1/imports?duplicates=true", content=sheet, headers=key)
        assert answer.json()["games"] == 1
    assert own_server.sql("SELECT count(*) FROM games") == [(1,)]


def test_taking_and_giving_up_a_seat_can_be_repeated(lan_server):
    game = lan_server.game("Ann", "Bo")
    bo = game.guest()
    for method in ("POST", "POST", "DELETE", "DELETE"):
        view = bo.http.request(method, f"{game.path}/seats/1").json()
        assert view["players"][1]["phone"] == (method == "POST")
