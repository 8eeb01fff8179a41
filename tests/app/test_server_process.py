"""What a server loads, and what it leaves behind."""

import signal
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from fivedice.solver.tables import TABLE_FILE, table_bytes
from tests.support.server import Server
from tests.support.sheets import big_sheet


def has_numpy(server):
    return "_multiarray_umath" in Path(f"/proc/{server.process.pid}/maps").read_text()


@pytest.mark.usefixtures("solver")
def test_a_server_that_has_only_kept_score_has_not_loaded_numpy(own_lan_server):
    server = own_lan_server
    game = server.game("Ann", "Bo")
    game.guest(1).move("show", seat=1, dice="22245")
    with server.http.stream("GET", f"{game.path}/events"):
        game.play_out()
    game.move("undo", seat=0)
    game.play_out()
    for page in ("/", "/new", game.url, f"{game.url}/print", "/history", "/stats", "/records"):
        server.http.get(page).raise_for_status()
    server.http.post(f"{game.path}/rematch").raise_for_status()
    assert not has_numpy(server)
    server.when_ready("/api/v1/puzzle")
    assert has_numpy(server)


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return {int(child) for listed in lists for child in listed.read_text().split()}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def is_building(pid):
    return "llvmlite" in Path(f"/proc/{pid}/maps").read_text()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_table_builder_ends_with_the_server(tmp_path, solver, monkeypatch, how):
    monkeypatch.setenv("FIVEDICE_CACHE", str(tmp_path))
    TABLE_FILE.write(solver.rules, table_bytes(solver.table))
    deadline = time.monotonic() + 120
    with Server(tmp_path) as server:
        while not any(map(is_building, workers := children_of(server.process.pid))):
            assert server.http.get("/api/v1/odds").status_code == 503
            assert time.monotonic() < deadline
        server.stop(how)
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not list(tmp_path.glob("*.spreads"))


def test_an_import_ends_when_its_client_leaves(own_server):
    def workers():
        commands = {
            pid: Path(f"/proc/{pid}/cmdline") for pid in children_of(own_server.process.pid)
        }
        return [pid for pid, command in commands.items() if b"spawn_main" in command.read_bytes()]

    with pytest.raises(httpx.ReadTimeout):
        own_server.http.post("/api/v1/imports", content=big_sheet(60_000), timeout=1.5)
    deadline = time.monotonic() + 120
    with suppress(FileNotFoundError, ProcessLookupError):
        while workers():
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert own_server.sql("SELECT count(*) FROM games") == [(0,)]
