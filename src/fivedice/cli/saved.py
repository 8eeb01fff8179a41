"""Opening the saved games."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fivedice.cli.files import read_upload
from fivedice.rules import FivediceError

if TYPE_CHECKING:
    from fivedice.host.host import Host
    from fivedice.store.database import Database


@contextmanager
def open_database(path: Path | None = None) -> Iterator["Database"]:
    from fivedice.folders import database_path
    from fivedice.store.database import Database

    with closing(Database(path or database_path())) as database:
        yield database


@contextmanager
def open_game(game: str) -> Iterator[tuple["Host", str]]:
    """A host that has this game, and its id there. A file's game gets a host of its own."""
    from fivedice.host.host import Host

    if game.strip().isalnum():
        with open_database() as database:
            yield Host(database), game.strip().lower()
        return
    with tempfile.TemporaryDirectory() as folder, open_database(Path(folder, "game")) as database:
        yield Host(database), _import_one(database, Path(game))


def _import_one(database: "Database", file: Path) -> str:
    from fivedice.records.importing import import_file
    from fivedice.records.settings import Settings
    from fivedice.store.history import Selection, read_games

    report = import_file(database, "", read_upload(file), Settings())
    if (count := report.games + report.duplicates + report.troubled) != 1:
        raise FivediceError("bad_file", f"That file has {count} games. Export one, with --game.")
    if report.problems:
        first = report.problems[0]
        raise FivediceError(first.code, f"{first.where}: {first.message}")
    with database.snapshot() as sql:
        return next(read_games(sql, Selection())).id
