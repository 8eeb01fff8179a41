"""Adding many games at once, and taking them back.

One long transaction would hold up every live game. So games are written in short ones, and stay
hidden until a last one marks their import as done. Taking back runs the same way in reverse.
"""

import sqlite3
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps, part
from fivedice.store.database import Database
from fivedice.store.players import forget_unused_players
from fivedice.store.results import Record, now
from fivedice.store.rows import NewRows
from fivedice.store.series import revise_neighbours

_TURN_SECONDS = 0.02
# As long as SQLite's sleeps between a waiting writer's first tries, so that it gets its turn.
_PAUSE_SECONDS = 0.025
_ROWS_AT_ONCE = 4000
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


def begin_import(database: Database, file: str, request: str | None = None) -> Steps[Staged]:
    """A new import displaces any other that is under way or was cut off."""
    with database.writing() as sql:
        sql.execute("UPDATE imports SET status = 'withdrawn' WHERE status = 'staging'")
        earlier = sql.execute("SELECT id FROM imports WHERE request = ?", (request,)).fetchall()
        start = "INSERT INTO imports (file, at, status, request) VALUES (?, ?, 'staging', ?)"
        number = sql.execute(start, (file, now(), request)).lastrowid or 0
    yield from purge(database)
    return Staged(number, [first_try for (first_try,) in earlier])


def end_import(database: Database, staged: Staged) -> None:
    """Its games show from here on. `purge` then removes those of its first tries."""
    number = staged.number
    with database.writing() as sql:
        _check_staging(sql, number)
        withdraw = "UPDATE imports SET status = 'withdrawn' WHERE id = ?"
        sql.executemany(withdraw, [(first_try,) for first_try in staged.first_tries])
        sql.execute("UPDATE imports SET status = 'done' WHERE id = ?", (number,))
        for record in staged.corrections:
            replace_game(sql, record.id, record)
        sql.executemany(
            "INSERT OR IGNORE INTO imported_again "
            "SELECT id, :import FROM games WHERE id = :game AND import != :import",
            [{"import": number, "game": game} for game in staged.known],
        )
        # Taking the import back must not take the moves that will be played in these.
        sql.execute(
            "UPDATE games SET import = NULL WHERE import = ? AND status = 'playing'", (number,)
        )
        forget_deletions_undone(sql)
        sql.execute(
            "DELETE FROM imports WHERE id = :id AND NOT EXISTS (SELECT 1 FROM games "
            "WHERE import = :id UNION ALL SELECT 1 FROM imported_again WHERE import = :id)",
            {"id": number},
        )


def give_up_cut_off_imports(database: Database) -> Steps[None]:
    """Only for a program that is alone with the database, and has no import under way."""
    with database.reading() as sql:
        if not sql.execute("SELECT 1 FROM imports WHERE status != 'done'").fetchone():
            return
    with database.writing() as sql:
        sql.execute("UPDATE imports SET status = 'withdrawn' WHERE status = 'staging'")
    yield from purge(database)


def give_up_import(database: Database, staged: Staged) -> None:
    with database.writing() as sql:
        withdraw = "UPDATE imports SET status = 'withdrawn' WHERE id = ? AND status = 'staging'"
        sql.execute(withdraw, (staged.number,))


def add_games(database: Database, number: int, records: Sequence[Record]) -> Steps[None]:
    first, rows, rested = datetime.now(UTC), NewRows(), 0.0
    for order, record in enumerate(records):
        # A sheet gives no times. These keep one day's games in the file's order.
        moment = (first + timedelta(microseconds=order)).isoformat(timespec="microseconds")
        rows.add(record if record.started else replace(record, started=moment), number)
        if len(rows) >= _ROWS_AT_ONCE or record is records[-1]:
            database.give_way(rested - time.monotonic())
            with database.writing() as sql:
                _check_staging(sql, number)
                rows.insert(sql)
            rows, rested = NewRows(), time.monotonic() + _PAUSE_SECONDS
            yield order / len(records)


def imports_by_game(sql: sqlite3.Connection) -> dict[str, int]:
    return dict(sql.execute("SELECT id, import FROM games WHERE import IS NOT NULL").fetchall())


def deleted_games(sql: sqlite3.Connection) -> set[str]:
    return {game_id for (game_id,) in sql.execute("SELECT id FROM deleted_games")}


def forget_deletions_undone(sql: sqlite3.Connection) -> None:
    sql.execute(
        "DELETE FROM deleted_games "
        "WHERE EXISTS (SELECT 1 FROM shown_games AS g WHERE g.id = deleted_games.id)"
    )


def is_id_taken(sql: sqlite3.Connection, game_id: str) -> bool:
    """Also by a game that an import under way has yet to show."""
    return sql.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def note_deleted(sql: sqlite3.Connection, game_ids: Sequence[str]) -> None:
    """They were deleted in another record book. One that is here stays."""
    sql.executemany(
        "INSERT OR IGNORE INTO deleted_games "
        "SELECT :id WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = :id)",
        [{"id": game_id} for game_id in game_ids],
    )


def replace_game(sql: sqlite3.Connection, old_id: str, record: Record) -> None:
    """It keeps its place in its series and its imports, and any start that it does not bring."""
    query = "SELECT started, import, revision + 1, rematch, member FROM games WHERE id = ?"
    for started, number, *kept in sql.execute(query, (old_id,)).fetchall():
        again = sql.execute(
            "SELECT import FROM imported_again WHERE game = ?", (old_id,)
        ).fetchall()
        before = sql.execute("SELECT id FROM games WHERE rematch = ?", (old_id,)).fetchall()
        revise_neighbours(sql, old_id)
        sql.execute("DELETE FROM games WHERE id = ?", (old_id,))
        rows = NewRows()
        own_import = None if record.status == "playing" else number
        rows.add(replace(record, started=record.started or started), own_import)
        rows.insert(sql)
        keep = "UPDATE games SET (revision, rematch, member) = (?, ?, ?) WHERE id = ?"
        sql.execute(keep, (*kept, record.id))
        for change, others in (
            ("INSERT INTO imported_again VALUES (?, ?)", again),
            ("UPDATE games SET rematch = ? WHERE id = ?", before),
        ):
            sql.executemany(change, [(record.id, other) for (other,) in others])


def take_back(database: Database, number: int) -> Steps[int]:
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
    yield from part(purge(database), 1, 1)
    return int(games)


def purge(database: Database) -> Steps[None]:
    """Removes the hidden games of the imports that were withdrawn."""
    withdrawn = "FROM games WHERE import IN (SELECT id FROM imports WHERE status = 'withdrawn')"
    with database.reading() as sql:
        (total,) = sql.execute(f"SELECT count(*) {withdrawn}").fetchone()
    delete, gone = f"DELETE FROM games WHERE id IN (SELECT id {withdrawn} LIMIT ?)", 0
    while True:
        with database.writing() as sql:
            deadline = time.monotonic() + _TURN_SECONDS
            while time.monotonic() < deadline:
                if not (some := sql.execute(delete, (_DELETED_AT_ONCE,)).rowcount):
                    sql.execute("DELETE FROM imports WHERE status = 'withdrawn'")
                    forget_unused_players(sql)
                    return
                gone += some
        yield gone / max(total, gone, 1)
        database.give_way(_PAUSE_SECONDS)


def _check_staging(sql: sqlite3.Connection, number: int) -> None:
    query = "SELECT 1 FROM imports WHERE id = ? AND status = 'staging'"
    if not sql.execute(query, (number,)).fetchone():
        raise FivediceError(
            "import_displaced",
            Message(
                "Another import or a renaming came between, so nothing was added. Try it again."
            ),
        )
