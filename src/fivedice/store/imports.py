"""Adding many games at once, and taking them back.

One long transaction would hold up every live game. So games are written in short ones, and stay
hidden until a last one marks their import as done. Taking back runs the same way in reverse.
"""

import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.store.database import Database
from fivedice.store.players import forget_unused_players
from fivedice.store.results import Log, Record, now
from fivedice.store.rows import NewRows

_TURN_SECONDS = 0.02
# As long as SQLite's sleeps between a waiting writer's first tries, so that it gets its turn.
_PAUSE_SECONDS = 0.025
_ROWS_AT_ONCE = 2000
_DELETED_AT_ONCE = 20


class NoSuchImportError(FivediceError):
    def __init__(self, number: int) -> None:
        super().__init__(
            "no_such_import", Message("There is no import %(number)s to take back.", number=number)
        )


@dataclass(frozen=True)
class PastImport:
    """Of its `games`, those that are `shared` with another import stay if it is taken back."""

    id: int
    file: str
    at: str
    games: int
    shared: int


def list_imports(database: Database) -> list[PastImport]:
    with database.snapshot() as sql:
        rows = sql.execute(
            "SELECT imports.id, file, at, count(*), "
            "sum(games.id IN (SELECT game FROM imported_again)) "
            "FROM imports JOIN games ON import = imports.id "
            "WHERE imports.status = 'done' GROUP BY imports.id ORDER BY imports.id DESC"
        )
        return [PastImport(*row) for row in rows]


@dataclass
class Staged:
    """An import under way. What it is to replace goes only when it is done.

    `first_tries` are the imports that the same request has made, so that a retry doubles nothing.
    `known` has the ids of the file's games that are in the book already.
    """

    number: int
    first_tries: list[int]
    corrections: Sequence[Record] = ()
    known: Collection[str] = ()


@contextmanager
def staging(database: Database, file: str, request: str | None = None) -> Iterator[Staged]:
    """A new import displaces any other that is under way or was cut off."""
    with database.writing() as sql:
        sql.execute("UPDATE imports SET status = 'withdrawn' WHERE status = 'staging'")
        earlier = sql.execute("SELECT id FROM imports WHERE request = ?", (request,)).fetchall()
        start = "INSERT INTO imports (file, at, status, request) VALUES (?, ?, 'staging', ?)"
        number = sql.execute(start, (file, now(), request)).lastrowid or 0
    _purge(database)
    yield (staged := Staged(number, [first_try for (first_try,) in earlier]))
    with database.writing() as sql:
        _check_staging(sql, number)
        withdraw = "UPDATE imports SET status = 'withdrawn' WHERE id = ?"
        sql.executemany(withdraw, [(first_try,) for first_try in staged.first_tries])
        sql.execute("UPDATE imports SET status = 'done' WHERE id = ?", (number,))
        for record in staged.corrections:
            _replace_game(sql, record)
        sql.executemany(
            "INSERT OR IGNORE INTO imported_again "
            "SELECT id, :import FROM games WHERE id = :game AND import != :import",
            [{"import": number, "game": game} for game in staged.known],
        )
        # Taking the import back must not take the moves that will be played in these.
        sql.execute(
            "UPDATE games SET import = NULL WHERE import = ? AND status = 'playing'", (number,)
        )
        sql.execute(
            "DELETE FROM imports WHERE id = :id AND NOT EXISTS (SELECT 1 FROM games "
            "WHERE import = :id UNION ALL SELECT 1 FROM imported_again WHERE import = :id)",
            {"id": number},
        )
    if staged.first_tries:
        _purge(database)


def add_games(database: Database, number: int, records: Sequence[Record]) -> None:
    first, rows, rested = datetime.now(UTC), NewRows(), 0.0
    for order, record in enumerate(records):
        # A sheet gives no times. These keep one day's games in the file's order.
        started = (first + timedelta(microseconds=order)).isoformat(timespec="microseconds")
        log = record.log or Log.without_moves(record, started)
        rows.add(record, log, number)
        if len(rows) >= _ROWS_AT_ONCE or record is records[-1]:
            time.sleep(max(0.0, rested - time.monotonic()))
            with database.writing() as sql:
                _check_staging(sql, number)
                rows.insert(sql)
            rows, rested = NewRows(), time.monotonic() + _PAUSE_SECONDS


def imports_by_game(sql: sqlite3.Connection) -> dict[str, int]:
    return dict(sql.execute("SELECT id, import FROM games WHERE import IS NOT NULL").fetchall())


def _replace_game(sql: sqlite3.Connection, record: Record) -> None:
    """It keeps its id, its place among its day's games, and its imports."""
    query = "SELECT started, import FROM games WHERE id = ? AND dice IS NULL"
    for started, number in sql.execute(query, (record.id,)).fetchall():
        again = sql.execute("SELECT * FROM imported_again WHERE game = ?", (record.id,)).fetchall()
        sql.execute("DELETE FROM games WHERE id = ?", (record.id,))
        rows = NewRows()
        rows.add(record, Log.without_moves(record, started), number)
        rows.insert(sql)
        sql.executemany("INSERT INTO imported_again VALUES (?, ?)", again)


def take_back(database: Database, number: int) -> int:
    """Gives the number of games that went. One that a later import had too becomes that one's."""
    with database.writing() as sql:
        withdraw = "UPDATE imports SET status = 'withdrawn' WHERE id = ? AND status = 'done'"
        if not 0 < number < 2**63 or not sql.execute(withdraw, (number,)).rowcount:
            raise NoSuchImportError(number)
        sql.execute("DELETE FROM imported_again WHERE import = ?", (number,))
        passed_on = sql.execute(
            "UPDATE games SET import = (SELECT min(import) FROM imported_again WHERE game = id) "
            "WHERE import = ? AND id IN (SELECT game FROM imported_again) RETURNING id, import",
            (number,),
        ).fetchall()
        sql.executemany("DELETE FROM imported_again WHERE game = ? AND import = ?", passed_on)
        (games,) = sql.execute("SELECT count(*) FROM games WHERE import = ?", (number,)).fetchone()
    _purge(database)
    return int(games)


def _purge(database: Database) -> None:
    withdrawn = "SELECT id FROM imports WHERE status = 'withdrawn'"
    some = f"SELECT id FROM games WHERE import IN ({withdrawn}) LIMIT {_DELETED_AT_ONCE}"
    while True:
        with database.writing() as sql:
            deadline = time.monotonic() + _TURN_SECONDS
            while time.monotonic() < deadline:
                if not sql.execute(f"DELETE FROM games WHERE id IN ({some})").rowcount:
                    sql.execute("DELETE FROM imports WHERE status = 'withdrawn'")
                    forget_unused_players(sql)
                    return
        time.sleep(_PAUSE_SECONDS)


def _check_staging(sql: sqlite3.Connection, number: int) -> None:
    query = "SELECT 1 FROM imports WHERE id = ? AND status = 'staging'"
    if not sql.execute(query, (number,)).fetchone():
        raise FivediceError(
            "import_displaced",
            Message(
                "Another import or a renaming came between, so nothing was added. Try it again."
            ),
        )
