"""A consistent copy of the database, made while others use it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from fivedice.steps import batches
from fivedice.store.database import Database, StorageError, lacks_room, read_only_uri
from fivedice.store.history import EVERY_STATUS, Selection
from fivedice.store.keys import Keys
from fivedice.store.undamaged import UndamagedGames

_JOURNAL_MODE_AT = slice(18, 19)
_REPLAYED_AT_ONCE = 100


def back_up(database: Database, empty_file: Path) -> tuple[int, list[str]]:
    """Gives the number of games in the copy, and the ids of any whose moves cannot be replayed."""
    with database.snapshot() as sql, closing(sqlite3.connect(empty_file)) as copy:
        with _failing_as_a_file():
            copy.execute("PRAGMA fullfsync = ON")
            sql.backup(copy)
            _check(copy)
            # Nobody knows which keys will have been taken away by the time that it is restored.
            copy.executescript(
                "REPLACE INTO settings "
                "SELECT 'restored', 'keys to replace' FROM settings WHERE name = 'house_key'"
            )
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, when opened too.
        undamaged, everything = UndamagedGames(copy), Selection(statuses=EVERY_STATUS)
        for some, _ in batches(ids := undamaged.ids(everything), _REPLAYED_AT_ONCE):
            undamaged.with_logs(undamaged.results(replace(everything, ids=some)))
        return len(ids), undamaged.damaged


@contextmanager
def _failing_as_a_file() -> Iterator[None]:
    """Only the copy is written, so a lack of room says nothing about the saved games."""
    try:
        yield
    except sqlite3.Error as error:
        if lacks_room(error):
            raise OSError(errno.ENOSPC, "There is no room for it") from error
        raise


def _check(copy: sqlite3.Connection) -> None:
    """SQLite copies pages without reading what they hold, damaged or not."""
    try:
        sound = copy.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        sound = sound and not copy.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.OperationalError:  # Such as a full disk, which says nothing about the games.
        raise
    except sqlite3.DatabaseError:
        sound = False
    if not sound:
        raise StorageError(
            "bad_database",
            "The saved games are damaged, so no backup was made and any earlier one is untouched. "
            "Export what can still be read, then go back to that backup.",
        )


def is_backup_of(database: Database, path: Path) -> bool:
    """A database in use has a write-ahead log, and another house's has another id."""
    query = "SELECT value FROM settings WHERE name = 'house_id'"
    with path.open("rb") as file:
        if file.read(100)[_JOURNAL_MODE_AT] != b"\x01":
            return False
    try:
        with closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True)) as copy:
            return bool(copy.execute(query).fetchone() == (Keys(database).house_id(),))
    except sqlite3.Error:
        return False
