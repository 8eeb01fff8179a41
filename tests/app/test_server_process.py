"""What a server loads, and what it leaves behind."""

import signal
import sys
import time
from pathlib import Path

import pytest

from fivedice.solver.table_file import TABLE_FILE, table_bytes
from tests.support.server import Server
from tests.support.sheets import big_sheet
from tests.support.waiting import wait_until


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
    wait_until(lambda: not any(map(is_running, workers)))
    assert not list(tmp_path.glob("*.spreads"))


def test_an_import_ends_when_its_client_leaves(tmp_path):
    program = (
        "from fivedice.app.book import exchange; from tests.support.endless import endless_job; "
        "exchange.import_file = endless_job; from fivedice.cli import main; main()"
    )
    command, project = (sys.executable, "-c", program), str(Path(__file__).parents[2])
    sheet = big_sheet(1000)
    head = f"POST /api/v1/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(sheet)}"
    with Server(tmp_path, command, PYTHONPATH=project) as server:
        with server.connect(f"{head}\r\n\r\n".encode() + sheet):
            (noted,) = wait_until(lambda: [*tmp_path.glob("*.pid")])
            assert is_running(noted.stem)
        wait_until(lambda: not is_running(noted.stem))
        assert server.sql("SELECT count(*) FROM games") == [(0,)]
