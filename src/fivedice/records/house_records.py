"""The best and the worst that the house has seen."""

import heapq
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from fivedice.records.statistics import CARDS, rules_of
from fivedice.store.history import Selection

_PLACES = 3
# Names and dates are looked up for the few rows that make it.
_COLUMNS = "id, player, total, rank, ranked, upper_subtotal, yahtzees, luck, lost"
_GAME, _PLAYER, _TOTAL, _RANK, _RANKED, _UPPER, _YAHTZEES, _LUCK, _LOST = range(9)

Row = tuple[Any, ...]


@dataclass(frozen=True)
class Feat:
    name: str
    value: float
    game: str
    date: str | None


@dataclass(frozen=True)
class HouseRecord:
    """The first three. Of equal feats, the earliest ranks highest."""

    id: str
    title: str
    feats: list[Feat]


def house_records(sql: sqlite3.Connection, selection: Selection) -> list[HouseRecord]:
    where, values = selection.where
    query = f"SELECT {_COLUMNS} FROM {CARDS} WHERE {where} ORDER BY day, started, id"
    rows = sql.execute(query, values).fetchall()
    contests = [row for row in rows if row[_RANKED] > 1]
    losers = [row for row in contests if row[_RANK] > 1]
    five_alike = rules_of(selection).game
    records = [
        ("highest", "Highest score", _top(rows, _TOTAL)),
        ("margin", "Biggest win", _top(_margins(contests), _TOTAL)),
        ("streak", "Most wins in a row", _top(_streaks(contests), _TOTAL)),
        (
            "yahtzees",
            f"Most {five_alike}s in a game",
            _top((r for r in rows if r[_YAHTZEES]), _YAHTZEES),
        ),
        ("upper", "Best upper section", _top(rows, _UPPER)),
        ("losing", "Highest score that lost", _top(losers, _TOTAL)),
        ("lowest", "Lowest score", _top(rows, _TOTAL, lowest=True)),
        ("luck", "Luckiest game", _top((r for r in rows if (r[_LUCK] or 0) > 0), _LUCK)),
        ("lost", "Fewest points lost", _top(rows, _LOST, lowest=True)),
    ]
    return [
        HouseRecord(key, title, [_feat(sql, *place) for place in places])
        for key, title, places in records
        if places
    ]


def _top(rows: Iterable[Row], column: int, lowest: bool = False) -> list[tuple[Row, float]]:
    known = [row for row in rows if row[column] is not None]
    best = (heapq.nsmallest if lowest else heapq.nlargest)(_PLACES, known, key=itemgetter(column))
    return [(row, round(row[column], 1)) for row in best]


def _feat(sql: sqlite3.Connection, row: Row, value: float) -> Feat:
    # The + keeps SQLite from going through all of that player's cards.
    query = "SELECT name, day FROM games JOIN seats ON game = id WHERE id = ? AND +player = ?"
    name, day = sql.execute(query, row[:_TOTAL]).fetchone()
    return Feat(name, value, row[_GAME], day)


def _margins(contests: list[Row]) -> Iterable[Row]:
    """Each outright winner's row, with their lead in place of their total."""
    by_rank = itemgetter(_RANK)
    for _, cards in groupby(contests, itemgetter(_GAME)):
        first, second = sorted(cards, key=by_rank)[:2]
        if second[_RANK] > 1:
            yield first[_GAME], first[_PLAYER], first[_TOTAL] - second[_TOTAL]


def _streaks(contests: list[Row]) -> Iterable[Row]:
    """The last row of each player's longest run of two or more, with its length."""
    running: dict[str, int] = {}
    longest: dict[str, Row] = {}
    for row in contests:
        player = row[_PLAYER]
        run = running[player] = running.get(player, 0) + 1 if row[_RANK] == 1 else 0
        if run > 1 and run > (longest[player][_TOTAL] if player in longest else 1):
            longest.pop(player, None)
            longest[player] = (*row[:_TOTAL], run)
    return longest.values()
