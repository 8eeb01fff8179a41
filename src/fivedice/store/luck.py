"""What the review of each finished virtual game found, kept so that statistics replay no game."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fivedice.store.database import Database, Transaction
from fivedice.store.practice import Slip, add_slips

_WAITING = "FROM shown_games WHERE dice = 'virtual' AND NOT reviewed AND status = 'finished'"


class ReviewNotes(NamedTuple):
    """For one seat. `losses` has the points lost without hints, by kind of mistake."""

    luck: float | None
    lost: float | None
    losses: Mapping[str, float] | None = None
    slips: Sequence[Slip] = ()


def games_to_review(database: Database, limit: int = -1) -> list[str]:
    """The latest first, since someone may be waiting for that one."""
    if database.is_read_only:  # What a review found could not be kept.
        return []
    query = f"SELECT id {_WAITING} ORDER BY ended DESC LIMIT ?"
    with database.reading() as sql:
        return [game_id for (game_id,) in sql.execute(query, (limit,))]


def ask_for_reviews(database: Database, rules: str) -> None:
    """For the games under these rules in which no seat has findings."""
    if database.is_read_only:
        return
    with database.writing() as sql:
        sql.execute(
            "UPDATE games SET reviewed = 0 WHERE rules = ? AND dice = 'virtual' AND reviewed AND "
            "NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND luck IS NOT NULL)",
            (rules,),
        )


def note_luck(database: Database, games: Mapping[str, Sequence[ReviewNotes]]) -> None:
    if games:
        with database.writing() as sql:
            for game_id, seats in games.items():
                _note(sql, game_id, seats)


def _note(sql: Transaction, game_id: str, seats: Sequence[ReviewNotes]) -> None:
    if not sql.execute("UPDATE games SET reviewed = 1 WHERE id = ?", (game_id,)).rowcount:
        return  # It has been deleted meanwhile.
    for seat, (luck, lost, losses, slips) in enumerate(seats):
        unaided = None if losses is None else sum(losses.values())
        sql.execute(
            "UPDATE seats SET luck = ?, lost = ?, unaided = ? WHERE game = ? AND seat = ?",
            (luck, lost, unaided, game_id, seat),
        )
        if losses is not None:
            row = (game_id, seat, json.dumps(losses))
            sql.execute("INSERT OR REPLACE INTO losses VALUES (?, ?, ?)", row)
        add_slips(sql, game_id, seat, slips)
