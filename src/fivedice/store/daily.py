"""The daily games. Nothing marks one but its seed, so an export needs nothing more."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple

from fivedice.rules.text.names import name_key

SEED_START = "daily:"
# The condition of the index `games_by_daily_seed`.
_DAILY = "FROM shown_games AS g JOIN seats AS s ON s.game = g.id WHERE g.seed GLOB 'daily:*'"


class Attempt(NamedTuple):
    """`lost` is None until the game is finished and reviewed."""

    game: str
    name: str
    status: str
    total: int
    lost: float | None


def seed_of(day: date) -> str:
    return f"{SEED_START}{day.isoformat()}"


def day_of(seed: str | int) -> date | None:
    """None for the seed of any other game."""
    text = str(seed)
    return (
        date.fromisoformat(text.removeprefix(SEED_START)) if text.startswith(SEED_START) else None
    )


def attempts_on(sql: sqlite3.Connection, day: date) -> dict[str, Attempt]:
    """By player. A merge or an import can give someone two, and then their first counts."""
    rows = sql.execute(
        f"SELECT s.player, g.id, s.name, g.status, s.total, s.lost {_DAILY} AND g.seed = ? "
        "ORDER BY g.started DESC",
        (seed_of(day),),
    )
    return {player: Attempt(*attempt) for player, *attempt in rows}


def streak_until(sql: sqlite3.Connection, player: str, last: date) -> int:
    """The days in a row, up to this one, whose game the player began on the day and finished."""
    rows = sql.execute(
        f"SELECT g.seed, g.status = 'finished' AND g.seed = 'daily:' || g.day {_DAILY} "
        "AND +s.player = ? ORDER BY g.started DESC",
        (name_key(player),),
    )
    first_try_counts, streak = dict(map(tuple, rows)), 0
    while first_try_counts.get(seed_of(last - timedelta(streak))):
        streak += 1
    return streak


def has_housemates(sql: sqlite3.Connection, player: str) -> bool:
    """Whether this house has anyone else, for whom the player's daily dice could spoil a day."""
    query = "SELECT 1 FROM seats JOIN shown_games ON id = game WHERE bot IS NULL AND player != ?"
    return sql.execute(query, (name_key(player),)).fetchone() is not None
