"""What a request may cost is bounded, and what is past a bound gets a clear refusal."""

import asyncio
import json
import time
import tracemalloc

import pytest

from fivedice import FivediceError
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.web import queues
from fivedice.web.senders import sender_of
from fivedice.web.static_files import STATIC
from tests.support.server import Server, in_a_loop, refusal, with_limits


@pytest.mark.parametrize(
    ("address", "status", "reason"),
    [
        ("/advisor?card=" + "," * 9000, 414, "up to 8 KB"),
        ("/api/v1/odds?" + "card=&" * 101, 414, "100 parameters"),
        ("/api/v1/score?dice=12345&card=" + "ones=1," * 21, 422, "up to 20 parts"),
        ("/print?names=" + "a," * 21, 422, "Up to 20 names"),
        ("/api/v1/odds?" + "card=&" * 11, 422, "up to 10 cards"),
        ("/api/v1/advice?dice=12345&rolls_left=1" + "&rival=" * 10, 422, "up to 10 cards"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_parameters_are_bounded(lan_server, address, status, reason):
    answer = lan_server.client().get(address)
    assert answer.status_code == status
    assert reason in answer.text


def test_a_move_does_not_wait_for_strangers_and_their_queue_is_bounded(tmp_path):
    # After their first request, strangers wait for ever.
    command = with_limits(
        queues___REST_PER_SECOND_OF_WORK=1e9,
        queues___LONGEST_REST_SECONDS=1e9,
        queues__LONGEST_WAIT_SECONDS=1e9,
        queues__MOST_WAITING_FROM_ONE_ADDRESS=3,
    )
    with Server(tmp_path, command, ["--lan"]) as server:
        game = server.game("Ann")
        assert server.client().get("/").is_success
        ask = b"GET /guide HTTP/1.1\r\nHost: localhost\r\n\r\n"
        waiting = [server.connect(ask) for _ in range(3)]
        assert game.enter(0, "ones", 3)["version"] == 1
        assert server.client().get(f"{STATIC}/js/shared/api.js").is_success
        assert refusal(server.client().get("/api/v1/aims")) == (503, "server_busy")
        for link in waiting:
            with link, pytest.raises(BlockingIOError):
                (link.setblocking(False), link.recv(1))


def test_one_addresss_many_requests_do_not_hold_up_anothers():
    queue, served = queues.Queue(1), []

    async def ask(address):
        async with queue.turn(address):
            await asyncio.sleep(0)
            served.append(address)

    async def all_ask():
        await asyncio.gather(*map(ask, ["many"] * 20 + ["one"]))

    in_a_loop(all_ask())
    assert served.index("one") == 1


def test_a_queue_rests_in_proportion_to_its_work(monkeypatch):
    monkeypatch.setattr(queues, "_HEAD_START_SECONDS", 0.2)
    queue = queues.Queue(1, share=0.1)

    async def work_for_50_ms():
        for _ in range(10):
            async with queue.turn(""):
                until = time.process_time() + 0.005
                while time.process_time() < until:
                    pass

    started = time.monotonic()
    in_a_loop(work_for_50_ms())
    assert time.monotonic() - started >= 9 * 0.05 - 0.2


def test_the_addresses_of_one_ipv6_customer_are_one_sender():
    addresses = ["2001:db8:1:2::3", "2001:db8:1:f::9", "2001:db8:2::3", "::ffff:192.0.2.1"]
    one, same, other, mapped = (sender_of({"client": (address, 0)}) for address in addresses)
    assert one == same != other
    assert mapped == "192.0.2.1"


def test_refused_box_names_are_not_kept():
    tracemalloc.start()
    for number in range(50):
        with pytest.raises(FivediceError):
            YAHTZEE.box(f"{number:x>60000}")
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 500_000  # Of 3 MB.


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/v1/rename", {"old": "\ud800", "new": "Bo"}),
        ("/api/v1/rename", {"old": "Ann", "new": "\ud800"}),
        ("/api/v1/members", {"name": "\ud800"}),
        ("/api/v1/join", {"code": "\ud800"}),
        ("/api/v1/join", {"invite": "\ud800"}),
        ("/api/v1/games", {"players": [{"name": "Ann"}], "id": "\ud800"}),
    ],
    ids=ascii,
)
def test_half_a_surrogate_pair_is_refused(lan_server, path, body):
    lan_server.game("Ann")
    headers = {"Content-Type": "application/json"}
    status, _ = refusal(lan_server.http.post(path, content=json.dumps(body), headers=headers))
    assert status in (401, 422)


@pytest.mark.parametrize("path", [b"imports?name=a.csv", b"games"])
def test_a_dropped_upload_leaves_no_traceback(tmp_path, capfd, path):
    with Server(tmp_path) as server:
        head = b"POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n" % path
        with server.connect(head + b"Date,Ann,Bo\n"):
            server.http.get("/")
        assert server.http.get("/api/v1/imports").json()["imports"] == []
    assert capfd.readouterr().err == ""


def test_a_game_takes_only_so_many_devices(lan_server):
    game = lan_server.game("Ann")
    invite = {"invite": game.http.get(f"{game.path}/invitation").json()["link"].partition("=")[2]}
    first = game.guest()
    for device in range(198):
        lan_server.sql(
            "INSERT INTO passes (game, holder, role) VALUES (?, ?, 'guest')",
            game.id,
            f"{device:064}",
        )
    answer = lan_server.client().post("/api/v1/join", json=invite)
    assert refusal(answer) == (403, "too_many_devices")
    assert first.http.post("/api/v1/join", json=invite).is_success


def test_a_script_is_sent_whole_however_many_ranges_are_asked_for(server):
    ranges = ",".join(f"{at}-{at}" for at in range(0, 100, 2))
    answer = server.http.get(f"{STATIC}/js/shared/api.js", headers={"Range": f"bytes={ranges}"})
    assert answer.status_code == 200
