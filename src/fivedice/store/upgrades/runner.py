"""Taking migration steps, in the way that SQLite prescribes for rebuilding a table."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

# Statements, and functions for what a statement cannot do.
Step = Sequence[str | Callable[[sqlite3.Connection], None]]


@contextmanager
def without_cascades(sql: sqlite3.Connection) -> Iterator[None]:
    """Dropping a table to rebuild it would silently delete every row that refers to it.

    SQLite ignores this setting inside a transaction, so the transaction goes in the block.
    """
    sql.execute("PRAGMA foreign_keys = OFF")
    try:
        yield
    finally:
        sql.execute("PRAGMA foreign_keys = ON")


def take_steps(sql: sqlite3.Connection, steps: Iterable[Step]) -> None:
    """It fails if they leave a row without the one that it refers to."""
    orphans_before = _orphans(sql)
    for step in steps:
        for part in step:
            if isinstance(part, str):
                sql.execute(part)
            else:
                part(sql)
    if _orphans(sql) > orphans_before:
        raise sqlite3.IntegrityError("upgrading it would lose data")


def _orphans(sql: sqlite3.Connection) -> int:
    return len(sql.execute("PRAGMA foreign_key_check").fetchall())
