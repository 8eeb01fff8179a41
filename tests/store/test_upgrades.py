"""A released database keeps every row's content through the upgrade, even if that is cut off."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from fivedice.store.database import Database, StorageError
from fivedice.store.migrations import MIGRATIONS
from tests.support.phone_storage import RELEASED, database_in, released
from tests.support.releases import RELEASES, database_of

DATABASES = [*map(database_of, RELEASES)]
# Each old table's rows, as the new schema has them. The other tables are read as they are.
AS_BEFORE = {
    "games": "SELECT coalesce(dice, 'sheet') AS dice, * FROM games",
    "seats": "SELECT key AS player, written_name, * FROM named_seats",
    "answers": "SELECT key AS player, answers.* FROM answers JOIN players ON players.id = player",
    "former_names": "SELECT f.key AS player, p.name FROM former_names AS f "
    "JOIN players AS p ON p.id = f.player UNION SELECT key, name FROM players WHERE renamed",
}
# Earlier steps change these on purpose, and other tests cover them.
RECOUNTED = {("games", "reviewed"), ("seats", "yahtzees")}
GAIN_ROWS = {"settings": "name", "sqlite_sequence": "name", "former_names": "player"}
KILL_AFTER = """
import os, signal, sys
from pathlib import Path
from fivedice.store.database import Database
from fivedice.store.migrations import MIGRATIONS

def die(sql):
    os.kill(os.getpid(), signal.SIGKILL)

steps = [[*step] for step in MIGRATIONS]
# So small a cache makes SQLite write to the disk before the commit.
steps[5].insert(0, "PRAGMA cache_size = 1")
for step in steps:
    if sys.argv[2] in step:
        step.insert(step.index(sys.argv[2]) + 1, die)
Database(Path(sys.argv[1]), steps)
"""


@pytest.fixture(params=[*DATABASES, *RELEASED], ids=lambda path: f"{path.parent.name}/{path.name}")
def old(request, tmp_path):
    path = tmp_path / "fivedice.sqlite3"
    if request.param in DATABASES:
        shutil.copyfile(request.param, path)
    else:
        path.write_bytes(database_in(released(request.param)["storage"]))
    return path


def rows_of(path, query):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.row_factory = sqlite3.Row
        return [dict(row) for row in sql.execute(query)]


def contents(path):
    names = rows_of(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {row["name"]: rows_of(path, f"SELECT * FROM {row['name']}") for row in names}


def check_nothing_changed(before, path):
    assert before["facts"]
    has_old_shape = "players" not in before
    for seat in before["seats"] if has_old_shape else ():
        seat["written_name"] = seat.pop("first_name") or seat["name"]
    for table, rows in before.items():
        query = AS_BEFORE.get(table) if has_old_shape else None
        after = rows_of(path, query or f"SELECT * FROM {table}")
        if key := GAIN_ROWS.get(table):
            after = [row for row in after if row[key] in {each[key] for each in rows}]
        columns = [name for name in (rows or [{}])[0] if (table, name) not in RECOUNTED]
        old, new = (
            [repr([row[name] for name in columns]) for row in each] for each in (rows, after)
        )
        assert sorted(new) == sorted(old), table
    assert rows_of(path, "PRAGMA foreign_key_check") == []
    assert rows_of(path, "PRAGMA integrity_check") == [{"integrity_check": "ok"}]


def test_every_row_keeps_its_content(old):
    before = contents(old)
    Database(old).close()
    check_nothing_changed(before, old)


@pytest.mark.parametrize("old", [*DATABASES[:2], RELEASED[0]], indirect=True)
@pytest.mark.parametrize("last_done", ["DROP TABLE games", "DROP TABLE seats"])
def test_a_killed_upgrade_leaves_the_old_database_and_the_next_one_works(old, last_done):
    before = contents(old)
    killed = subprocess.run([sys.executable, "-c", KILL_AFTER, old, last_done], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert contents(old) == before
    Database(old).close()
    check_nothing_changed(before, old)


def test_a_step_that_would_orphan_rows_is_refused_whole(old):
    before = contents(old)
    with pytest.raises(StorageError):
        Database(old, [*MIGRATIONS, ["DELETE FROM games"]])
    assert contents(old) == before


def test_deleting_a_game_still_takes_its_seats_and_moves_along(old):
    with closing(Database(old)) as database, database.writing() as sql:
        sql.execute("DELETE FROM games")
    assert rows_of(old, "SELECT game FROM seats UNION SELECT game FROM facts") == []


def test_origins_and_ends_are_worked_out(tmp_path):
    path = tmp_path / "fivedice.sqlite3"
    path.write_bytes(database_in(released(RELEASED[0])["storage"]))
    Database(path).close()
    games = rows_of(path, "SELECT * FROM games ORDER BY started")
    assert [(g["origin"], g["daily"], g["public_seed"], bool(g["ended"])) for g in games] == [
        *[("sheet", None, 0, False)] * 2,
        ("played", None, 0, True),
        ("played", None, 0, False),
        ("played", None, 0, True),
        ("played", "2026-12-24", 1, True),
        ("played", None, 0, False),
        ("played", None, 0, True),
        ("hand", None, 0, False),
    ]
    corrected = games[2]
    moves = rows_of(path, f"SELECT at FROM facts WHERE game = '{corrected['id']}' ORDER BY version")
    assert [corrected["ended"], corrected["updated"]] == [move["at"] for move in moves[-2:]]
    former = (
        "SELECT f.name AS old, p.name FROM former_names AS f JOIN players AS p ON p.id = player"
    )
    assert rows_of(path, former) == [{"old": "Annie", "name": "Ann"}]
