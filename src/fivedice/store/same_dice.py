"""One person's game is fixed by its rules and its seed, so two that share both compare."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

# The games that one person played alone with virtual dice, as `g`, each with its seat as `s`.
SOLITAIRES = (
    "shown_games AS g JOIN named_seats AS s ON s.game = g.id AND s.seat = 0 AND s.bot IS NULL "
    "AND g.dice = 'virtual' AND NOT EXISTS (SELECT 1 FROM seats WHERE game = g.id AND seat = 1)"
)
_ATTEMPT = "g.id, s.name, g.status, s.total, s.lost, s.hints, g.origin = 'link'"


class Attempt(NamedTuple):
    """`lost` is None until the game is finished and reviewed. `was_sent` says it came by link."""

    game: str
    name: str
    status: str
    total: int
    lost: float | None
    hints: int
    was_sent: bool


def attempts_with(sql: sqlite3.Connection, rules: str, seed: str) -> list[Attempt]:
    """In the order in which they began."""
    query = f"SELECT {_ATTEMPT} FROM {SOLITAIRES} WHERE g.seed = ? AND g.rules = ?"
    return [*map(Attempt._make, sql.execute(f"{query} ORDER BY g.started, g.id", (seed, rules)))]


def latest_solitaires(sql: sqlite3.Connection, since: str, limit: int) -> list[tuple[str, ...]]:
    """The id, rules and seed of those that were finished here."""
    query = (
        f"SELECT g.id, g.rules, g.seed FROM {SOLITAIRES} WHERE g.status = 'finished' "
        "AND g.ended > ? AND g.origin != 'link' ORDER BY g.ended DESC LIMIT ?"
    )
    return [*map(tuple, sql.execute(query, (since, limit)))]


def hold_challenges(sql: sqlite3.Connection, game_id: str, codes: Sequence[str]) -> None:
    """Other people's games with these dice stay in their links until this one is over."""
    sql.execute(
        "UPDATE games SET challenges = ?, revision = revision + 1 WHERE id = ?",
        (json.dumps(codes) if codes else None, game_id),
    )


def games_holding_challenges(sql: sqlite3.Connection) -> dict[str, list[str]]:
    """Only those that are over, each with its links."""
    rows = sql.execute(
        "SELECT id, challenges FROM shown_games "
        "WHERE challenges IS NOT NULL AND status IN ('finished', 'abandoned')"
    )
    return {game_id: json.loads(codes) for game_id, codes in rows}
