"""Renaming and merging players."""

import sqlite3
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from fivedice.rules import RuleError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name, name_key
from fivedice.store.database import Database
from fivedice.store.players import (
    THEIR_SEATS,
    NoSuchPlayerError,
    find_player,
    forget_unused_players,
    id_of,
    ids_for,
)
from fivedice.store.results import now
from fivedice.store.series import revise_every_series, revise_neighbours


class Renamed(NamedTuple):
    """`at` is when they got this name. Release 1.1 did not note that."""

    name: str
    former: tuple[str, ...] = ()
    at: str | None = None


def renamed_players(sql: sqlite3.Connection) -> list[Renamed]:
    former = "SELECT name FROM former_names WHERE player = ? ORDER BY key"
    rows = sql.execute("SELECT id, name, renamed_at FROM players WHERE renamed ORDER BY key")
    return [
        Renamed(name, tuple(old for (old,) in sql.execute(former, (player,))), at)
        for player, name, at in rows.fetchall()
    ]


def rename_player(database: Database, old: str, new: str, merge: bool = False) -> int:
    """Gives the number of games changed. To take another player's name needs `merge`.

    A merge keeps that player's spelling.
    """
    new = clean_name(new)
    with database.writing() as sql:
        if (shown := find_player(sql, old)) is None:
            raise NoSuchPlayerError(old)
        if name_key(new) != name_key(old) and (other := find_player(sql, new)):
            _check_merge(sql, shown, other, merge)
            new = other
        (games,) = sql.execute(f"SELECT count(*) {THEIR_SEATS}", (name_key(old),)).fetchone()
        make_one_player(sql, [shown], Renamed(new, at=now()))
    return int(games)


def make_one_player(sql: sqlite3.Connection, names: Sequence[str], renamed: Renamed) -> None:
    """Those who have these names, and anyone who has the new one. They must never have met."""
    # Its hidden games have not been checked for the names meeting.
    sql.execute("UPDATE imports SET status = 'withdrawn' WHERE status = 'staging'")
    revise_every_series(sql)
    player, key = ids_for(sql, [renamed.name])[renamed.name], name_key(renamed.name)
    for name in (name for name in names if name_key(name) != key):
        other = id_of(sql, name)
        for table in ("seats", "answers", "former_names", "link_names"):
            sql.execute(
                f"UPDATE OR REPLACE {table} SET player = ? WHERE player = ?", (player, other)
            )
        sql.execute("DELETE FROM players WHERE id = ?", (other,))
        sql.execute("REPLACE INTO former_names VALUES (?, ?, ?)", (name_key(name), name, player))
    sql.executemany(
        "INSERT OR IGNORE INTO former_names VALUES (?, ?, ?)",
        [(name_key(name), name, player) for name in renamed.former],
    )
    sql.execute("DELETE FROM former_names WHERE key = ? AND player = ?", (key, player))
    rename = "UPDATE players SET name = ?, renamed = 1, renamed_at = ? WHERE id = ?"
    sql.execute(rename, (renamed.name, renamed.at, player))
    sql.execute(
        f"UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game {THEIR_SEATS})", (key,)
    )


def give_seat_to(sql: sqlite3.Connection, game_id: str, seat: int, name: str) -> None:
    """For someone who began under a stand-in's name. That is no former name of theirs."""
    player, place = ids_for(sql, [name])[name], (game_id, seat)
    (stand_in,) = sql.execute(
        "SELECT player FROM seats WHERE game = ? AND seat = ?", place
    ).fetchone()
    sql.execute(
        "UPDATE seats SET player = ?, written_name = ? WHERE game = ? AND seat = ?",
        (player, name, *place),
    )
    if not sql.execute("SELECT 1 FROM seats WHERE player = ?", (stand_in,)).fetchone():
        sql.execute("UPDATE OR REPLACE answers SET player = ? WHERE player = ?", (player, stand_in))
    sql.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (game_id,))
    revise_neighbours(sql, game_id)
    forget_unused_players(sql)


def have_met(sql: sqlite3.Connection, names: Sequence[str]) -> bool:
    together = f"SELECT game {THEIR_SEATS} INTERSECT SELECT game {THEIR_SEATS}"
    pairs = combinations({*map(name_key, names)}, 2)
    return any(sql.execute(together, pair).fetchone() for pair in pairs)


def _check_merge(sql: sqlite3.Connection, one: str, other: str, agreed: bool) -> None:
    if have_met(sql, [one, other]):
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
