"""Who has played the daily games, and with what result."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from fivedice.rules.text.names import name_key

_DAILY = "FROM shown_games AS g JOIN named_seats AS s ON s.game = g.id WHERE g.daily IS NOT NULL"


class Attempt(NamedTuple):
    """`lost` is None until the game is finished and reviewed."""

    game: str
    name: str
    status: str
    total: int
    lost: float | None


def attempts_on(sql: sqlite3.Connection, day: date) -> dict[str, Attempt]:
    """By player. A merge or an import can give someone two, and then their first counts."""
    rows = sql.execute(
        f"SELECT s.key, g.id, s.name, g.status, s.total, s.lost {_DAILY} AND g.daily = ? "
        "ORDER BY g.started DESC",
        (day.isoformat(),),
    )
    return {player: Attempt(*attempt) for player, *attempt in rows}


def streak_until(sql: sqlite3.Connection, player: str, last: date) -> int:
    """The days in a row, up to this one, whose game the player began on the day and finished."""
    rows = sql.execute(
        f"SELECT g.daily, g.status = 'finished' AND g.daily = g.day {_DAILY} "
        "AND +s.key = ? ORDER BY g.started DESC",
        (name_key(player),),
    )
    first_try_counts, streak = dict(map(tuple, rows)), 0
    while first_try_counts.get((last - timedelta(streak)).isoformat()):
        streak += 1
    return streak


def has_housemates(sql: sqlite3.Connection, player: str) -> bool:
    """Whether this house has anyone else, for whom the player's daily dice could spoil a day."""
    query = "SELECT 1 FROM named_seats JOIN shown_games ON id = game WHERE bot IS NULL AND key != ?"
    return sql.execute(query, (name_key(player),)).fetchone() is not None
