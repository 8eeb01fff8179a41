"""Members of the house, who may do more than guests and less than the owner."""

import re

import pytest

from tests.support.server import RemoteGame, refusal, views

MEMBERS = "/api/v1/members"
TABLE = {"players": [{"name": "Di"}, {"name": "Ed"}], "dice": "real"}


@pytest.fixture
def key(lan_server, request):
    return lan_server.member(f"Di {id(request) % 10**9}")


def started_by(server, key, **settings):
    client = server.client(key)
    answer = client.post("/api/v1/games", json=TABLE | settings).raise_for_status()
    return RemoteGame(server, answer.json()["id"], client)


def test_a_member_runs_their_own_games_and_their_rematches(lan_server, key):
    game = started_by(lan_server, key)
    game.guest(1).enter(1, "ones", 3)
    game.move("abandon")
    rematch = game.http.post(f"{game.path}/rematch").raise_for_status().json()["id"]
    assert rematch in game.http.get("/").text
    assert game.http.delete(f"/api/v1/games/{rematch}").status_code == 204


def test_a_member_sees_the_record_book(lan_server, key):
    for path in ("/api/v1/games", "/api/v1/stats", "/history", "/stats", "/records", "/new"):
        answer = lan_server.client(key).get(path)
        assert answer.status_code == 200, path
        assert 'href="/import"' not in answer.text


def test_a_member_only_watches_the_games_of_others(lan_server, key):
    game = lan_server.game("Ann", "Bo").seen_by(key)
    assert refusal(game.post("enter", seat=0, box="ones", points=3)) == (403, "no_seat")
    assert refusal(game.post("abandon"))[0] == 403
    assert refusal(game.http.post(f"{game.path}/seats/0")) == (403, "not_invited")
    assert refusal(game.http.get(f"{game.path}/invitation")) == (403, "not_invited")
    assert refusal(game.http.delete(game.path)) == (403, "creator_only")
    assert refusal(game.http.post(f"{game.path}/creator")) == (403, "house_only")
    game.seen_by(lan_server.key).move("abandon")
    assert refusal(game.http.post(f"{game.path}/rematch")) == (403, "creator_only")


def test_a_member_who_played_may_ask_for_the_rematch(lan_server, key):
    game = lan_server.game("Ann", "Di")
    house_id = lan_server.sql("SELECT value FROM settings WHERE name = 'house_id'")[0][0]
    token = game.guest(1).http.headers["Authorization"].split()[1]
    game.move("abandon")
    phone = {"Cookie": f"fivedice_house_{house_id}={key}; fivedice_pass_{house_id}={token}"}
    rematch = lan_server.client().post(f"{game.path}/rematch", headers=phone).raise_for_status()
    erased = lan_server.client().delete(f"/api/v1/games/{rematch.json()['id']}", headers=phone)
    assert refusal(erased) == (403, "creator_only")

    lan_server.game_at(rematch.json()["id"]).move("abandon")
    without = lan_server.http.post(f"{game.path}/rematch", json={"players": [{"name": "Ann"}]})
    lan_server.game_at(without.json()["id"]).move("abandon")
    again = lan_server.client().post(f"{game.path}/rematch", headers=phone)
    assert refusal(again) == (403, "creator_only")


@pytest.mark.parametrize(
    "route",
    [
        *("GET /house", "POST /house", "POST /rename", "POST /results"),
        *("POST /imports", "DELETE /imports/1"),
        *("GET /members", "POST /members", "GET /members/1", "DELETE /members/1"),
    ],
)
def test_what_is_left_to_the_owner(lan_server, key, route):
    method, path = route.split()
    answer = lan_server.client(key).request(method, f"/api/v1{path}", json={})
    assert refusal(answer) == (403, "house_only")


def test_repeating_someone_elses_request_does_not_give_their_game(lan_server, key):
    owners = lan_server.game("Di", "Ed", id="guessed")
    assert started_by(lan_server, key, id="guessed").id != owners.id


def test_a_removed_member_is_shut_out_at_once_and_their_games_stay(own_lan_server):
    server = own_lan_server
    game = started_by(server, server.member("Di"))
    (member,) = server.http.get(MEMBERS).json()["members"]
    with game.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        next(seen)
        for _ in range(2):
            assert server.http.delete(f"{MEMBERS}/{member['id']}").status_code == 204
        assert [*seen] == []
    assert refusal(game.http.get(game.path)) == (401, "no_key")
    assert server.http.get(game.path).is_success
    assert refusal(game.seen_by(server.member("Di")).http.delete(game.path))[0] == 403


def test_a_new_house_key_renews_the_members_keys(own_lan_server):
    server = own_lan_server
    game = started_by(server, old := server.member("Di"))
    server.http = server.client(server.http.post("/api/v1/house").json()["link"].partition("=")[2])
    assert refusal(server.client(old).get(game.path)) == (401, "no_key")
    assert game.seen_by(server.member("di")).move("abandon")["abandoned"]


def test_a_member_needs_a_name(lan_server):
    assert refusal(lan_server.http.post(MEMBERS, json={"name": " "})) == (422, "empty_name")


def test_a_guests_games_in_which_it_is_their_turn_come_first(lan_server):
    games = [lan_server.game("Ann", "Bo") for _ in range(3)]
    bo = games[0].guest(1).http
    for game in games[1:]:
        invite = game.http.get(f"{game.path}/invitation").json()["link"].partition("=")[2]
        bo.post("/api/v1/join", json={"invite": invite}).raise_for_status()
        bo.post(f"{game.path}/seats/1").raise_for_status()
    assert "Your turn" not in bo.get("/").text

    games[0].enter(0, "ones", 3)
    games[1].enter(0, "ones", 3)
    games[1].enter(1, "ones", 3)
    page = bo.get("/").text
    assert re.findall(r'data-game="(\w+)"', page) == [game.id for game in games]
    assert "<title>Your turn · fivedice</title>" in page


def test_a_removed_member_stays_a_guest_in_the_games_that_they_started(own_lan_server):
    server = own_lan_server
    started = server.client(server.member("Di")).post("/api/v1/games", json=TABLE)
    server.http.delete(f"{MEMBERS}/1")
    game = server.game_at(started.json()["id"]).seen_by(started.headers["Fivedice-Token"])
    game.http.post(f"{game.path}/seats/0").raise_for_status()
    assert game.enter(0, "ones", 3)["version"] == 1
    assert refusal(game.http.delete(game.path)) == (403, "creator_only")
