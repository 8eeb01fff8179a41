"""A damaged or read-only database costs no more than it must."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from fivedice import Game
from fivedice.host.host import Host
from fivedice.rules.play.facts import Abandoned, Entered
from fivedice.store.database import Database
from tests.support.server import BOUND_BY_PERMISSIONS, FIVEDICE, FORKED, Server

FIRST_RELEASE = Path(__file__).parent.parent / "data" / "releases" / "1.0" / "games.backup"


@pytest.fixture
def live(tmp_path):
    return tmp_path / "fivedice.sqlite3"


@pytest.fixture
def ids(live):
    """Of three finished games."""
    with closing(Database(live)) as database:
        host = Host(database)
        games = [host.start(Game.start([name], "real")) for name in ("Ann", "Bo", "Cy")]
        for saved in games:
            for version, box in enumerate(saved.game.rules.boxes):
                host.move(saved.id, Entered(0, box.id, 0), version)
    return [saved.id for saved in games]


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(statement, values).fetchall()


def root_page(path, name):
    return run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def zero_page(path, page):
    ((size,),) = run_sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


@pytest.mark.usefixtures("ids")
@pytest.mark.parametrize("part", ["facts", "seats_by_player"])
def test_a_damaged_database_does_not_replace_the_last_backup(live, fivedice, refusal, part):
    backup = live.with_name("copy.sqlite3")
    assert fivedice("backup", str(backup)).returncode == 0
    good = backup.read_bytes()
    zero_page(live, root_page(live, part))
    assert "damaged" in refusal("backup", str(backup))
    assert backup.read_bytes() == good
    assert not list(live.parent.glob("*.part*"))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE facts SET fact = '{' WHERE version = 3 AND game = ?",
        "UPDATE facts SET fact = '[]' WHERE version = 3 AND game = ?",
        "UPDATE facts SET fact = json_set(fact, '$.box', 'ones') WHERE version = 3 AND game = ?",
        "DELETE FROM facts WHERE version = 13 AND game = ?",
        "UPDATE seats SET boxes = '[1,' WHERE game = ?",
        "UPDATE games SET rules = 'lost' WHERE id = ?",
    ],
)
def test_a_damaged_game_is_named_and_the_others_are_exported(live, ids, fivedice, damage):
    run_sql(live, damage, ids[1])
    file = live.with_name("games.json")
    done = fivedice("export", str(file))
    assert (done.returncode, ids[1] in done.stderr) == (0, True)
    document = json.loads(file.read_text())
    assert [game["id"] for game in document["games"]] == [ids[0], ids[2]]
    assert document["damaged"] == [ids[1]]


def test_garbled_moves_do_not_replace_the_last_backup(live, ids, fivedice, refusal):
    with closing(Database(live)) as database:
        host = Host(database)
        in_play = host.move(host.start(Game.start(["Di"], "real")).id, Entered(0, "ones", 3), 0)
    backup = live.with_name("copy.sqlite3")
    assert json.loads(fivedice("backup", str(backup), "--json").stdout) == {"games": 4}
    good = backup.read_bytes()
    run_sql(live, "UPDATE facts SET fact = '{' WHERE game IN (?, ?)", ids[0], in_play.id)
    line = refusal("backup", str(backup))
    assert (ids[0] in line, in_play.id in line, backup.read_bytes()) == (True, True, good)
    fresh = fivedice("backup", str(live.with_name("other.sqlite3")), "--json")
    assert set(json.loads(fresh.stdout)["damaged"]) == {ids[0], in_play.id}


def test_a_lost_page_of_the_list_of_games_costs_only_its_own_games(live, fivedice):
    with closing(Database(live)) as database:
        host = Host(database)
        for _ in range(40):
            host.move(host.start(Game.start(["Ann"], "real")).id, Abandoned(), 0)
    query = "SELECT pageno FROM dbstat WHERE name = 'games' AND pagetype = 'leaf'"
    zero_page(live, run_sql(live, query)[0][0])
    done = json.loads(fivedice("export", str(live.with_name("games.json")), "--json").stdout)
    assert 0 < done["games"] == 40 - len(done["damaged"]) < 40


@pytest.mark.usefixtures("ids")
def test_an_export_of_nothing_but_damage_keeps_the_last_file(live, refusal):
    file = live.with_name("games.json")
    file.write_text("earlier")
    zero_page(live, root_page(live, "games"))
    assert "damaged" in refusal("export", str(file), "--force")
    assert file.read_text() == "earlier"


def test_the_web_export_names_a_damaged_game(live, ids):
    run_sql(live, "UPDATE seats SET boxes = '[1]' WHERE game = ?", ids[0])
    with Server(live.parent, FORKED) as server:
        answer = server.http.get("/api/v1/export?format=csv")
        alone = server.http.get(f"/api/v1/export?game={ids[0]}")
    assert answer.headers["Fivedice-Damaged"] == ids[0]
    assert [line.split(",")[2] for line in answer.text.splitlines()[1:]] == ["Bo", "Cy"]
    assert alone.json()["error"]["code"] == "damaged_game"


def test_commits_ask_macos_for_a_full_sync(live):
    with closing(Database(live)) as database, database.reading() as sql:
        for pragma in ("fullfsync", "checkpoint_fullfsync"):
            assert sql.execute(f"PRAGMA {pragma}").fetchone()[0] == 1


def as_a_user(home, *arguments):
    return subprocess.run(
        [*BOUND_BY_PERMISSIONS, *FIVEDICE, *arguments],
        env={**os.environ, "FIVEDICE_HOME": str(home)},
        input="quit\n",
        capture_output=True,
        text=True,
    )


def test_a_read_only_database_of_the_first_release_opens_and_is_left_alone(live):
    shutil.copy(FIRST_RELEASE, live)
    run_sql(live, "PRAGMA journal_mode = WAL")
    before = live.read_bytes()
    live.chmod(0o444)
    assert json.loads(as_a_user(live.parent, "stats", "--json").stdout)["players"]
    assert (list(live.parent.iterdir()), live.read_bytes()) == ([live], before)


@pytest.mark.usefixtures("ids")
def test_side_files_that_were_left_unwritable_do_not_stop_play(live):
    for side in ("wal", "shm"):
        live.with_name(f"{live.name}-{side}").touch(0o444)
    assert as_a_user(live.parent, "play", "Di").returncode == 0
    assert run_sql(live, "SELECT count(*) FROM games") == [(4,)]
