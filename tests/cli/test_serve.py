import os
import signal
import subprocess
import sys

import httpx
import pytest

from fivedice.web import listening
from tests.support.server import FIVEDICE


def test_a_busy_port_gets_a_helpful_message(server, refusal):
    assert f"Port {server.port} is in use" in refusal("serve", "--port", str(server.port))


def test_without_a_named_port_a_later_free_one_is_taken_on_loopback(server, monkeypatch):
    monkeypatch.setattr(listening, "FIRST_PORT", server.port)
    with listening.listen(None) as listener:
        address, port = listener.getsockname()
    assert address == "127.0.0.1"
    assert server.port < port < server.port + 50


def test_a_newer_database_stops_the_start(own_server, refusal):
    own_server.stop()
    own_server.sql("PRAGMA user_version = 999")
    assert "newer fivedice" in refusal("serve", "--port", "0")


def test_ctrl_c_stops_the_server_with_a_stream_open(own_server):
    address = f"{own_server.url}{own_server.game('Ann').path}/events"
    with httpx.stream("GET", address, trust_env=False) as stream:
        lines = stream.iter_lines()
        assert next(lines).startswith("data:")
        assert own_server.stop() == 0


def test_the_bare_command_serves_and_opens_the_browser(tmp_path):
    browser = f"{sys.executable} -c \"import sys; print('opened', sys.argv[1])\" %s"
    environment = {**os.environ, "FIVEDICE_HOME": str(tmp_path / "new"), "BROWSER": browser}
    with subprocess.Popen(FIVEDICE, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line for line in process.stdout if line.startswith("opened")).split()[1]
            assert "New game" in httpx.get(link, trust_env=False, timeout=30).text
        finally:
            process.send_signal(signal.SIGINT)
    assert (tmp_path / "new" / "fivedice.sqlite3").exists()


@pytest.mark.parametrize("url", ["dice.example.test", "https://a.test/dice", "ftp://a.test", ""])
def test_a_public_url_must_be_an_origin(refusal, url):
    assert "without a path" in refusal("serve", "--port", "0", "--public-url", url)
