"""Opening the saved games."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fivedice.host.host import Host


@contextmanager
def open_game(game: str) -> Iterator[tuple["Host", str]]:
    """The host that has this game, and the game's id there."""
    from fivedice.folders import database_path
    from fivedice.host.host import Host
    from fivedice.store.database import Database

    with closing(Database(database_path())) as database:
        yield Host(database), game.strip().lower()
