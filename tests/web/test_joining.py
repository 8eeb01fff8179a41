"""Links, short codes, seats and the house key."""

import re

import pytest

from fivedice.host.guesses import MOST_FROM_ONE_ADDRESS, MOST_IN_ALL, WINDOW_SECONDS, Guesses
from fivedice.rules import FivediceError
from tests.support.cases import refused
from tests.support.qr_codes import scanned
from tests.support.server import FORKED, Server, refusal

PUBLIC = "https://dice.example.test"


def join(server, **secret):
    return server.client().post("/api/v1/join", json=secret)


def invitation(game):
    return game.http.get(f"{game.path}/invitation").json()


def own_seat(game):
    return game.http.get(f"{game.path}/pass").json()["seat"]


def test_the_terminal_marks_the_owners_link(lan_server):
    assert re.search(r"#key=[\w-]{24}\nThat is the OWNER'S link", lan_server.printed)
    assert "█" in lan_server.printed


def test_an_invitation_names_the_address_that_was_used_and_draws_it(lan_server):
    game = lan_server.game("Ann")
    shown = game.http.get(f"{game.path}/invitation", headers={"Host": "den.test:5563"}).json()
    assert shown["link"].startswith("http://den.test:5563/#invite=")
    assert scanned(shown["qr"]) == shown["link"]


def test_a_short_code_is_forgiving_and_expires_with_the_game(lan_server):
    game = lan_server.game("Ann")
    code = invitation(game)["code"]
    for typed in (code, code.lower().replace(" ", "-")):
        assert join(lan_server, code=typed).json() == {"game": game.id}
    game.move("abandon")
    assert refusal(join(lan_server, code=code)) == (401, "bad_code")
    assert invitation(game)["code"] is None


def test_after_too_many_wrong_codes_even_the_right_one_waits(own_lan_server):
    game = own_lan_server.game("Ann")
    for _ in range(MOST_FROM_ONE_ADDRESS):
        assert refusal(join(own_lan_server, code="000000")) == (401, "bad_code")
    answer = join(own_lan_server, code=invitation(game)["code"])
    assert (refusal(answer), answer.headers["Retry-After"]) == ((429, "too_many_tries"), "60")
    assert game.guest().view["id"] == game.id


def test_wrong_codes_are_limited_over_all_addresses_for_a_minute():
    now = 0
    guesses = Guesses(lambda: now)
    for address in range(MOST_IN_ALL):
        with refused("bad_code"), guesses.trying(str(address)):
            raise FivediceError("bad_code", "")
    with refused("too_many_tries"), guesses.trying("new"):
        pass
    now = WINDOW_SECONDS
    with refused("bad_code"), guesses.trying("new"):
        raise FivediceError("bad_code", "")


@pytest.mark.parametrize("kind", ["key", "invite", "seat"])
@pytest.mark.parametrize("secret", ["wrong", ""])
def test_a_wrong_link_opens_nothing(lan_server, kind, secret):
    assert refusal(join(lan_server, **{kind: secret})) == (401, "bad_key")


def test_a_seat_is_handed_to_a_new_phone_once(lan_server):
    game = lan_server.game("Ann", "Bo")
    old = game.guest(1)
    key = game.http.post(f"{game.path}/seats/1/handover").json()["link"].partition("=")[2]
    new = game.seen_by(join(lan_server, seat=key).headers["Fivedice-Token"])
    assert (own_seat(old), own_seat(new)) == (None, 1)
    assert refusal(join(lan_server, seat=key)) == (401, "bad_key")
    key = game.http.post(f"{game.path}/seats/1/handover").json()["link"].partition("=")[2]
    game.move("abandon")
    assert refusal(join(lan_server, seat=key)) == (422, "game_over")


def test_two_servers_on_one_computer_have_cookies_of_their_own(lan_server, own_lan_server):
    answers = [join(server, key=server.key) for server in (lan_server, own_lan_server)]
    assert len({answer.headers["Set-Cookie"].partition("=")[0] for answer in answers}) == 2


def test_a_phone_holds_one_persons_seat(lan_server):
    game = lan_server.game("Ann", "Bo", {"name": "Bot", "bot": "casual"})
    phone = game.guest(0)
    view = phone.http.post(f"{game.path}/seats/1").json()
    assert [player["phone"] for player in view["players"]] == [False, True, False]
    assert refusal(phone.http.post(f"{game.path}/seats/2")) == (422, "bot_seat")
    assert refusal(phone.http.post(f"{game.path}/seats/3")) == (422, "no_such_seat")


def test_a_rematch_brings_everyone_along(lan_server):
    game = lan_server.game("Ann", "Bo", "Cy")
    creator, cy, watcher = game.seen_by(game.creator_token), game.guest(2), game.guest()
    game.move("leave", seat=1)
    game.move("abandon")
    path = f"/api/v1/games/{creator.http.post(f'{game.path}/rematch').json()['id']}"
    passes = [device.http.get(f"{path}/pass").json() for device in (creator, cy, watcher)]
    assert [(p["creator"], p["seat"]) for p in passes] == [(True, None), (False, 1), (False, None)]


def test_a_replaced_key_stops_at_once_and_seats_are_kept(own_lan_server):
    game = own_lan_server.game("Ann")
    ann = game.guest(0)
    with own_lan_server.http.stream("GET", f"{game.path}/events") as stream:
        lines = stream.iter_lines()
        next(lines)
        key = own_lan_server.http.post("/api/v1/house").json()["link"].partition("=")[2]
        assert "heartbeat" not in "".join(lines)
    assert refusal(own_lan_server.http.get(game.path)) == (401, "no_key")
    assert game.seen_by(key).view == ann.view
    assert refusal(game.seen_by(game.creator_token).http.delete(game.path)) == (403, "creator_only")

    own_lan_server.stop()
    own_lan_server.start()
    assert (own_lan_server.key, own_seat(ann)) == (key, 0)
    own_lan_server.stop()
    with Server(own_lan_server.home, FORKED, flags=["--lan", "--new-key"]) as rekeyed:
        assert rekeyed.key != key


def test_a_browser_gets_only_a_cookie_that_scripts_cannot_read(lan_server):
    link = invitation(lan_server.game("Ann"))["link"]
    for secret in ({"key": lan_server.key}, {"invite": link.partition("=")[2]}):
        origin = {"Origin": lan_server.url}
        answer = lan_server.client().post("/api/v1/join", json=secret, headers=origin)
        cookie = answer.headers["Set-Cookie"]
        assert ("HttpOnly" in cookie, "Secure" in cookie) == (True, False)
        assert "Fivedice-Token" not in answer.headers


def test_the_database_holds_no_token_and_only_its_owner_can_read_it(own_lan_server):
    token = own_lan_server.game("Ann").creator_token
    files = list(own_lan_server.home.iterdir())
    assert token.encode() not in b"".join(file.read_bytes() for file in files)
    assert {file.stat().st_mode & 0o077 for file in files} == {0}


def test_behind_a_proxy_links_and_cookies_are_for_the_public_address(tmp_path):
    with Server(tmp_path, FORKED, flags=["--public-url", f"{PUBLIC}/"]) as server:
        assert f"{PUBLIC}/#key=" in server.printed
        assert refusal(server.client().post("/api/v1/games", json={})) == (401, "no_key")
        assert invitation(server.game("Ann"))["link"].startswith(f"{PUBLIC}/#invite=")
        for host in ("dice.example.test", f"127.0.0.1:{server.port}"):
            headers = {"Host": host, "Origin": PUBLIC}
            answer = server.client().post("/api/v1/join", json={"key": server.key}, headers=headers)
            assert "Secure" in answer.headers["Set-Cookie"]
        assert refusal(server.http.get("/", headers={"Host": "x.test"})) == (403, "foreign_host")
