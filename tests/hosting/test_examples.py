"""The example files for a server. These need nginx, OpenSSL and systemd: `make test-hosting`."""

import configparser
import os
import re
import shutil
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from fivedice.host.guesses import MOST_IN_ALL
from tests.support.network import try_code
from tests.support.server import RemoteGame, Server, free_port, refusal, views

EXAMPLES = Path(__file__).parents[2] / "examples" / "hosting"


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert found, f"This test needs {name}. See docs/contributing.md."
    return found


def test_the_units_are_sound_and_the_backup_can_be_repeated(own_server, tmp_path):
    units = tmp_path / "units"
    units.mkdir()
    for unit in EXAMPLES.glob("fivedice*"):
        text = unit.read_text().replace("/opt/fivedice/.venv", sys.prefix)
        (units / unit.name).write_text(text.replace("/var/lib/fivedice/backups", str(units)))
    verify = [program("systemd-analyze"), "verify", "--man=no", *units.iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")

    unit = configparser.ConfigParser(interpolation=None)
    unit.read(units / "fivedice-backup.service")
    command = unit["Service"]["ExecStart"].replace("$$", "$").replace("%%", "%")
    for games in ("1 game", "2 games"):
        own_server.game("Ann")
        assert games in subprocess.getoutput(f"FIVEDICE_HOME={own_server.home} {command}")


@pytest.fixture(scope="module")
def behind_nginx(tmp_path_factory):
    """A server with the example unit's flags, and a way to reach it from a loopback address."""
    home, port = tmp_path_factory.mktemp("home"), free_port()
    flags = re.search(r"--public-url .*", (EXAMPLES / "fivedice.service").read_text())[0].split()
    stem = home / "dice.example.org"
    certify = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=a -keyout {stem}.key -out {stem}.crt"
    subprocess.run([program("openssl"), *certify.split()], check=True, capture_output=True)
    certificate = ssl.create_default_context(cafile=f"{stem}.crt")
    certificate.check_hostname = False

    def client(source="127.0.0.1", key=""):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{port}",
            headers={"Host": "dice.example.org"}
            | ({"Authorization": f"Bearer {key}"} if key else {}),
            transport=httpx.HTTPTransport(verify=certificate, local_address=source),
            timeout=60,
        )

    with Server(home, flags=flags) as server:
        site = (EXAMPLES / "nginx.conf").read_text().replace("/etc/ssl", str(home))
        site = site.replace(":5563", f":{server.port}").replace(" 443", f" 127.0.0.1:{port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {home / kind};" for kind in kinds)
        (home / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {home}/pid; events {{}}"
            f"http {{ access_log off; {folders}\n{site} }}"
        )
        nginx = subprocess.Popen([program("nginx"), "-e", "stderr", "-c", home / "nginx.conf"])
        try:
            while nginx.poll() is None:
                with suppress(httpx.ConnectError):
                    client().get("/healthz").raise_for_status()
                    break
                time.sleep(0.05)
            yield server, client
        finally:
            nginx.terminate()
            nginx.wait()


def test_nginx_lets_a_large_import_through(behind_nginx):
    server, client = behind_nginx
    sheet = b"Date,Ann,Bo\n2024-03-01,200,180\n" + (b" " * 999 + b"\n") * 1200
    answer = client(key=server.key).post("/api/v1/imports?name=old.csv", content=sheet)
    assert answer.json()["ready"]


def test_nginx_passes_moves_on_at_once(behind_nginx):
    server, client = behind_nginx
    game = RemoteGame(server, server.game("Ann").id, client(key=server.key))
    with game.http.stream("GET", f"{game.path}/events") as stream:
        seen = views(stream)
        assert next(seen)["version"] == 0
        game.enter(0, "ones", 3)
        assert next(seen)["version"] == 1


def test_behind_nginx_a_strangers_wrong_codes_lock_out_only_the_stranger(behind_nginx):
    server, client = behind_nginx
    code = server.http.get(f"{server.game('Ann').path}/invitation").json()["code"]
    stranger = client("127.0.0.2")
    for number in range(MOST_IN_ALL + 1):
        try_code(stranger, "000000", f"192.0.2.{number}")
    assert refusal(try_code(stranger, code, "192.0.2.99")) == (429, "too_many_tries")
    assert try_code(client("127.0.0.3"), code, "127.0.0.2").is_success
