"""Who is who. A player is a row, found by the key of their name."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import cast

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key
from fivedice.rules.text.words import quoted

# The id of the player whose key is the parameter.
WITH_KEY = "(SELECT id FROM players WHERE key = ?)"
THEIR_SEATS = f"FROM seats JOIN shown_games ON shown_games.id = game WHERE player = {WITH_KEY}"


class NoSuchPlayerError(FivediceError):
    def __init__(self, name: str) -> None:
        super().__init__(
            "no_such_player",
            Message("Nobody called %(name)s has played. Check the name.", name=quoted(name)),
        )


def ids_for(sql: sqlite3.Connection, names: Iterable[str]) -> dict[str, int]:
    """A name that nobody has yet makes a new player."""
    ids = {}
    for name in dict.fromkeys(names):
        if (player := id_of(sql, name)) is None:
            add = "INSERT INTO players (key, name) VALUES (?, ?)"
            player = sql.execute(add, (name_key(name), name)).lastrowid or 0
        ids[name] = player
    return ids


def id_of(sql: sqlite3.Connection, name: str) -> int | None:
    (player,) = sql.execute(f"SELECT {WITH_KEY}", (name_key(name),)).fetchone()
    return cast("int | None", player)


def forget_unused_players(sql: sqlite3.Connection) -> None:
    """One who was renamed stays, so that a later import still reads their old name as theirs."""
    sql.execute(
        "DELETE FROM players WHERE NOT renamed "
        "AND NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id) "
        "AND NOT EXISTS (SELECT 1 FROM answers WHERE player = players.id) "
        "AND id NOT IN (SELECT player FROM link_names)"
    )


def link_names(sql: sqlite3.Connection) -> dict[str, str]:
    """By the key of a name in friends' links, who is meant here. It renames nobody elsewhere."""
    rows = sql.execute("SELECT key, player FROM link_names ORDER BY key").fetchall()
    return {key: name_of(sql, player) for key, player in rows}


def note_link_name(sql: sqlite3.Connection, name: str, meant: str) -> None:
    sql.execute(
        "REPLACE INTO link_names VALUES (?, ?)", (name_key(name), ids_for(sql, [meant])[meant])
    )


def spellings_of(sql: sqlite3.Connection, name: str) -> Counter[str]:
    """As written in their games. Of those that are equally common, one with a capital is first."""
    rows = sql.execute(
        f"SELECT written_name, count(*) {THEIR_SEATS} GROUP BY 1 ORDER BY 1", (name_key(name),)
    )
    return Counter(dict(rows.fetchall()))


def find_player(sql: sqlite3.Connection, name: str) -> str | None:
    """Their name as it is shown: the one that a renaming gave them, or its commonest spelling.

    It is None unless they have a game, or an answer in Practice.
    """
    key = name_key(name)
    spelling = f"SELECT written_name {THEIR_SEATS} ORDER BY 1"
    row = sql.execute(
        f"SELECT name, renamed, ({spelling} LIMIT 1), ({spelling} DESC LIMIT 1), "
        "EXISTS (SELECT 1 FROM answers WHERE player = players.id) FROM players WHERE key = ?",
        (key, key, key),
    ).fetchone()
    own, is_renamed, first, last, has_practised = row or (None,) * 5
    if is_renamed or not first:
        return own if first or has_practised else None
    # Counting takes a look at each of their games, and most players have only one spelling.
    return cast("str", first) if first == last else spellings_of(sql, name).most_common(1)[0][0]


def name_of(sql: sqlite3.Connection, player: int) -> str:
    (name,) = sql.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    return find_player(sql, name) or str(name)


def all_players(sql: sqlite3.Connection) -> list[str]:
    """Those who have a game."""
    has_game = "SELECT 1 FROM seats JOIN shown_games AS g ON g.id = game WHERE player = players.id"
    keys = sql.execute(f"SELECT key FROM players WHERE EXISTS ({has_game}) ORDER BY key").fetchall()
    return [name for (key,) in keys if (name := find_player(sql, key))]


def chosen_names(sql: sqlite3.Connection) -> dict[str, str]:
    """What each key that was renamed, or renamed to, or asked about in a link, means now."""
    return link_names(sql) | former_names(sql)


def former_names(sql: sqlite3.Connection) -> dict[str, str]:
    former = sql.execute(  # Of two who have had a name, it means the one who gave it up last.
        "SELECT f.key, p.name FROM former_names AS f JOIN players AS p ON p.id = f.player "
        "ORDER BY renamed_at"
    )
    return dict([*former, *sql.execute("SELECT key, name FROM players WHERE renamed")])
