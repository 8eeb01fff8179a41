"""A consistent copy of the database, made while others use it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from fivedice.store.database import APPLICATION_ID, Database

_APPLICATION_ID_AT = slice(68, 72)


def back_up(database: Database, empty_file: Path) -> int:
    """Gives the number of games in the copy."""
    with database.snapshot() as sql, closing(sqlite3.connect(empty_file)) as copy:
        sql.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, also when opened.
        return int(copy.execute("SELECT count(*) FROM shown_games").fetchone()[0])


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return int.from_bytes(file.read(100)[_APPLICATION_ID_AT]) == APPLICATION_ID
