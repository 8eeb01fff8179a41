"""No connection is kept for ever, and strangers' connections keep nobody out."""

import time
from contextlib import ExitStack, suppress

import pytest

from tests.support.server import Server, refusal, views, with_limits

HEAD = b"POST /api/v1/join HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    command = with_limits(
        connections__HEAD_SECONDS=0.5,
        connections__BODY_SECONDS=0.5,
        connections__UNREAD_ANSWER_SECONDS=0.5,
        connections___LOOK_EVERY_SECONDS=0.1,
    )
    with Server(tmp_path_factory.mktemp("home"), command, ["--lan"]) as running:
        yield running


def until_closed(link):
    heard = b""
    with link, suppress(ConnectionResetError):
        while more := link.recv(1 << 16):
            heard += more
    return heard


def test_a_connection_that_sends_nothing_is_closed_without_a_word(impatient):
    assert until_closed(impatient.connect()) == b""


@pytest.mark.parametrize("sent", [HEAD, HEAD + b"Content-Length: 20\r\n\r\n{"])
def test_half_a_request_is_refused_in_time(impatient, sent):
    answer = until_closed(impatient.connect(sent))
    assert answer.startswith(b"HTTP/1.1 408")
    assert b'"too_slow"' in answer


@pytest.mark.parametrize("sent", [HEAD + b"Slow: ", HEAD + b"Content-Length: 9000\r\n\r\n"])
def test_a_trickle_earns_a_stranger_no_time(impatient, sent):
    def trickle(link):
        for _ in range(400):
            link.sendall(b"x")
            time.sleep(0.05)

    with impatient.connect(sent) as link, pytest.raises(ConnectionError):
        trickle(link)


def test_a_steady_upload_with_the_key_may_outlast_the_deadline(impatient):
    def sheet():
        yield b"Date,Ann,Bo\n2024-03-01,200,180\n"
        for _ in range(10):
            yield b"\n" * 20_000
            time.sleep(0.15)

    answer = impatient.http.post("/api/v1/imports?name=slow.csv&dry_run=true", content=sheet())
    assert answer.json()["ready"]


def test_a_stream_outlives_the_deadlines(impatient):
    game = impatient.game("Ann")
    with game.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        next(seen)
        time.sleep(1)
        game.enter(0, "ones", 3)
        assert next(seen)["version"] == 1


def test_answers_that_nobody_reads_are_given_up(impatient):
    ask = b"GET /openapi.json HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"

    def ask_without_reading(link):
        for _ in range(1000):
            link.sendall(ask % impatient.key.encode())
            time.sleep(0.02)

    with impatient.connect() as link, pytest.raises(ConnectionError):
        ask_without_reading(link)


@pytest.mark.parametrize("sent", [b"nonsense\r\n\r\n", HEAD + b"a: b\r\n" * 201 + b"\r\n"])
def test_nonsense_and_endless_headers_get_a_reason(impatient, sent):
    assert b'"bad_http"' in until_closed(impatient.connect(sent))


def test_idle_connections_make_way_and_end_no_stream(tmp_path):
    command = with_limits(server__MOST_CONNECTIONS=80, connections__HEAD_SECONDS=600)
    with Server(tmp_path, command, ["--lan"]) as server, ExitStack() as held:
        game = server.game("Ann")
        seen = views(held.enter_context(game.http.stream("GET", f"{game.path}/events")))
        next(seen)
        idle = [held.enter_context(server.connect()) for _ in range(200)]
        assert all(until_closed(link) == b"" for link in idle[:100])
        game.seen_by(server.key).enter(0, "ones", 3)
        assert next(seen)["version"] == 1


def test_watchers_cannot_take_all_of_a_games_streams(tmp_path):
    command = with_limits(events__MOST_STREAMS_FOR_WATCHERS=2, events__MOST_STREAMS_OF_A_GAME=3)
    with Server(tmp_path, command, ["--lan"]) as server, ExitStack() as held:
        game = server.game("Ann", "Bo")
        watcher, bo, events = game.guest(), game.guest(1), f"{game.path}/events"

        def follow(device):
            seen = views(held.enter_context(device.http.stream("GET", events)))
            held.callback(seen.close)
            assert next(seen)["id"] == game.id

        follow(watcher)
        follow(watcher)
        assert refusal(watcher.http.get(events)) == (503, "server_busy")
        follow(bo)
        assert refusal(bo.http.get(events)) == (503, "server_busy")


def test_there_is_a_cap_on_all_streams_together(tmp_path):
    with Server(tmp_path, with_limits(server__MOST_STREAMS=1)) as server:
        first, second = (f"{server.game('Ann').path}/events" for _ in range(2))
        with server.http.stream("GET", first) as stream:
            seen = views(stream)
            next(seen)
            assert refusal(server.http.get(second)) == (503, "server_busy")


def test_a_quiet_stream_has_a_heartbeat(tmp_path):
    with (
        Server(tmp_path, with_limits(events__HEARTBEAT_SECONDS=0.05)) as server,
        server.http.stream("GET", f"{server.game('Ann').path}/events") as stream,
    ):
        names = (line for line in stream.iter_lines() if line.startswith("event:"))
        assert [next(names), next(names)] == ["event: heartbeat"] * 2
