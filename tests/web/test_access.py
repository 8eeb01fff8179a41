"""Who may do what on a server that others can reach."""

import pytest

from tests.support.server import refusal

NEW_GAME = {"players": [{"name": "Ann"}]}
OPEN_TO_ALL = {f"/api/v1/{name}" for name in ("join", "score", "advice", "aims", "odds", "puzzle")}
OPEN_TO_ALL |= {"/healthz"}


@pytest.fixture
def game(lan_server):
    return lan_server.game("Ann", "Bo", "Cy")


@pytest.fixture
def creator(game):
    return game.seen_by(game.creator_token)


def guarded_routes(server, game_id):
    for path, methods in server.http.get("/openapi.json").json()["paths"].items():
        if path not in OPEN_TO_ALL:
            filled = path.format(id=game_id, seat=0, rules="yahtzee", day="2026-01-05", member=1)
            yield from ((method, filled) for method in methods)
    for page in (
        "/new",
        "/house",
        "/daily",
        *("/history", f"/history/{game_id}", "/stats", "/records", "/import"),
        *(f"/games/{game_id}{part}" for part in ("", "/tv", "/review", "/print", "/series")),
    ):
        yield "get", page


@pytest.mark.parametrize("exists", [True, False])
def test_every_route_refuses_no_key_a_wrong_key_and_another_games_token(lan_server, game, exists):
    other = lan_server.game("Di")
    strangers = [(None, 401), ("wrong", 401), (other.creator_token, 403)]
    for credential, status in strangers:
        client = lan_server.client(credential)
        for method, path in guarded_routes(lan_server, game.id if exists else "missing"):
            assert client.request(method, path, json={}).status_code == status, (method, path)
    assert game.view["version"] == 0


def test_the_home_page_lists_only_ones_own_games(lan_server, game):
    other = lan_server.game("Di")
    assert game.id not in lan_server.client().get("/").text
    page = game.guest().http.get("/").text
    assert (game.id in page, other.id in page, "New game" in page) == (True, False, False)


def test_a_watcher_sees_the_same_view_and_can_do_nothing(game):
    watcher = game.guest()
    assert watcher.view == game.view
    assert refusal(watcher.post("enter", seat=0, box="ones", points=3)) == (403, "no_seat")
    assert refusal(watcher.hint()) == (403, "no_seat")
    assert refusal(watcher.http.post(f"{game.path}/skip")) == (403, "no_seat")


@pytest.mark.parametrize(
    "move",
    [
        {"kind": "enter", "seat": 2, "box": "ones", "points": 3},
        {"kind": "show", "seat": 2, "dice": "12345"},
        {"kind": "score", "box": "ones"},
        {"kind": "undo", "seat": 0},
        {"kind": "leave", "seat": 0},
        {"kind": "correct", "seat": 0, "box": "ones", "points": 1},
        {"kind": "correct", "seat": 1, "box": "twos", "to_seat": 2},
    ],
    ids=str,
)
def test_a_guest_moves_for_their_own_seat_only(game, move):
    bo = game.guest(1)
    game.enter(0, "ones", 3)
    before = bo.enter(1, "twos", 6)
    assert refusal(bo.post(**move)) == (403, "not_your_seat")
    assert game.view == before


def test_a_guest_cannot_run_the_game(game):
    bo = game.guest(1)
    game.guest(2)
    assert refusal(bo.post("abandon")) == (403, "creator_only")
    for method, path in [
        ("delete", ""),
        ("post", "/rematch"),
        ("delete", "/seats/2"),
        ("post", "/seats/1/handover"),
    ]:
        assert refusal(bo.http.request(method, game.path + path)) == (403, "creator_only")
    assert refusal(bo.http.post(f"{game.path}/seats/2")) == (403, "seat_taken")
    assert refusal(bo.http.post(f"{game.path}/creator")) == (403, "house_only")


def test_a_creator_token_is_not_the_house_key(creator):
    assert refusal(creator.http.post("/api/v1/games", json=NEW_GAME)) == (403, "house_only")
    assert refusal(creator.http.get("/api/v1/house")) == (403, "house_only")


def test_with_real_dice_the_creator_enters_for_all_and_alone_corrects_after_the_end(game, creator):
    bo = game.guest(1)
    bo.enter(1, "ones", 2)
    bo.move("correct", seat=1, box="ones", points=3)
    bo.move("undo", seat=1)
    creator.play_out()
    assert refusal(bo.post("correct", seat=1, box="ones", points=4)) == (403, "creator_only")
    assert refusal(bo.post("undo", seat=1)) == (403, "creator_only")
    assert creator.move("correct", seat=1, box="ones", points=4)["winners"] == [1]


def test_with_virtual_dice_the_creator_moves_only_for_seats_without_a_phone(lan_server):
    game = lan_server.game("Ann", "Bo", dice="virtual")
    creator, bo = game.seen_by(game.creator_token), game.guest(1)
    assert refusal(bo.post("roll")) == (403, "not_your_seat")
    creator.move("roll")
    creator.move("score", box="chance")
    assert refusal(creator.post("roll")) == (403, "not_your_seat")
    bo.move("roll")

    creator.http.delete(f"{game.path}/seats/1").raise_for_status()
    assert refusal(bo.post("roll")) == (403, "no_seat")
    assert creator.move("roll")["turn"]["rolls_left"] == 1


def test_a_retry_succeeds_although_the_turn_has_passed_on(lan_server):
    game = lan_server.game("Ann", "Bo", dice="virtual")
    ann = game.guest(0)
    ann.move("roll")
    made = ann.move("score", box="chance", id="once", version=1)
    assert ann.move("score", box="chance", id="once", version=1) == made
    assert refusal(ann.post("roll", version=1)) == (409, "stale_version")


def test_the_house_key_stands_in_for_the_creator(lan_server, game):
    game.guest(1)
    game.enter(1, "ones", 3)
    token = lan_server.http.post(f"{game.path}/creator").headers["Fivedice-Token"]
    assert game.seen_by(token).move("abandon")["abandoned"]


def test_a_loopback_server_has_no_keys_to_give(server):
    path = server.game("Ann").path
    assert refusal(server.http.get(f"{path}/invitation")) == (422, "not_shared")
    assert refusal(server.http.get("/api/v1/house")) == (422, "not_shared")
    assert 'href="/phones"' in server.http.get("/").text
    assert "fivedice serve --lan" in server.http.get("/phones").text
