"""Each player's costly decisions, when each is due in Practice, and the tally of answers."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from fivedice.rules.text.names import name_key
from fivedice.store.database import Database
from fivedice.store.players import WITH_KEY, forget_unused_players, ids_for, name_of

# The wait after a wrong answer, and after the first and the second right one in a row. They are a
# little short of whole days, so that someone who plays each evening finds them due.
_WAITS = (timedelta(minutes=10), timedelta(hours=20), timedelta(days=3, hours=20))


class Slip(NamedTuple):
    """A decision, in the notation of cards, dice and moves."""

    card: str
    dice: str
    rolls_left: int
    played: str
    cost: float
    kind: str


class Tally(NamedTuple):
    right: int
    tried: int


def add_slips(sql: sqlite3.Connection, game_id: str, seat: int, slips: Iterable[Slip]) -> None:
    sql.executemany(
        f"INSERT OR IGNORE INTO slips (game, seat, {', '.join(Slip._fields)}) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(game_id, seat, *slip) for slip in slips],
    )


def slip_that_is_due(
    sql: sqlite3.Connection, player: str, rules: str, kind: str | None, now: datetime
) -> tuple[int, str | None, int, Slip] | None:
    """After its id, its day if it is a daily game's, and the number of all that are due.

    Those just made come first, and then those that were tried.
    """
    row = sql.execute(
        "SELECT p.id, g.daily, count(*) OVER (), "
        f"{', '.join(f'p.{name}' for name in Slip._fields)} FROM seats AS s "
        "JOIN slips AS p ON p.game = s.game AND p.seat = s.seat "
        "JOIN shown_games AS g ON g.id = s.game "
        "WHERE s.player = (SELECT id FROM players WHERE key = :player) "
        "AND g.rules = :rules AND coalesce(p.kind = :kind, 1) "
        "AND p.rights < :enough AND coalesce(p.due <= :now, 1) "
        "ORDER BY p.due IS NULL AND g.ended > :lately DESC, p.due IS NULL, "
        "g.ended DESC, p.cost DESC LIMIT 1",
        {
            "player": name_key(player),
            "rules": rules,
            "kind": kind,
            "enough": len(_WAITS),
            "now": now.isoformat(),
            "lately": (now - timedelta(hours=1)).isoformat(),
        },
    ).fetchone()
    return (row[0], row[1], row[2], Slip(*row[3:])) if row else None


def note_answer(
    database: Database, answer_id: str, player: str, slip: int | None, right: bool, now: datetime
) -> None:
    """A repeated id changes nothing, and nor does a slip's second answer before it is due."""
    with database.writing() as sql:
        answer = (answer_id, ids_for(sql, [player])[player], right)
        if not sql.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", answer).rowcount:
            return
        query = "SELECT rights FROM slips WHERE id = ? AND coalesce(due <= ?, 1)"
        for (rights,) in sql.execute(query, (slip, now.isoformat())).fetchall():
            rights = rights + 1 if right else 0
            due = now + _WAITS[min(rights, len(_WAITS) - 1)]
            update = "UPDATE slips SET rights = ?, due = ? WHERE id = ?"
            sql.execute(update, (rights, due.isoformat(), slip))


def tally_of(sql: sqlite3.Connection, player: str) -> Tally:
    query = f"SELECT coalesce(sum(is_right), 0), count(*) FROM answers WHERE player = {WITH_KEY}"
    return Tally(*sql.execute(query, (name_key(player),)).fetchone())


class Answered(NamedTuple):
    id: str
    player: str
    right: bool


class PractisedSlip(NamedTuple):
    """`rights` counts the right answers in a row."""

    game: str
    seat: int
    slip: Slip
    rights: int
    due: datetime

    @property
    def answered(self) -> datetime:
        return self.due - _WAITS[min(self.rights, len(_WAITS) - 1)]


def all_answers(sql: sqlite3.Connection) -> list[Answered]:
    rows = sql.execute("SELECT id, player, is_right FROM answers ORDER BY id").fetchall()
    names = {player: name_of(sql, player) for player in {row[1] for row in rows}}
    return [Answered(answer_id, names[player], bool(right)) for answer_id, player, right in rows]


def practised_slips(sql: sqlite3.Connection) -> list[PractisedSlip]:
    """The others follow from the games alone."""
    rows = sql.execute(
        f"SELECT game, seat, rights, due, {', '.join(Slip._fields)} FROM slips "
        "WHERE due IS NOT NULL ORDER BY game, seat, card, rolls_left"
    )
    return [
        PractisedSlip(game, seat, Slip(*slip), rights, datetime.fromisoformat(due))
        for game, seat, rights, due, *slip in rows
    ]


def adopt_practice(
    sql: sqlite3.Connection, answers: Sequence[Answered], slips: Iterable[PractisedSlip]
) -> None:
    """From another record book. Of two states of one slip, that of the later answer counts."""
    ids = ids_for(sql, (answer.player for answer in answers))
    rows = [(answer.id, ids[answer.player], answer.right) for answer in answers]
    sql.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)
    forget_unused_players(sql)
    here = {(s.game, s.seat, s.slip.card, s.slip.rolls_left): s for s in practised_slips(sql)}
    has_game = "SELECT 1 FROM shown_games WHERE id = ? AND dice = 'virtual'"
    for given in slips:
        own = here.get(key := (given.game, given.seat, given.slip.card, given.slip.rolls_left))
        is_later = own is None or own.answered < given.answered
        if is_later and sql.execute(has_game, (given.game,)).fetchone():
            add_slips(sql, given.game, given.seat, [given.slip])
            sql.execute(
                "UPDATE slips SET rights = ?, due = ? "
                "WHERE (game, seat, card, rolls_left) = (?, ?, ?, ?)",
                (given.rights, given.due.isoformat(), *key),
            )
