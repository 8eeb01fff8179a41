"""The history, a page at a time."""

from dataclasses import dataclass
from typing import Any

from fivedice.store.database import Transaction
from fivedice.store.history import Selection, count_games, read_games
from fivedice.store.results import Record, describe

PAGE_SIZE = 20


@dataclass(frozen=True)
class HistoryPage:
    """Pages count from 1, and the latest games come first."""

    games: list[Record]
    count: int
    page: int
    pages: int

    def document(self) -> dict[str, Any]:
        return {**vars(self), "games": [describe(game) for game in self.games]}


def page_of(sql: Transaction, selection: Selection, page: int, size: int | None) -> HistoryPage:
    count = count_games(sql, selection)
    size = min(size or count, count) or 1
    games = read_games(sql, selection, True, size, min((page - 1) * size, count))
    return HistoryPage(list(games), count, page, max(1, -(-count // size)))
