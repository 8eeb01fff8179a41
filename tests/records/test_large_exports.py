"""Exports are read and written in parts, and no part may go missing or come from another time."""

import gzip
import json
import resource
import signal
import subprocess
import sys

import pytest

from fivedice import FivediceError
from fivedice.records.exchange import archive, exporting, formats
from fivedice.records.exchange.settings import Settings
from fivedice.steps import finish
from fivedice.store.history import Selection
from fivedice.store.renaming import rename_player
from tests.support.cases import refused
from tests.support.releases import RELEASES
from tests.support.sheets import as_csv, export_bytes, games_in
from tests.support.whole import import_file

GAMES = 60


@pytest.fixture
def book(database, monkeypatch):
    """Its exports are larger than any other file may be."""
    rows = [[f"{1950 + n}-03-14", 200 + 7 * n % 50, 240 - 11 * n % 60] for n in range(GAMES)]
    import_file(database, "", as_csv([["Date", "Ann", "Bo"], *rows]), Settings())
    for module in (formats, archive):
        monkeypatch.setattr(module, "LARGEST_FILE", 2000)
    return database


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_gzipped_one_is_read_whole_or_refused(book, form, monkeypatch):
    mark = b"\xef\xbb\xbf" * (form == "json")
    packed = gzip.compress(mark + export_bytes(book, Selection(), form))
    assert len(games_in(packed)) == GAMES
    monkeypatch.setattr(formats, "LARGEST_UNPACKED", 3000)
    with refused("file_too_large"):
        games_in(packed)


@pytest.mark.parametrize("edit", [(b",\n", b",\n\n"), (b'"date"', b'\n"date"')])
def test_a_line_that_was_added_loses_nothing(book, edit):
    assert len(games_in(export_bytes(book, Selection(), "json").replace(*edit, 1))) == GAMES


def test_a_fault_is_named_by_its_line(book):
    lines = export_bytes(book, Selection(), "json").split(b"\n")
    lines[40] = lines[40].replace(b":", b"", 1)
    with pytest.raises(FivediceError, match="line 41 "):
        games_in(b"\n".join(lines))


def test_a_renaming_meanwhile_is_in_all_its_games(book, tmp_path):
    next(steps := exporting.export(book, Selection(), "json", file := tmp_path / "out"))
    rename_player(book, "Ann", "Zoe", False)
    finish(steps)
    games = json.loads(file.read_bytes())["games"]
    assert [game["players"][0]["name"] for game in games] == ["Zoe"] * GAMES


def test_with_no_room_for_its_moves_it_says_so():
    def without_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    read = (
        "import pathlib, sys; from tests.support.sheets import read;"
        "read(pathlib.Path(sys.argv[1]).read_bytes())"
    )
    command = [sys.executable, "-B", "-c", read, RELEASES[1] / "export.json"]
    done = subprocess.run(command, preexec_fn=without_room, capture_output=True, text=True)
    assert "no room for a temporary file" in done.stderr.splitlines()[-1]
