import re
import socket

import pytest

NEW_GAME = {"players": [{"name": "Ann"}]}


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": ""}, "foreign_host"),
        ({"Host": "other.test"}, "foreign_host"),
        ({"Host": "localhost.other.test"}, "foreign_host"),
        ({"Origin": "http://other.test"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, code):
    for answer in (
        server.http.post("/api/v1/games", json=NEW_GAME, headers=headers),
        server.http.get("/", headers=headers),
    ):
        assert (answer.status_code, answer.json()["error"]["code"]) == (403, code)


def test_localhost_is_welcome(server):
    host = f"localhost:{server.port}"
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert server.http.post("/api/v1/games", json=NEW_GAME, headers=headers).status_code == 201


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(65536, 201), (65537, 413)])
def test_a_body_may_be_64_kb(server, chunked, size, status):
    body = b'{"players": [{"name": "Ann"}]}'.ljust(size)
    answer = server.http.post(
        "/api/v1/games",
        content=iter([body[:40000], body[40000:]]) if chunked else body,
        headers={"Content-Type": "application/json"},
    )
    assert answer.status_code == status


def test_a_request_that_offers_http_2_keeps_its_body(server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    assert server.http.post("/api/v1/games", json=NEW_GAME, headers=offer).status_code == 201


def test_a_header_cannot_go_on_for_ever(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as link:
        link.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nLong: " + b"x" * 20_000)
        assert link.recv(12) == b"HTTP/1.1 400"


def test_pages_allow_only_their_own_scripts(server):
    policy = server.http.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "unsafe" not in policy


def test_browsers_keep_only_scripts_and_styles_and_only_under_this_versions_address(server):
    page = server.http.get("/")
    script = re.search(r'src="(/static/.*?)"', page.text)[1]
    assert "immutable" in server.http.get(script).headers["Cache-Control"]
    missing = (f"{script}x", re.sub(r"static/\w+", "static/0", script))
    for answer in (page, *map(server.http.get, missing)):
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.status_code == (200 if answer is page else 404)
