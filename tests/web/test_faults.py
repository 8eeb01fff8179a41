"""Crashes, bad disks, slow readers and moves that cross."""

import resource
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from fivedice.web.static_files import STATIC
from tests.support.cases import ORDINARY_CARD
from tests.support.crashes import kill_during_play
from tests.support.server import BOUND_BY_PERMISSIONS, FIVEDICE, Server, refusal, views


def test_every_answered_move_survives_kills_at_random_moments(own_server):
    assert kill_during_play(own_server, times=3) > 0


def test_on_a_full_disk_a_move_is_refused_and_shown_to_nobody(own_server):
    game = own_server.game("Ann")
    saved = game.enter(0, "ones", 3)
    log = own_server.home / "fivedice.sqlite3-wal"
    no_limit = resource.RLIM_INFINITY
    with own_server.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        assert next(seen) == saved
        # No file of the server's may grow, as on a disk with no room.
        limit = (own_server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(*limit, (log.stat().st_size, no_limit))
        answer = game.post("enter", seat=0, box="twos", points=6)
        assert refusal(answer) == (503, "not_saved")
        assert "Check the disk" in answer.text
        assert game.view == saved

        resource.prlimit(*limit, (no_limit, no_limit))
        game.enter(0, "threes", 9)
        assert next(seen)["players"][0]["boxes"] == {"ones": 3, "threes": 9}


def test_a_read_only_database_shows_its_games_and_refuses_moves(own_server):
    game = own_server.game("Ann")
    saved = game.enter(0, "ones", 3)
    own_server.stop()
    (own_server.home / "fivedice.sqlite3").chmod(0o444)
    with Server(own_server.home, [*BOUND_BY_PERMISSIONS, *FIVEDICE]) as read_only:
        game.server = read_only
        answer = game.post("enter", seat=0, box="twos", points=6)
        assert refusal(answer) == (503, "not_saved")
        assert "read-only" in answer.text
        assert game.view == saved


def test_a_reader_that_stalls_holds_up_nobody(server):
    game = server.game(*"ABCDEFGHIJ")
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {game.path}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        with server.http.stream("GET", f"{game.path}/events") as stream:
            game.play_out()
            assert next(view for view in views(stream) if view["finished"])["version"] == 130

        received = b""
        while b'"finished":true' not in received:
            received += stalled.recv(1 << 16)
    assert received.count(b'data: {"id"') < 65  # It was spared most of what it missed.


def test_people_who_enter_at_the_same_moment_all_succeed(server):
    game = server.game(*"ABCDEFGH")

    def enter(seat):
        return game.post("enter", seat=seat, box="chance", points=20 + seat, version=0).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(enter, range(8))) == {200}
    assert [player["total"] for player in game.view["players"]] == [*range(20, 28)]


def test_pages_load_while_a_move_waits_for_another_process(own_lan_server):
    server = own_lan_server
    game = server.game("Ann")
    with closing(sqlite3.connect(server.home / "fivedice.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(2) as pool:
            move = pool.submit(game.post, "enter", seat=0, box="ones", points=3, version=0)
            wait([move], timeout=0.3)
            wait([pool.submit(server.http.get, game.path)], timeout=0.3)
            assert server.http.get(f"{STATIC}/icon.svg").is_success
            assert not move.done()
            other.rollback()
    assert move.result().is_success


def test_a_game_open_in_the_terminal_and_the_browser_at_once(own_server):
    game = own_server.game("Ann")
    terminal = subprocess.Popen(
        [*FIVEDICE, "play", "--resume", game.id],
        env={**own_server.environment, "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    with terminal, own_server.http.stream("GET", f"{game.path}/events") as stream:
        next(line for line in terminal.stdout if "Ann's turn" in line)
        game.enter(0, "ones", 3)
        shown, _ = terminal.communicate("ones 2\ntwos 6\n")
        assert "moved on elsewhere" in shown
        view = next(view for view in views(stream) if view["version"] == 2)
    assert view["players"][0]["boxes"] == {box: ORDINARY_CARD[box] for box in ("ones", "twos")}
