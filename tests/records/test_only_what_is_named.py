"""An action removes or changes only what it names, and the figures are true."""

import json
import os
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from fivedice import Game
from fivedice.host.host import Host
from fivedice.records.exchange.settings import Settings
from fivedice.rules.play.facts import Corrected, Entered
from fivedice.store.database import Database
from fivedice.store.history import EVERY_STATUS, Selection, read_games
from fivedice.store.imports import list_imports
from fivedice.store.renaming import rename_player
from fivedice.store.upgrades.yahtzees import count_yahtzees_again
from tests.support.server import FIVEDICE
from tests.support.sheets import big_sheet, export_bytes
from tests.support.waiting import wait_until
from tests.support.whole import add_games, begin_import, import_file, read_file, take_back

MARCH = "Date,Ann,Bo\n2024-03-01,200,180\n2024-03-02,210,190\n"
APRIL = "Date,Ann,Bo\n2024-03-02,210,190\n2024-04-01,220,170\n"


def bring(database, content, **settings):
    content = content.encode() if isinstance(content, str) else content
    return import_file(database, "sheet", content, Settings(**settings))


def book(database):
    with database.snapshot() as sql:
        return list(read_games(sql, Selection(statuses=EVERY_STATUS)))


def finished(host, rules="yahtzee", **turns):
    """A game of Ann's with these turns, as points or as dice, and scratches after them."""
    saved = host.start(Game.start("Ann", "real", rules))
    scratches = {box.id: 0 for box in saved.game.rules.boxes if box.id not in turns}
    for version, (box, said) in enumerate((turns | scratches).items()):
        claim = (None, tuple(map(int, said))) if isinstance(said, str) else (said,)
        saved = host.move(saved.id, Entered(0, box, *claim), version)
    return saved


def test_taking_back_spares_what_was_corrected_or_played_on(database, other_database):
    corrected, played_on, _ = (finished(Host(other_database), ones=n) for n in (1, 2, 3))
    number = bring(database, export_bytes(other_database, Selection(), "json")).id
    Host(database).move(corrected.id, Corrected(0, "ones", points=4), 13)
    rematch = Host(database).rematch(played_on.id)
    assert [past.games for past in list_imports(database)] == [take_back(database, number)] == [1]
    assert {game.id for game in book(database)} == {corrected.id, played_on.id, rematch.id}


@pytest.mark.parametrize(
    ("order", "left"), [((1, 2), ["03-02", "04-01"]), ((2, 1), ["03-01", "03-02"])]
)
def test_a_game_stays_as_long_as_any_import_that_had_it(database, order, left):
    for sheet in (MARCH, APRIL):
        bring(database, sheet)
    assert [(past.games, past.shared) for past in list_imports(database)] == [(1, 0), (2, 1)]
    assert take_back(database, order[0]) == 1
    assert [game.day[5:] for game in book(database)] == left
    assert (take_back(database, order[1]), book(database)) == (2, [])


def test_a_game_that_a_later_sheet_corrected_stays_with_that_sheet(database, fivedice):
    bring(database, MARCH)
    bring(database, MARCH.replace("210", "201"), changed="update")
    assert "Kept 2 games" in fivedice("imports", "--take-back", "1").stdout
    assert [game.players[0].total for game in book(database)] == [200, 201]
    assert take_back(database, 2) == 2


def test_a_name_that_is_typed_now_is_no_former_name(fivedice):
    fivedice("add", "Ann=200", "Bo=150")
    fivedice("rename", "Ann", "Eve")
    fivedice("rename", "Eve", "Ann")
    added = json.loads(fivedice("add", "Eve=222", "bo=100", "--json").stdout)
    assert [player["name"] for player in added["players"]] == ["Eve", "Bo"]


def test_the_hidden_rows_of_a_killed_import_block_no_merge(database):
    bring(database, "Date,Ann,Cy\n2024-01-01,200,180\n")
    bring(database, "Date,Bo,Cy\n2024-01-02,200,180\n")
    games = read_file(MARCH.encode(), Settings()).games
    killed = begin_import(database, "killed")
    add_games(database, killed.number, [replace(games[0], id="hidden")])
    assert rename_player(database, "Bo", "Ann", merge=True) == 1


@pytest.fixture
def good_export(database, fivedice, tmp_path):
    bring(database, MARCH)
    fivedice("export", file := tmp_path / "good.json")
    return file


@pytest.mark.parametrize("mistyped", [["--player", "Anm"], ["--from", "2042-01-01"]])
def test_an_export_of_nothing_replaces_no_file(good_export, refusal, mistyped):
    before = good_export.read_bytes()
    assert "untouched" in refusal("export", good_export, "--force", *mistyped)
    assert good_export.read_bytes() == before


@pytest.mark.parametrize(
    ("before", "flags", "after"),
    [(0o600, [], 0o600), (0o640, [], 0o640), (0o644, ["--unfinished"], 0o600)],
)
def test_a_replaced_export_gains_no_reader(good_export, fivedice, before, flags, after):
    good_export.chmod(before)
    assert fivedice("export", good_export, "--force", *flags).returncode == 0
    assert stat.S_IMODE(good_export.stat().st_mode) == after


def test_a_new_export_with_live_seeds_is_private(fivedice, tmp_path):
    fivedice("export", tmp_path / "all.json", "--unfinished")
    assert stat.S_IMODE((tmp_path / "all.json").stat().st_mode) == 0o600


def test_a_backup_of_a_mistyped_folder_is_refused(fivedice, tmp_path):
    done = fivedice("backup", tmp_path / "copy.sqlite3", FIVEDICE_HOME=str(tmp_path / "typo"))
    assert (done.returncode, "FIVEDICE_HOME" in done.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []
    fivedice("games")
    assert fivedice("backup", tmp_path / "copy.sqlite3").returncode == 2


@pytest.mark.parametrize("command", [["backup", "a.sqlite3"], ["export", "a.csv", "--force"]])
def test_a_symbolic_link_stays_and_its_target_is_replaced(database, fivedice, tmp_path, command):
    (link := tmp_path / command[1]).symlink_to(target := tmp_path / "elsewhere")
    contents = set()
    for sheet in (MARCH, APRIL):
        bring(database, sheet)
        assert fivedice(command[0], link, *command[2:]).returncode == 0
        contents.add(target.read_bytes())
    assert (link.is_symlink(), len(contents)) == (True, 2)


def with_little_room(home, *arguments, blocks=16):
    return subprocess.run(
        ["sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", *FIVEDICE, *arguments],
        env={**os.environ, "FIVEDICE_HOME": str(home)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("blocks", [16, 128])
def test_with_no_room_games_can_be_looked_at_and_a_backup_blames_its_target(tmp_path, blocks):
    with closing(Database(tmp_path / "fivedice.sqlite3")) as database:
        bring(database, MARCH)
    listed = with_little_room(tmp_path, "games", "--json", blocks=blocks)
    assert len(json.loads(listed.stdout)["games"]) == 2
    refused = with_little_room(tmp_path, "backup", tmp_path / "copy.sqlite3", blocks=blocks)
    assert "copy.sqlite3: There is no room" in refused.stderr
    assert not [*tmp_path.glob(".*"), *tmp_path.glob("copy*")]


def test_with_no_room_a_change_is_refused_and_nothing_is_lost(tmp_path, fivedice):
    fivedice("add", "Ann=200")
    assert "not saved" in with_little_room(tmp_path, "add", "Bo=100").stderr
    assert len(json.loads(fivedice("games", "--json").stdout)["games"]) == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_interrupted_backups_leave_no_copies(database, tmp_path, fivedice, how):
    bring(database, big_sheet(20))
    target = tmp_path / "backups" / "copy.sqlite3"
    target.parent.mkdir()
    endless = (
        "from fivedice.store import backup; from tests.support.endless import endless_job; "
        "backup.UndamagedGames = endless_job; from fivedice.cli import main; main()"
    )
    for tries in (1, 2):
        command = [FIVEDICE[0], "-c", endless, "backup", target]
        with subprocess.Popen(command, env={**os.environ, "FIVEDICE_HOME": str(tmp_path)}) as run:
            wait_until(lambda tries=tries: len([*tmp_path.glob("*.pid")]) == tries)
            run.send_signal(how)
        assert len([*target.parent.iterdir()]) == (how == signal.SIGKILL)
    fivedice("backup", target)
    assert [*target.parent.iterdir()] == [target]


FIVE_ALIKE = [
    ("yahtzee", {"yahtzee": 0, "fours": "44444", "full_house": "44444"}, 2),
    ("yahtzee", {"yahtzee": 0, "sixes": 30, "chance": 30}, 2),
    ("yahtzee", {"yahtzee": 50, "fours": 12, "large_straight": "44444", "sixes": 30}, 3),
    ("yahtzee:yahtzee_bonus=0", {"yahtzee": 50, "fours": 12, "full_house": "44444"}, 2),
    ("yatzy", {"yatzy": 50, "one_pair": "66666", "ones": "11112"}, 2),
]


@pytest.mark.parametrize(("rules", "turns", "count"), FIVE_ALIKE)
@pytest.mark.parametrize("how", ["played", "imported", "upgraded"])
def test_five_alike_count_whether_or_not_they_paid(tmp_path, fivedice, rules, turns, count, how):
    path = tmp_path / "fivedice.sqlite3"
    with closing(Database(tmp_path / "first" if how == "imported" else path)) as database:
        finished(Host(database), rules, **turns)
        exported = export_bytes(database, Selection(), "json")
    if how == "imported":
        with closing(Database(path)) as database:
            bring(database, exported)
    if how == "upgraded":
        with closing(sqlite3.connect(path)) as sql, sql:
            sql.row_factory = sqlite3.Row
            sql.execute("UPDATE seats SET yahtzees = 1")
            sql.execute("ALTER TABLE seats ADD name TEXT")  # As in release 1.1.
            sql.execute("UPDATE seats SET name = written_name")
            count_yahtzees_again(sql)
            sql.execute("ALTER TABLE seats DROP name")
    figures = json.loads(fivedice("stats", "--json").stdout)
    (record,) = (each for each in figures["records"] if each["id"] == "yahtzees")
    assert record["feats"][0]["value"] == count
    assert figures["players"][0]["yahtzee_rate"] == (next(iter(turns.values())) > 0)
