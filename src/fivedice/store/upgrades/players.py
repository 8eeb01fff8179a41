"""The upgrade from release 1.1, in which a player was only a key beside each of their names."""

import sqlite3

from fivedice.rules import FivediceError, rule_set
from fivedice.rules.text.names import name_key


def _add_renamed_players(sql: sqlite3.Connection) -> None:
    """The old table has a row for each key that was renamed, and may for one renamed to."""
    for key, name in sql.execute("SELECT player, name FROM former_names").fetchall():
        (player,) = sql.execute(
            "INSERT INTO players (key, name, renamed) VALUES (?, ?, 1) "
            "ON CONFLICT (key) DO UPDATE SET name = excluded.name, renamed = 1 RETURNING id",
            (name_key(name), name),
        ).fetchone()
        if key != name_key(name):
            sql.execute("INSERT INTO new_former_names VALUES (?, ?, ?)", (key, key, player))
    written = sql.execute("SELECT DISTINCT first_name FROM seats WHERE first_name IS NOT NULL")
    sql.executemany(
        "UPDATE new_former_names SET name = ? WHERE key = ?",
        [(name, name_key(name)) for (name,) in written.fetchall()],
    )


def _count_upper_bonuses(sql: sqlite3.Connection) -> None:
    for (rules_id,) in sql.execute("SELECT DISTINCT rules FROM games").fetchall():
        try:
            rules = rule_set(rules_id)
        except FivediceError:  # A damaged game must not keep the others from opening.
            continue
        if rules.upper_bonus:
            sql.execute(
                "UPDATE seats SET upper_bonuses = upper_subtotal >= ? "
                "WHERE game IN (SELECT id FROM games WHERE rules = ?)",
                (rules.upper_target, rules_id),
            )


GIVE_PLAYERS_ROWS = (
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        renamed INTEGER NOT NULL DEFAULT 0
    )""",
    "INSERT INTO players (key, name) SELECT player, min(name) FROM seats GROUP BY player",
    """UPDATE players SET renamed = 1, name = chosen FROM (SELECT player, min(name) AS chosen
        FROM seats WHERE first_name IS NOT NULL GROUP BY player) WHERE key = player""",
    "INSERT OR IGNORE INTO players (key, name) SELECT DISTINCT player, player FROM answers",
    """CREATE TABLE new_former_names (
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        player INTEGER NOT NULL REFERENCES players (id),
        PRIMARY KEY (key, player)
    )""",
    _add_renamed_players,
    "DROP TABLE former_names",
    "ALTER TABLE new_former_names RENAME TO former_names",
    """CREATE TABLE new_answers (
        id TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players (id),
        is_right INTEGER NOT NULL
    )""",
    """INSERT INTO new_answers SELECT answers.id, players.id, is_right
        FROM answers JOIN players ON key = player""",
    "DROP TABLE answers",
    "ALTER TABLE new_answers RENAME TO answers",
    "CREATE INDEX answers_by_player ON answers (player, is_right)",
    """CREATE TABLE new_seats (
        game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players (id),
        written_name TEXT NOT NULL,
        bot TEXT,
        total INTEGER NOT NULL,
        rank INTEGER,
        hints INTEGER NOT NULL,
        boxes TEXT,
        yahtzee_bonus INTEGER NOT NULL,
        upper_subtotal INTEGER,
        upper_bonuses INTEGER,
        yahtzees INTEGER,
        luck REAL,
        lost REAL,
        unaided REAL,
        holder TEXT,
        handover TEXT,
        handover_used INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    """INSERT INTO new_seats SELECT game, seat, (SELECT id FROM players WHERE key = player),
        coalesce(first_name, name), bot, total, rank, hints, boxes, yahtzee_bonus, upper_subtotal,
        NULL, yahtzees, luck, lost, unaided, holder, handover, handover_used FROM seats""",
    "DROP TABLE seats",
    "ALTER TABLE new_seats RENAME TO seats",
    "CREATE INDEX seats_by_player ON seats (player, written_name)",
    "CREATE INDEX seats_by_handover ON seats (handover) WHERE handover IS NOT NULL",
    _count_upper_bonuses,
    """CREATE VIEW named_seats AS
        SELECT seats.*, key, iif(renamed, players.name, written_name) AS name
        FROM seats LEFT JOIN players ON players.id = player""",
)
