"""The flags with which a server is left running."""

import errno
import signal
import socket
import sys

import pytest

from fivedice import FivediceError
from fivedice.host.guesses import MOST_FROM_ONE_ADDRESS
from fivedice.web import listening
from tests.support.network import try_code
from tests.support.server import Server, refusal, views

BEHIND_A_PROXY = ["--public-url", "https://dice.example.org"]


@pytest.mark.parametrize(
    ("host", "loopback", "has_keys"),
    [("127.0.0.2", "127.0.0.2", False), ("0.0.0.0", "127.0.0.1", True)],
)
def test_beyond_loopback_a_host_needs_keys(tmp_path, host, loopback, has_keys):
    with Server(tmp_path, flags=["--host", host], loopback=loopback) as server:
        assert server.client().get("/new").status_code == (401 if has_keys else 200)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--host", "my computer"], "Give an IP address"),
        (["--host", "192.0.2.1"], "does not have the address"),
        (["--trusted-proxy", "127.0.0.1"], "needs --public-url"),
        (["--trusted-proxy", "*", *BEHIND_A_PROXY], "proxy's IP address"),
    ],
)
def test_wrong_addresses_are_explained(fivedice, flags, reason):
    assert reason in fivedice("serve", "--port", "0", *flags).stderr


def test_health_needs_no_key_and_notices_a_lost_database(own_lan_server):
    monitor = own_lan_server.client()
    assert monitor.get("/healthz").status_code == monitor.head("/healthz").status_code == 200
    (own_lan_server.home / "fivedice.sqlite3").unlink()
    assert monitor.get("/healthz").status_code == 503


def test_sigterm_stops_the_server_cleanly(tmp_path, capfd):
    with Server(tmp_path) as server:
        game = server.game("Ann")
        with server.client().stream("GET", f"{game.path}/events") as stream:
            seen = views(stream)
            next(seen)
            assert server.stop(signal.SIGTERM) == 0
    assert capfd.readouterr().err == ""
    assert not (tmp_path / "fivedice.sqlite3-wal").exists()


@pytest.mark.parametrize(("held", "wanted"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_a_port_in_use_is_noticed_where_only_the_same_address_clashes(monkeypatch, held, wanted):
    class AsOnMacOS(socket.socket):
        def bind(self, address):
            if address[0] == held:
                raise OSError(errno.EADDRINUSE, "Address already in use")
            super().bind(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "socket", AsOnMacOS)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(FivediceError, match="Port 5563 is in use"):
        listening.listen(5563, wanted)


def test_a_port_that_is_held_on_another_address_is_free():
    with socket.create_server(("127.0.0.2", 0)) as other:
        port = other.getsockname()[1]
        with listening.listen(port) as listener:
            assert listener.getsockname() == ("127.0.0.1", port)


def test_an_untrusted_sender_cannot_claim_other_addresses(tmp_path):
    with Server(tmp_path, flags=[*BEHIND_A_PROXY, "--trusted-proxy", "192.0.2.9"]) as server:
        for number in range(MOST_FROM_ONE_ADDRESS + 1):
            answer = try_code(server.client(), "000000", f"192.0.2.{number}")
        assert refusal(answer) == (429, "too_many_tries")
