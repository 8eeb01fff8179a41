"""Seats and keys that change hands, and chains of rematches."""

import pytest

from tests.support.server import Server, refusal, views


@pytest.fixture
def game(lan_server):
    return lan_server.game("Ann", "Bo", "Cy")


def secret_of(answer):
    return answer.json()["link"].partition("=")[2]


def join(client, **secret):
    return client.post("/api/v1/join", json=secret)


def pass_of(game):
    return game.http.get(f"{game.path}/pass")


def rematch_of(game):
    if not game.view["finished"]:
        game.move("abandon")
    return game.server.game_at(game.http.post(f"{game.path}/rematch").json()["id"])


def test_a_phone_whose_seat_was_taken_back_sits_again_only_by_a_handover(game):
    guest = game.guest(0)
    invite = secret_of(game.http.get(f"{game.path}/invitation"))
    game.http.delete(f"{game.path}/seats/0")
    join(guest.http, invite=invite).raise_for_status()
    rematch = rematch_of(game)
    for seat in (0, 1):
        assert refusal(guest.http.post(f"{rematch.path}/seats/{seat}")) == (403, "seat_taken_back")
    join(guest.http, seat=secret_of(game.http.post(f"{rematch.path}/seats/1/handover")))
    assert guest.http.post(f"{rematch.path}/seats/2").json()["players"][2]["phone"]


def test_a_removed_device_loses_its_seat_its_stream_and_the_invitation(game):
    bo, cy = game.guest(1), game.guest(2)
    invitation = game.http.get(f"{game.path}/invitation")
    devices = game.http.get(f"{game.path}/devices").json()["devices"]
    assert [device["seat"] for device in devices] == [None, 1, 2]
    removal = f"{game.path}/devices?device={devices[1]['id']}"
    assert refusal(cy.http.delete(removal)) == (403, "creator_only")
    with bo.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        next(seen)
        for _ in range(2):
            players = game.http.delete(removal).json()["players"]
            assert [player["phone"] for player in players] == [False, False, True]
        assert list(seen) == []
    assert "removed" in pass_of(bo).text
    assert game.id not in bo.http.get("/").text
    assert refusal(join(bo.http, invite=secret_of(invitation))) == (401, "bad_key")
    assert pass_of(cy).json()["seat"] == 2


def test_a_renewed_invitation_ends_the_links_of_the_whole_chain(game):
    first = game.http.get(f"{game.path}/invitation")
    guest, rematch = game.guest(), rematch_of(game)
    assert refusal(guest.http.post(f"{rematch.path}/invitation")) == (403, "creator_only")
    renewed = game.http.post(f"{rematch.path}/invitation")
    stranger = game.server.client()
    assert refusal(join(stranger, invite=secret_of(first))) == (401, "bad_key")
    assert join(stranger, invite=secret_of(renewed)).json() == {"game": rematch.id}
    assert guest.http.get(rematch.path).is_success


def test_a_handover_says_what_became_of_it_and_can_spare_a_held_seat(game):
    def states():
        return game.http.get(f"{game.path}/handovers").json()["handovers"]

    link = secret_of(game.http.post(f"{game.path}/seats/2/handover"))
    bo = game.guest(1)
    assert refusal(join(bo.http, seat=link, keep_seat=True)) == (403, "holds_a_seat")
    assert (states(), pass_of(bo).json()["seat"]) == (["ended", "ended", "waiting"], 1)
    join(bo.http, seat=link)
    assert (states(), pass_of(bo).json()["seat"]) == (["ended", "ended", "used"], 2)


@pytest.mark.parametrize("by", ["route", "second process"])
def test_a_new_house_key_ends_unused_handovers_and_the_old_keys_streams(own_lan_server, by):
    server = own_lan_server
    game = server.game("Ann", "Bo")
    ann = game.guest(0)
    link = secret_of(game.http.post(f"{game.path}/seats/1/handover"))
    events = f"{game.path}/events"
    with game.http.stream("GET", events) as old, ann.http.stream("GET", events) as guests:
        with_old_key, as_guest = views(old), views(guests)
        next(with_old_key)
        if by == "route":
            server.http.post("/api/v1/house")
        else:
            Server(server.home, flags=["--lan", "--new-key"]).stop()
        ann.enter(0, "ones", 3)
        assert list(with_old_key) == []
        assert old.is_closed
        assert next(view for view in as_guest if view["version"] == 1)
    assert refusal(join(server.client(), seat=link)) == (401, "bad_key")
    for page in (game.path, f"/games/{game.id}", "/"):
        assert "house key has changed" in server.http.get(page).text
        assert "deleted" not in server.http.get(page).text


def test_a_rematch_from_an_earlier_game_follows_the_latest(game):
    bo = game.guest(1)
    second = rematch_of(game)
    bo.http.post(f"{second.path}/seats/2")
    second.move("leave", seat=0)
    assert rematch_of(game).id == second.id
    second.move("abandon")
    third = rematch_of(game)
    assert (game.view["rematch"], second.view["rematch"]) == (second.id, third.id)
    assert [(p["name"], p["phone"]) for p in third.view["players"]] == [("Bo", False), ("Cy", True)]
    second.http.delete(second.path)
    assert game.view["rematch"] == third.id


def test_the_first_link_and_code_lead_a_latecomer_to_the_latest_game(game):
    invitation = game.http.get(f"{game.path}/invitation")
    latest = rematch_of(rematch_of(game))
    for secret in ({"invite": secret_of(invitation)}, {"code": invitation.json()["code"]}):
        answer = join(game.server.client(), **secret)
        late = game.server.client(answer.headers["Fivedice-Token"])
        way = late.get(f"/games/{answer.json()['game']}/latest", follow_redirects=True)
        assert (way.status_code, way.url.path) == (200, f"/games/{latest.id}")


def test_a_guest_finds_their_finished_games_at_home(game, lan_server):
    bo, other = game.guest(1), lan_server.game("Di")
    for ended in (game, other):
        ended.move("abandon")
    page = bo.http.get("/").text
    assert (game.id in page, other.id in page) == (True, False)


def test_a_removed_device_cannot_come_back_by_a_handover_link_that_it_saw(game):
    bo = game.guest(1)
    link = secret_of(game.http.post(f"{game.path}/seats/2/handover"))
    game.http.delete(f"{game.path}/devices?device={pass_of(bo).json()['device']}")
    assert refusal(join(bo.http, seat=link)) == (401, "bad_key")


def test_a_repeated_take_back_spares_whoever_has_sat_down_since(game):
    take_back = f"{game.path}/seats/1?device={pass_of(game.guest(1)).json()['device']}"
    assert not game.http.delete(take_back).json()["players"][1]["phone"]
    bo = game.guest(1)
    game.http.delete(take_back).raise_for_status()
    assert pass_of(bo).json()["seat"] == 1


def test_a_handover_link_still_waits_after_the_old_phone_has_opened_it(game):
    bo = game.guest(1)
    link = secret_of(game.http.post(f"{game.path}/seats/1/handover"))
    join(bo.http, seat=link).raise_for_status()
    assert game.http.get(f"{game.path}/handovers").json()["handovers"][1] == "waiting"
    join(game.server.client(), seat=link).raise_for_status()
    assert pass_of(bo).json()["seat"] is None


def test_the_code_leads_to_a_reopened_game_whose_rematch_is_over(lan_server):
    game = lan_server.game("Ann")
    code = game.http.get(f"{game.path}/invitation").json()["code"]
    game.play_out()
    rematch_of(game).move("abandon")
    game.move("undo", seat=0)
    assert join(lan_server.client(), code=code).json() == {"game": game.id}


def test_redo_puts_back_only_the_box_that_it_names(game):
    game.enter(0, "ones", 3)
    game.move("undo", seat=0, box="ones")
    assert refusal(game.post("redo", seat=0, box="twos")) == (422, "nothing_to_redo")
    assert game.move("redo", seat=0, box="ones")["players"][0]["boxes"] == {"ones": 3}
