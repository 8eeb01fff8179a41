"""The results in a chain of rematches, read without replaying any game."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from fivedice.rules import Game

# The games of :id's chain. `place` is negative for those before it.
_CHAIN = """WITH RECURSIVE
    earlier (id, place) AS (
        VALUES (:id, 0)
        UNION ALL SELECT games.id, place - 1 FROM earlier JOIN games ON rematch = earlier.id),
    later (id, place) AS (
        VALUES (:id, 0)
        UNION ALL SELECT rematch, place + 1 FROM later JOIN games USING (id)
        WHERE rematch IS NOT NULL),
    others AS (SELECT * FROM earlier WHERE place UNION ALL SELECT * FROM later WHERE place)"""


class Score(NamedTuple):
    """A player who left has no rank."""

    name: str
    bot: str | None
    total: int
    rank: int | None


class Played(NamedTuple):
    """A game that was played to its end."""

    id: str
    scores: tuple[Score, ...]


@dataclass(frozen=True)
class Neighbours:
    """The other games that count in a game's series. Any change to them raises its revision."""

    earlier: tuple[Played, ...] = ()
    later: tuple[Played, ...] = ()

    def around(self, game_id: str, game: Game) -> tuple[Played, ...]:
        """The whole series. The game itself is taken as given, so that a dry run counts too."""
        if not game.winners:
            return self.earlier + self.later
        seats = zip(game.seats, game.ranks, strict=True)
        scores = (Score(seat.name, seat.player.bot, seat.card.total, rank) for seat, rank in seats)
        return (*self.earlier, Played(game_id, tuple(scores)), *self.later)


def neighbours_of(sql: sqlite3.Connection, game_id: str) -> Neighbours:
    # CROSS JOIN keeps SQLite to this order, in which it looks at no game outside the chain.
    rows = sql.execute(
        f"{_CHAIN} SELECT place, id, name, bot, total, rank FROM others "
        "CROSS JOIN shown_games USING (id) CROSS JOIN named_seats ON game = id "
        "WHERE status = 'finished' ORDER BY place, seat",
        {"id": game_id},
    ).fetchall()
    games = [
        (place, Played(its_id, tuple(Score(*seat[2:]) for seat in seats)))
        for (place, its_id), seats in groupby(rows, lambda row: row[:2])
    ]
    return Neighbours(
        earlier=tuple(game for place, game in games if place < 0),
        later=tuple(game for place, game in games if place > 0),
    )


def revise_neighbours(sql: sqlite3.Connection, game_id: str) -> None:
    """For when this game's result changes, or goes."""
    sql.execute(
        f"{_CHAIN} UPDATE games SET revision = revision + 1 WHERE id IN (SELECT id FROM others)",
        {"id": game_id},
    )


def revise_every_series(sql: sqlite3.Connection) -> None:
    """For a renaming, since a series also names those who sat a game out."""
    sql.execute(
        "UPDATE games SET revision = revision + 1 WHERE rematch IS NOT NULL "
        "OR id IN (SELECT rematch FROM games WHERE rematch IS NOT NULL)"
    )


def came_by_link(sql: sqlite3.Connection, game_id: str, member: int) -> bool:
    """Whether this member added the game, and all that are joined to it, from links."""
    others = sql.execute(
        f"{_CHAIN} SELECT 1 FROM games WHERE (id = :id OR id IN (SELECT id FROM others)) "
        "AND NOT (origin = 'link' AND member IS :member)",
        {"id": game_id, "member": member},
    )
    return others.fetchone() is None


def first_games(sql: sqlite3.Connection) -> dict[str, str]:
    """For each game in a chain of rematches, the id of the chain's first."""
    query = "SELECT id, rematch FROM shown_games WHERE rematch IS NOT NULL"
    rematches: dict[str, str] = dict(sql.execute(query).fetchall())
    firsts = {}
    for first in rematches.keys() - rematches.values():
        game: str | None = first
        while game:
            firsts[game], game = first, rematches.get(game)
    return firsts


def join_series(sql: sqlite3.Connection, game_ids: Iterable[str]) -> None:
    """Makes one chain of these games and those that they are joined to, in the order of play."""
    members = set[str]()
    for game_id in game_ids:
        if game_id not in members:
            others = sql.execute(f"{_CHAIN} SELECT id FROM others", {"id": game_id})
            members |= {game_id, *(other for (other,) in others)}
    games = sql.execute(
        "SELECT id, rematch FROM shown_games WHERE id IN (SELECT value FROM json_each(?)) "
        "AND dice IS NOT NULL ORDER BY started, id",
        (json.dumps([*members]),),
    ).fetchall()
    chain = [game_id for game_id, _ in games]
    links = [*zip_longest(chain[1:], chain)]
    if links != [(rematch, game_id) for game_id, rematch in games]:
        sql.executemany("UPDATE games SET rematch = ?, revision = revision + 1 WHERE id = ?", links)
