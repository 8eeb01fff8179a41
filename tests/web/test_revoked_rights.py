"""A revoked right is gone, its holder is told why, and secrets stay private."""

import os
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.server import FIVEDICE, FORKED, RemoteGame, Server, refusal
from tests.support.waiting import wait_until

RELEASES = Path(__file__).parents[1] / "data" / "releases"


def phone(server, key):
    """It keeps its cookies, as a browser does."""
    client = server.client()
    client.cookies = {}
    scan(client, key=key)
    return client


def scan(client, **secret):
    return client.post("/api/v1/join", json=secret)


def start(server, client, *names, dice="real"):
    table = {"players": [{"name": name} for name in names], "dice": dice}
    return RemoteGame(server, client.post("/api/v1/games", json=table).json()["id"], client)


def secret_of(answer):
    return answer.json()["link"].partition("=")[2]


def pass_of(game):
    return game.http.get(f"{game.path}/pass").json()


def test_a_phone_that_ran_a_game_is_told_of_the_new_key_and_gets_the_game_back(own_lan_server):
    server = own_lan_server
    game = start(server, phone(server, server.key), "Ann", "Bo")
    bo = game.guest(1)
    key = server.replace_key()
    assert "house key has changed" in pass_of(game)["loss"]
    assert "house key has changed" in game.post("enter", seat=0, box="ones", points=3).text
    assert refusal(game.http.post(f"{game.path}/seats/0")) == (403, "not_invited")
    assert refusal(game.http.get(f"{game.path}/invitation")) == (403, "not_invited")
    assert (pass_of(bo)["unattended"], pass_of(bo)["loss"]) == (True, None)

    scan(game.http, invite=secret_of(server.http.get(f"{game.path}/invitation")))
    assert (pass_of(game)["may_sit"], pass_of(game)["creator"]) == (True, False)
    scan(game.http, key=key)
    assert (pass_of(game)["creator"], pass_of(game)["loss"]) == (True, None)
    assert game.enter(0, "ones", 3)["version"] == 1
    assert not pass_of(bo)["unattended"]


@pytest.mark.parametrize("who", ["owner", "member"])
def test_a_phone_that_sat_down_by_the_old_key_keeps_that_seat_and_no_more(own_lan_server, who):
    server = own_lan_server
    if who == "owner":
        game = RemoteGame(server, server.game("Owner", "Bo").id, phone(server, server.key))
    else:
        game = start(server, phone(server, server.member("Bo")), "Owner", "Bo")
    game.http.post(f"{game.path}/seats/1")
    server.replace_key()
    assert (pass_of(game)["seats"], "key has changed" in pass_of(game)["loss"]) == ([1], True)
    assert refusal(game.http.post(f"{game.path}/seats/0")) == (403, "not_invited")
    assert refusal(game.http.get(f"{game.path}/invitation")) == (403, "not_invited")
    scan(game.http, key=server.key if who == "owner" else server.member("Bo"))
    assert (pass_of(game)["loss"], pass_of(game)["may_sit"]) == (None, True)


def test_a_removed_member_gets_no_seat_that_is_anothers(own_lan_server):
    server = own_lan_server
    game = start(server, phone(server, server.member("Fay")), "Owner", "Fay")
    game.guest(1)
    server.http.delete("/api/v1/members/1")
    assert pass_of(game)["seats"] == []
    scan(game.http, key=server.member("Fay"))
    assert pass_of(game)["loss"] is None


def test_removing_a_members_second_device_leaves_their_first_running_the_game(lan_server):
    key = lan_server.member("Gus")
    game = start(lan_server, phone(lan_server, key), "Gus", "Ed")
    tablet = RemoteGame(lan_server, game.id, phone(lan_server, key))
    tablet.http.post(f"{game.path}/seats/0")
    lan_server.http.delete(f"{game.path}/devices?device={pass_of(tablet)['device']}")
    assert (pass_of(game)["seats"], pass_of(tablet)["seats"]) == ([0, 1], [])


def test_a_members_key_gives_no_game_back_that_the_house_key_ran(own_lan_server):
    server = own_lan_server
    game = start(server, phone(server, server.key), "Ann")
    server.replace_key()
    scan(game.http, key=server.member("Di"))
    assert refusal(game.post("abandon"))[0] == 403


def test_codes_and_links_that_the_old_key_could_read_end_with_it(own_lan_server):
    server = own_lan_server
    game, lost = server.game("Owner", "Bo"), phone(server, server.key)
    read = lost.get(f"{game.path}/invitation")
    server.replace_key()
    assert refusal(scan(lost, code=read.json()["code"])) == (401, "bad_code")
    assert refusal(scan(lost, invite=secret_of(read))) == (401, "bad_key")
    assert pass_of(game.guest(1))["seat"] == 1


@pytest.mark.parametrize("taken_back", [False, True])
def test_a_phone_whose_seat_was_handed_over_cannot_sit_again(lan_server, taken_back):
    game = lan_server.game("Ann", "Bo", dice="virtual")
    first = game.guest(0)
    scan(lan_server.client(), seat=secret_of(game.http.post(f"{game.path}/seats/0/handover")))
    if taken_back:
        game.http.delete(f"{game.path}/seats/0")
    for seat in (0, 1):
        assert refusal(first.http.post(f"{game.path}/seats/{seat}")) == (403, "seat_taken_back")
    assert "handed to another phone" in first.post("roll").text
    scan(first.http, seat=secret_of(game.http.post(f"{game.path}/seats/0/handover")))
    assert (pass_of(first)["loss"], len(first.move("roll")["turn"]["dice"])) == (None, 5)


@pytest.mark.parametrize("names", [["Ed", "di", "Kid"], ["Ed", "Diana"]])
def test_a_removed_member_keeps_their_card_and_nothing_else(own_lan_server, names):
    server = own_lan_server
    key = server.member("Di")
    game, laptop = start(server, phone(server, key), *names), phone(server, key)
    ed = game.guest(0)
    link = secret_of(game.http.post(f"{game.path}/seats/0/handover"))
    server.http.delete("/api/v1/members/1")

    assert refusal(scan(game.http, seat=link)) == (401, "bad_key")
    assert (pass_of(ed)["seats"], pass_of(game)["seats"]) == ([0], [1])
    assert game.enter(1, "ones", 3)["version"] == 1
    assert "no longer a member" in pass_of(game)["loss"]
    assert "no longer a member" in game.post("abandon").text
    for page in ("/", f"/games/{game.id}"):
        assert "no longer a member" in laptop.get(page).text
        assert "deleted" not in laptop.get(page).text


def test_removing_the_phone_of_the_member_who_started_a_game_ends_their_running_of_it(lan_server):
    key = lan_server.member("Starter")
    game = start(lan_server, phone(lan_server, key), "Di", "Ed")
    ed = game.guest(1)
    device, _ = lan_server.http.get(f"{game.path}/devices").json()["devices"]
    assert device["creator"]
    lan_server.http.delete(f"{game.path}/devices?device={device['id']}")
    assert ("removed from the game" in pass_of(game)["loss"], pass_of(ed)["unattended"]) == (
        True,
        True,
    )
    for each in (game, game.seen_by(key)):
        assert refusal(each.post("enter", seat=1, box="ones", points=3)) == (403, "no_seat")
        assert refusal(each.http.delete(game.path)) == (403, "creator_only")


def test_a_member_who_removes_their_own_lost_phone_goes_on_running_the_game(lan_server):
    key = lan_server.member("Loser of phones")
    game = start(lan_server, phone(lan_server, key), "Di", "Ed")
    laptop = game.seen_by(key)
    laptop.http.delete(f"{game.path}/devices?device={pass_of(game)['device']}")
    assert refusal(game.post("enter", seat=0, box="ones", points=3)) == (403, "no_seat")
    assert laptop.enter(0, "ones", 3)["version"] == 1


def test_a_restored_backup_revives_no_key_and_says_so_once(own_lan_server, fivedice, tmp_path):
    server = own_lan_server
    keys = [server.key, server.member("Di")]
    game = server.game("Ann", "Bo")
    bo = game.guest(1).http.headers["Authorization"].split()[1]
    (home := tmp_path / "restored").mkdir()
    fivedice("backup", backup := tmp_path / "backup.sqlite3")
    shutil.copy(backup, home / "fivedice.sqlite3")
    assert server.http.get(game.path).is_success
    with Server(home, FORKED, flags=["--lan"]) as restored:
        assert "restored from a backup" in restored.printed
        assert "members are: Di" in restored.printed
        for key in keys:
            assert refusal(restored.client(key).get("/api/v1/stats")) == (401, "no_key")
        creator, game = game.creator_token, restored.game_at(game.url)
        assert refusal(game.seen_by(creator).post("abandon"))[0] == 403
        assert game.seen_by(bo).enter(1, "ones", 3)["version"] == 1
    with Server(home, FORKED, flags=["--lan"]) as again:
        assert ("restored from" in again.printed, again.key) == (False, restored.key)
    shutil.copy(backup, home / "fivedice.sqlite3")
    with Server(home, FORKED, flags=["--lan"]) as restored_again:
        assert restored_again.key not in (*keys, restored.key)


def test_a_backup_of_an_earlier_release_says_that_its_keys_work_again(tmp_path):
    shutil.copy(RELEASES / "1.1" / "games.backup", tmp_path / "fivedice.sqlite3")
    with Server(tmp_path, FORKED, flags=["--lan"]) as server:
        assert "Its keys work again" in server.printed


@pytest.mark.parametrize("how", ["--hide-key", "journal"])
def test_the_key_stays_out_of_a_log_and_a_command_shows_it(tmp_path, fivedice, how):
    with (log := tmp_path / "log").open("w") as output:
        stream = f"{log.stat().st_dev}:{log.stat().st_ino}" if how == "journal" else ""
        environment = {**os.environ, "FIVEDICE_HOME": str(tmp_path), "JOURNAL_STREAM": stream}
        command = [*FIVEDICE, "serve", "--lan", "--port=0", "--no-browser"]
        flags = [how] if how.startswith("--") else []
        with subprocess.Popen([*command, *flags], env=environment, stdout=output) as server:
            try:
                wait_until(lambda: "Ctrl-C" in log.read_text())
            finally:
                server.terminate()
    key = fivedice("key").stdout.strip()
    assert (len(key), key in log.read_text(), "▀" in log.read_text()) == (24, False, False)
    assert f"https://dice.test/#key={key}" in fivedice("key", "https://dice.test").stdout
    with Server(tmp_path, FORKED, flags=["--lan"]) as again:
        assert again.key == key


def test_the_browsers_command_line_has_only_a_private_page(tmp_path):
    browser = f"{sys.executable} -c \"import sys; print('opened', sys.argv[1])\" %s"
    environment = {"FIVEDICE_HOME": str(tmp_path), "HOME": str(tmp_path), "BROWSER": browser}
    command = [*FIVEDICE, "serve", "--lan", "--port=0"]
    with subprocess.Popen(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            key = server.stdout.readline().strip().partition("#key=")[2]
            opened = next(line for line in server.stdout if line.startswith("opened")).split()[1]
            page = Path(urlsplit(opened).path)
            assert (key in opened, f"#key={key}" in page.read_text()) == (False, True)
            assert stat.S_IMODE(page.stat().st_mode) == 0o600
        finally:
            server.send_signal(signal.SIGINT)
    assert not page.exists()
