"""Who is who. A player is all the seats whose names have one key."""

import sqlite3
from collections import Counter

from fivedice.rules import FivediceError, RuleError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name, name_key
from fivedice.rules.text.words import quoted
from fivedice.store.database import Database
from fivedice.store.series import revise_every_series


class NoSuchPlayerError(FivediceError):
    def __init__(self, name: str) -> None:
        super().__init__(
            "no_such_player",
            Message("Nobody called %(name)s has played. Check the name.", name=quoted(name)),
        )


def spellings_of(sql: sqlite3.Connection, name: str) -> Counter[str]:
    """Of those that are equally common, one with a capital comes first."""
    rows = sql.execute(
        "SELECT name, count(*) FROM seats JOIN shown_games ON id = game WHERE player = ? "
        "GROUP BY name ORDER BY name",
        (name_key(name),),
    )
    return Counter(dict(rows.fetchall()))


def find_player(sql: sqlite3.Connection, name: str) -> str | None:
    """Their name as it is shown, which is its commonest spelling."""
    first, last = (
        sql.execute(
            "SELECT name FROM seats JOIN shown_games ON id = game WHERE player = ? "
            f"ORDER BY name {order} LIMIT 1",
            (name_key(name),),
        ).fetchone()
        for order in ("ASC", "DESC")
    )
    # Counting takes a look at each of their games, and most players have only one spelling.
    if first == last:
        return first[0] if first else None
    return spellings_of(sql, name).most_common(1)[0][0]


def all_players(sql: sqlite3.Connection) -> list[str]:
    keys = sql.execute("SELECT DISTINCT player FROM seats ORDER BY player").fetchall()
    return [name for (key,) in keys if (name := find_player(sql, key))]


def former_names(sql: sqlite3.Connection) -> dict[str, str]:
    """What each key that was renamed, or renamed to, is called now."""
    return dict(sql.execute("SELECT player, name FROM former_names").fetchall())


def original_names(sql: sqlite3.Connection) -> dict[tuple[str, int], str]:
    """By game and seat, what those who have been renamed were called when the game was stored."""
    rows = sql.execute("SELECT game, seat, first_name FROM seats WHERE first_name IS NOT NULL")
    return {(game, seat): name for game, seat, name in rows}


def rename_player(database: Database, old: str, new: str, merge: bool = False) -> int:
    """Gives the number of games changed. To take another player's name needs `merge`.

    A merge keeps that player's spelling.
    """
    new = clean_name(new)
    old_key, new_key = name_key(old), name_key(new)
    with database.writing() as sql:
        if (shown := find_player(sql, old)) is None:
            raise NoSuchPlayerError(old)
        if new_key != old_key and (other := find_player(sql, new)):
            _check_merge(sql, shown, other, merge)
            new = other
        # Its hidden games have not been checked for the two names meeting.
        sql.execute("UPDATE imports SET status = 'withdrawn' WHERE status = 'staging'")
        theirs = "SELECT game FROM seats JOIN shown_games ON id = game WHERE player = ?"
        changed = sql.execute(
            f"UPDATE games SET revision = revision + 1 WHERE id IN ({theirs})", (old_key,)
        ).rowcount
        revise_every_series(sql)
        sql.execute(
            "UPDATE seats SET name = ?, player = ?, first_name = coalesce(first_name, name) "
            "WHERE player IN (?, ?)",
            (new, new_key, old_key, new_key),
        )
        sql.execute("UPDATE answers SET player = ? WHERE player = ?", (new_key, old_key))
        earlier = [key for key, name in former_names(sql).items() if name_key(name) == old_key]
        sql.executemany(
            "INSERT OR REPLACE INTO former_names VALUES (?, ?)",
            [(key, new) for key in (old_key, new_key, *earlier)],
        )
    return changed


def _check_merge(sql: sqlite3.Connection, one: str, other: str, agreed: bool) -> None:
    theirs = "SELECT game FROM seats JOIN shown_games ON id = game WHERE player = ?"
    together = f"{theirs} INTERSECT {theirs}"
    if sql.execute(together, (name_key(one), name_key(other))).fetchone():
        raise RuleError(
            "duplicate_name",
            Message(
                "%(one)s and %(other)s have played each other, so they cannot be merged.",
                one=one,
                other=other,
            ),
        )
    if not agreed:
        raise RuleError(
            "name_taken",
            Message(
                "There is already a player called %(name)s. Merge the two if they are one.",
                name=other,
            ),
        )
