"""Who has played the daily games, and with what result."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.play.daily_seed import seed_of
from fivedice.rules.text.names import name_key
from fivedice.store.same_dice import Attempt, attempts_with

_DAILY = "FROM shown_games AS g JOIN named_seats AS s ON s.game = g.id WHERE g.daily IS NOT NULL"


def attempts_on(sql: sqlite3.Connection, day: date) -> dict[str, Attempt]:
    """By player. A merge or an import can give someone two, and then their first counts."""
    attempts = attempts_with(sql, YAHTZEE.id, seed_of(day.isoformat()))
    return {name_key(each.name): each for each in reversed(attempts)}


class OwnDay(NamedTuple):
    """`counts` for the streak if it was begun on its day, and finished."""

    game: str
    status: str
    total: int
    counts: bool


def days_of(sql: sqlite3.Connection, player: str) -> dict[str, OwnDay]:
    """The player's first try at each daily game."""
    rows = sql.execute(
        "SELECT g.daily, g.id, g.status, s.total, g.status = 'finished' AND g.daily = g.day "
        f"{_DAILY} AND +s.key = ? ORDER BY g.started DESC",
        (name_key(player),),
    )
    return {day: OwnDay(*rest) for day, *rest in rows}


def streak_until(days: dict[str, OwnDay], last: date) -> int:
    streak = 0
    while (own := days.get((last - timedelta(streak)).isoformat())) and own.counts:
        streak += 1
    return streak


def has_housemates(sql: sqlite3.Connection, player: str) -> bool:
    """Whether this house has anyone else, for whom the player's daily dice could spoil a day."""
    query = "SELECT 1 FROM named_seats JOIN shown_games ON id = game WHERE bot IS NULL AND key != ?"
    return sql.execute(query, (name_key(player),)).fetchone() is not None
