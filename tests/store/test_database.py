import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from fivedice import Game, Player
from fivedice.host.actions import Throw
from fivedice.host.host import Host
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.play.facts import Corrected, Entered, Rolled, Scored
from fivedice.store.database import Database, read_only_uri
from fivedice.store.encoding import encode_fact
from fivedice.store.listings import list_games, recent_names
from fivedice.store.migrations import MIGRATIONS
from tests.support.cases import refused


@pytest.fixture
def path(tmp_path):
    return tmp_path / "not yet #made" / "games.sqlite3"


@pytest.fixture
def host(path):
    with closing(Database(path)) as database:
        yield Host(database)


def start(host, *names):
    return host.start(Game.start(names, dice="real")).id


def run(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(statement).fetchall()


def test_a_later_release_migrates_and_keeps_the_games(host, path):
    game_id = start(host, "Ann")
    host.move(game_id, Entered(0, "ones", 3), 0)
    with closing(Database(path, [*MIGRATIONS, ["ALTER TABLE games ADD note"]])) as later:
        assert Host(later).load(game_id).game.seats[0].card.total == 3
    assert run(path, "PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]
    assert run(path, "SELECT note FROM games") == [(None,)]


def test_a_failed_migration_leaves_nothing_behind(path):
    Database(path).close()
    with refused("not_saved"):
        Database(path, [*MIGRATIONS, ["CREATE TABLE half (done)", "NOT SQL"]])
    assert run(path, "SELECT * FROM sqlite_master WHERE name = 'half'") == []
    assert run(path, "PRAGMA user_version") == [(len(MIGRATIONS),)]


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("newer_database", lambda path: Database(path, [*MIGRATIONS, []]).close()),
        ("newer_database", lambda path: run(path, "PRAGMA user_version = 999")),
        ("bad_database", lambda path: run(path, "CREATE TABLE recipes (name)")),
        ("bad_database", lambda path: path.write_text("Not a database. " * 100)),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, code, make):
    path = tmp_path / "games.sqlite3"
    make(path)
    before = path.read_bytes()
    with refused(code, str(path)):
        Database(path)
    assert path.read_bytes() == before


def test_many_first_starts_at_once(path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: Database(path).close(), range(6)))
    assert run(path, "PRAGMA user_version") == [(len(MIGRATIONS),)]


def test_a_move_that_cannot_be_saved_is_not_made(host, path):
    game_id = start(host, "Ann")
    nudges = []
    run(path, "CREATE TRIGGER fail BEFORE UPDATE ON seats BEGIN SELECT RAISE(FAIL, 'full'); END")
    with host.watchers.watching(game_id, nudges.append), refused("not_saved"):
        host.move(game_id, Entered(0, "ones", 3), 0)
    assert (host.load(game_id).game.version, nudges) == (0, [])


def test_two_connections_see_each_others_moves(host, path):
    game_id = start(host, "Ann", "Bo")
    with closing(Database(path)) as second:
        Host(second).move(game_id, Entered(0, "ones", 3), 0)
    with refused("stale_version"):
        host.move(game_id, Entered(0, "twos", 4), 0)
    assert host.move(game_id, Entered(1, "twos", 4), 0).game.round == 2


def test_a_damaged_game_is_reported_and_can_still_be_listed_and_deleted(host, path):
    game_id = start(host, "Ann")
    host.move(game_id, Entered(0, "ones", 3), 0)
    run(path, "UPDATE facts SET fact = '{'")
    with refused("damaged_game"):
        Host(host.database).load(game_id)
    assert [game.id for game in list_games(host.database, ["playing"])] == [game_id]
    host.delete(game_id)
    assert run(path, "SELECT count(*) FROM facts UNION SELECT count(*) FROM seats") == [(0,)]


def test_the_stored_form_of_facts():
    assert encode_fact(Rolled((1, 2, 3, 4, 5), (0,)), YAHTZEE) == (
        '{"type":"rolled","dice":[1,2,3,4,5],"held":[0]}'
    )
    assert encode_fact(Corrected(0, "Aces", points=0), YAHTZEE) == (
        '{"type":"corrected","seat":0,"box":"ones","points":0}'
    )


def test_recent_names_come_once_each_with_the_latest_table_first(host):
    start(host, "ann", "Bo")
    start(host, "Cy", "Ann")
    assert recent_names(host.database, 10) == ["Cy", "Ann", "Bo"]


def test_a_client_cannot_roll_or_score_for_a_bot(host):
    game_id = host.start(Game.start([Player("Bo", "perfect"), "Ann"])).id
    host.move(game_id, Throw(), 0, by_bot=True)
    for action in (Throw(), Scored("chance"), Scored("chance", 0)):
        with refused("bot_seat"):
            host.move(game_id, action, 1)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\my games.db"), "file:////nas/home/my%20games.db?mode=ro"),
        (PureWindowsPath(r"C:\games?.db"), "file:///C:/games%3F.db?mode=ro"),
    ],
)
def test_a_windows_path_gives_sqlite_no_host(path, uri):
    assert read_only_uri(path) == uri
