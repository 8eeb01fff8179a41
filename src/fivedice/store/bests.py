"""The marks that a finished game had to beat: the best before it, under the same rules."""

import sqlite3
from typing import Literal, NamedTuple

# A game that was begun first but finished last must not take a record from one in between.
_EARLIER_CARDS = """games AS this JOIN shown_games AS g ON g.rules = this.rules
    JOIN named_seats AS s ON s.game = g.id
    WHERE this.id = :id AND g.id != :id AND g.status = 'finished' AND s.rank IS NOT NULL
    AND (g.day IS NULL OR g.day < this.day OR g.started < this.started OR g.ended < this.ended)
"""
_IS_ITS_CHALLENGE = "g.origin = 'link' AND g.ranked = 1 AND g.seed = this.seed"
_THIS_GAMES_CARDS = "named_seats AS s WHERE s.game = :id AND s.rank IS NOT NULL"

Figure = Literal["total", "margin", "yahtzees"]
_FIGURES: dict[Figure, str] = {
    "total": "s.total",
    "margin": "iif(s.rank = 1, s.total - (SELECT max(total) FROM seats "
    "WHERE game = s.game AND seat != s.seat AND rank IS NOT NULL), NULL)",
    "yahtzees": "s.yahtzees",
}


class Mark(NamedTuple):
    name: str
    value: int


def marks_in(sql: sqlite3.Connection, game_id: str, figure: Figure) -> list[Mark]:
    """The game's own, the highest first."""
    rows = sql.execute(
        f"SELECT name, {_FIGURES[figure]} AS value FROM {_THIS_GAMES_CARDS} "
        "AND value IS NOT NULL ORDER BY value DESC, seat",
        {"id": game_id},
    )
    return [Mark(*row) for row in rows]


def mark_before(
    sql: sqlite3.Connection, game_id: str, figure: Figure, player: str | None = None
) -> Mark | None:
    """The house's, or that of the player with this key. Of equal marks, the first one stands.

    There is none if the mark is a challenge with the same dice: to beat that is a win.
    """
    own = "AND s.player = (SELECT id FROM players WHERE key = :player)" if player else ""
    row = sql.execute(
        f"SELECT s.name, {_FIGURES[figure]} AS value, {_IS_ITS_CHALLENGE} "
        f"FROM {_EARLIER_CARDS} {own} "
        "AND value IS NOT NULL ORDER BY value DESC, g.day, g.started LIMIT 1",
        {"id": game_id, "player": player},
    ).fetchone()
    return Mark(*row[:2]) if row and not row[2] else None
