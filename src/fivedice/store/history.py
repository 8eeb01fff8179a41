"""Reading the games that are over, without replaying any."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from typing import Any

from fivedice.rules import NotationError
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key
from fivedice.rules.text.words import quoted
from fivedice.store.players import WITH_KEY
from fivedice.store.results import Log, Record, Result, Version

EVERY_STATUS = ("playing", "finished", "abandoned")


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        message = Message(
            "Cannot read %(text)s as a date. Write it like 2025-03-14.", text=quoted(text)
        )
        raise NotationError("bad_date", message) from None


@dataclass(frozen=True)
class Selection:
    """Which games. A limit on the date leaves out those that have none."""

    player: str | None = None
    since: str | None = None
    until: str | None = None
    rules: str | None = None
    bots: bool = True
    hints: bool = True
    game: str | None = None
    statuses: tuple[str, ...] = ("finished", "abandoned")
    ids: Sequence[str] = ()

    @property
    def is_filtered(self) -> bool:
        given = (self.player, self.since, self.until, self.rules, self.game, self.ids)
        return any(given) or not (self.bots and self.hints)

    def __post_init__(self) -> None:
        if self.rules:
            object.__setattr__(self, "rules", rule_set(self.rules).id)
        for name in ("since", "until"):
            if day := getattr(self, name):
                object.__setattr__(self, name, read_day(day).isoformat())

    @property
    def where(self) -> tuple[str, list[str]]:
        """A condition on `shown_games AS g`, and its values."""
        tests = {
            "g.id = ?": self.game,
            "g.id IN (SELECT value FROM json_each(?))": json.dumps(self.ids) if self.ids else None,
            f"g.id IN (SELECT game FROM seats WHERE player = {WITH_KEY})": name_key(
                self.player or ""
            ),
            "g.day >= ?": self.since,
            "g.day <= ?": self.until,
            "g.rules = ?": self.rules,
        }
        given = {test: value for test, value in tests.items() if value}
        status = f"g.status IN ({', '.join('?' for _ in self.statuses)})"
        flags = ["NOT g.with_bots"] * (not self.bots) + ["NOT g.with_hints"] * (not self.hints)
        return " AND ".join([*given, status, *flags]), [*given.values(), *self.statuses]


def count_games(sql: sqlite3.Connection, selection: Selection) -> int:
    where, values = selection.where
    query = f"SELECT count(*) FROM shown_games AS g WHERE {where}"
    return int(sql.execute(query, values).fetchone()[0])


def game_ids(sql: sqlite3.Connection, selection: Selection) -> list[str]:
    where, values = selection.where
    query = f"SELECT id FROM shown_games AS g WHERE {where} ORDER BY day, started, id"
    return [game_id for (game_id,) in sql.execute(query, values)]


def read_games(
    sql: sqlite3.Connection,
    selection: Selection,
    latest_first: bool = False,
    limit: int = -1,
    offset: int = 0,
) -> Iterator[Record]:
    """By date. Games without one count as the oldest."""
    where, values = selection.where
    order = "day DESC, started DESC, id DESC" if latest_first else "day, started, id"
    rows = sql.execute(
        "SELECT id, day, rules, dice, status, origin, daily, started, earlier, "
        "name, total, boxes, yahtzee_bonus, bot, hints, rank, nullif(written_name, name) "
        f"FROM (SELECT * FROM shown_games AS g WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?) "
        f"JOIN named_seats ON game = id ORDER BY {order}, seat",
        (*values, limit, offset),
    )
    for (game_id, day, rules, dice, status, origin, daily, started, earlier), seats in groupby(
        rows, lambda row: row[:9]
    ):
        players = tuple(_result(*seat[9:]) for seat in seats)
        versions = tuple(
            Version(its_day, tuple(map(tuple, totals)))
            for its_day, totals in (json.loads(earlier) if earlier else ())
        )
        kind = (dice, status, origin, daily)
        yield Record(game_id, day, rules, players, *kind, started=started, earlier=versions)


def _result(*row: Any) -> Result:  # noqa: ANN401
    name, total, boxes, bonus, bot, hints, rank, written = row
    points = boxes and tuple(json.loads(boxes))
    return Result(name, total, points, bonus, bot, hints, rank is None, written_name=written)


def with_log(sql: sqlite3.Connection, record: Record) -> Record:
    if record.dice is None:
        return record
    coach, seed, seed_hash, round_, is_public, ended, held = sql.execute(
        "SELECT coach, seed, seed_hash, round, public_seed, ended, challenges "
        "FROM games WHERE id = ?",
        (record.id,),
    ).fetchone()
    moves, codes = moves_of(sql, record.id), tuple(json.loads(held or "[]"))
    log = Log(coach, seed, seed_hash, round_, moves, bool(is_public), ended, codes)
    return replace(record, log=log)


def moves_of(sql: sqlite3.Connection, game_id: str) -> list[tuple[str, str]]:
    """Each one's time and encoded fact."""
    query = "SELECT at, fact FROM facts WHERE game = ? ORDER BY version"
    return sql.execute(query, (game_id,)).fetchall()
