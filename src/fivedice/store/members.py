"""The members of the house, and the games that each has started.

A member's key is stored as it is, because the owner has to show it again for their next device.
"""

import sqlite3
from typing import NamedTuple


class Member(NamedTuple):
    id: int
    name: str
    key: str


def all_members(sql: sqlite3.Connection) -> list[Member]:
    return [Member(*row) for row in sql.execute("SELECT id, name, key FROM members ORDER BY id")]


def member_with_key(sql: sqlite3.Connection, key: str) -> Member | None:
    row = sql.execute("SELECT id, name, key FROM members WHERE key = ?", (key,)).fetchone()
    return Member(*row) if row else None


def add_member(sql: sqlite3.Connection, name: str, key: str) -> Member:
    insert = "INSERT INTO members (name, key) VALUES (?, ?)"
    return Member(sql.execute(insert, (name, key)).lastrowid or 0, name, key)


def set_member_key(sql: sqlite3.Connection, member: int, key: str) -> None:
    sql.execute("UPDATE members SET key = ? WHERE id = ?", (key, member))


def remove_member(sql: sqlite3.Connection, member: int) -> None:
    sql.execute("DELETE FROM members WHERE id = ?", (member,))


def starter_of(sql: sqlite3.Connection, game_id: str) -> int | None:
    row = sql.execute("SELECT member FROM games WHERE id = ?", (game_id,)).fetchone()
    return row[0] if row else None


def set_starter(sql: sqlite3.Connection, game_id: str, member: int | None) -> None:
    sql.execute("UPDATE games SET member = ? WHERE id = ?", (member, game_id))


def games_started_by(sql: sqlite3.Connection, member: int) -> list[str]:
    return [game for (game,) in sql.execute("SELECT id FROM games WHERE member = ?", (member,))]
