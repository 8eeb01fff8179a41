"""The house rules that have been named or played here. Their ids alone say what they are."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from fivedice.rules import RuleError, rule_set
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.names import name_key
from fivedice.store.database import Database


class Remembered(NamedTuple):
    """`is_offered` says that New game lists them."""

    id: str
    name: str | None
    is_offered: bool


def remembered_rules(sql: sqlite3.Connection) -> list[Remembered]:
    rows = sql.execute("SELECT id, name, offered FROM house_rules ORDER BY rowid")
    return [Remembered(rules, name, bool(offered)) for rules, name, offered in rows]


def name_rules(database: Database, rules: str, name: str, replace: bool = False) -> None:
    """To take the name from other rules, or to rename these, needs `replace`."""
    with database.writing() as sql:
        named = [each for each in remembered_rules(sql) if each.name]
        in_the_way = [
            each
            for each in named
            if (each.id == rules) != (name_key(each.name or "") == name_key(name))
        ]
        if in_the_way and not replace:
            reasons = [_what_would_change(sql, each, rules, name) for each in in_the_way]
            raise RuleError("house_rules_exist", Joined(reasons))
        for other in (each for each in in_the_way if each.id != rules):
            forget_rules(database, other.id)
            sql.execute("UPDATE house_rules SET name = NULL WHERE id = ?", (other.id,))
        sql.execute("INSERT OR IGNORE INTO house_rules (id) VALUES (?)", (rules,))
        sql.execute("UPDATE house_rules SET name = ?, offered = 1 WHERE id = ?", (name, rules))


def _what_would_change(sql: sqlite3.Connection, old: Remembered, rules: str, name: str) -> Message:
    if old.id == rules:
        return Message(
            "These figures are already called %(old)s. They would be called %(new)s, "
            "in past games too.",
            old=old.name,
            new=name,
        )
    replaced = Message(
        "Other figures are already called %(name)s, and would be replaced: %(figures)s",
        name=old.name,
        figures=rule_set(old.id).summary,
    )
    kept = Message("Games that were played with them keep their figures, but lose that name.")
    return Joined([replaced, kept]) if _were_played(sql, old.id) else replaced


def adopt_rules(sql: sqlite3.Connection, given: Iterable[Remembered]) -> None:
    """For rules that came with an import, and have no name here. A name in use is left out."""
    for rules in given:
        in_use = {name_key(other.name or "") for other in remembered_rules(sql)}
        is_wanted = rules.is_offered or _were_played(sql, rules.id)
        if is_wanted and name_key(rules.name or "") not in in_use | {""}:
            # Added afresh, they stand in the file's order.
            sql.execute("DELETE FROM house_rules WHERE id = ? AND name IS NULL", (rules.id,))
            sql.execute("INSERT OR IGNORE INTO house_rules VALUES (?, ?, ?)", rules)


def forget_rules(database: Database, rules: str) -> None:
    """Games that were played under them keep their name."""
    with database.writing() as sql:
        if _were_played(sql, rules):
            sql.execute("UPDATE house_rules SET offered = 0 WHERE id = ?", (rules,))
        else:
            sql.execute("DELETE FROM house_rules WHERE id = ?", (rules,))


def is_playing_under(sql: sqlite3.Connection, holder: str, rules: str) -> bool:
    """Whether this device has been let into a game with these rules."""
    query = (
        "SELECT 1 FROM passes JOIN games ON id = game "
        "WHERE holder = ? AND standing != 'removed' AND rules = ?"
    )
    return sql.execute(query, (holder, rules)).fetchone() is not None


def _were_played(sql: sqlite3.Connection, rules: str) -> bool:
    return sql.execute("SELECT 1 FROM shown_games WHERE rules = ?", (rules,)).fetchone() is not None
