"""Opening the saved games."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from fivedice.app.background.runner import Runner
from fivedice.cli.files import read_upload
from fivedice.cli.progress import terminal_tables
from fivedice.records.exchange.settings import Settings
from fivedice.rules import FivediceError
from fivedice.steps import finish

if TYPE_CHECKING:
    from fivedice.app.application import App
    from fivedice.store.database import Database


def nothing_saved(database: Path) -> FivediceError:
    return FivediceError("no_games", f"Nothing is saved in {database.parent}. Check FIVEDICE_HOME.")


@contextmanager
def open_database(path: Path | None = None, must_exist: bool = False) -> Iterator["Database"]:
    from fivedice.folders import database_path
    from fivedice.store.database import Database

    path = path or database_path()
    if must_exist and not path.exists():
        raise nothing_saved(path)
    with closing(Database(path)) as database:
        yield database


@contextmanager
def open_app(path: Path | None = None) -> Iterator["App"]:
    """Its background work never runs, so a command does all that it needs by itself."""
    from fivedice.app.application import App

    with open_database(path) as database:
        yield App(database, Runner(), tables=terminal_tables())


@contextmanager
def open_game(game: str) -> Iterator[tuple["App", str]]:
    """An app that has this game, and its id there. A file's game gets a database of its own."""
    if game.strip().isalnum():
        with open_app() as app:
            yield app, game.strip().lower()
        return
    with tempfile.TemporaryDirectory() as folder, open_app(Path(folder, "game")) as app:
        yield app, _import_one(app, Path(game))


def _import_one(app: "App", file: Path) -> str:
    from fivedice.app.book.figures import Selection

    # It is for `verify` to say what is wrong with the dice.
    report = finish(app.exchange.import_file("", read_upload(file), Settings(check_dice=False)))
    if (count := report.games + report.duplicates + report.troubled) != 1:
        raise FivediceError("bad_file", f"That file has {count} games. Export one, with --game.")
    if report.problems:
        first = report.problems[0]
        raise FivediceError(first.code, f"{first.where}: {first.message}")
    return app.records.history(Selection(), 1).games[0].id
