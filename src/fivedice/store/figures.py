"""What the statistics are made from: the cards of the players who stayed to a game's end."""

import json
import sqlite3
from dataclasses import replace
from typing import Any, NamedTuple

from fivedice.rules import RuleSet
from fivedice.rules.text.names import name_key
from fivedice.store.history import Selection
from fivedice.store.players import WITH_KEY, name_of
from fivedice.store.same_dice import SOLITAIRES

_CARDS = "shown_games AS g JOIN seats AS s ON s.game = g.id AND s.rank IS NOT NULL"
_BY_DATE = "ORDER BY day, started, id"


class CardFigures(NamedTuple):
    """Names and dates are looked up only for the few cards that hold a record."""

    game: str
    player: int
    total: int
    rank: int
    ranked: int
    upper_subtotal: int | None
    yahtzees: int | None
    luck: float | None
    lost: float | None


class OwnCard(NamedTuple):
    """`boxes` is a JSON list. `unaided` is the points lost without hints, once it is reviewed."""

    total: int
    boxes: str | None
    game: str
    seat: int
    unaided: float | None


class HeadToHead(NamedTuple):
    name: str
    wins: int
    losses: int
    ties: int
    lead: float


def rule_sets_played(sql: sqlite3.Connection, selection: Selection) -> list[str]:
    """The most played first."""
    where, values = replace(selection, rules=None).where
    query = f"SELECT rules FROM shown_games AS g WHERE {where} GROUP BY 1 ORDER BY count(*) DESC, 1"
    return [rules for (rules,) in sql.execute(query, values)]


def all_cards(sql: sqlite3.Connection, selection: Selection) -> list[CardFigures]:
    where, values = selection.where
    query = f"SELECT {', '.join(CardFigures._fields)} FROM {_CARDS} WHERE {where} {_BY_DATE}"
    return [*map(CardFigures._make, sql.execute(query, values))]


def day_of_game(sql: sqlite3.Connection, game_id: str) -> str | None:
    (day,) = sql.execute("SELECT day FROM games WHERE id = ?", (game_id,)).fetchone()
    return str(day) if day else None


def _own(selection: Selection) -> tuple[str, list[str]]:
    """Here a selection's player picks cards, and not whole games."""
    where, values = replace(selection, player=None).where
    if selection.player:
        return f"{where} AND s.player = {WITH_KEY}", [*values, name_key(selection.player)]
    return where, values


def own_cards(sql: sqlite3.Connection, selection: Selection) -> list[OwnCard]:
    where, values = _own(selection)
    query = f"SELECT {', '.join(OwnCard._fields)} FROM {_CARDS} WHERE {where} {_BY_DATE}"
    return [*map(OwnCard._make, sql.execute(query, values))]


def figures_by_player(
    sql: sqlite3.Connection, selection: Selection, rules: RuleSet
) -> list[dict[str, Any]]:
    where, values = _own(selection)
    places = (rules.boxes.index(box) for box in rules.yahtzee_boxes)
    has_yahtzee = " OR ".join(f"json_extract(boxes, '$[{place}]') > 0" for place in places)
    figures = {
        "games": "count(*)",
        "contests": "sum(ranked > 1)",
        "wins": "sum(ranked > 1 AND rank = 1)",
        "average": "avg(total)",
        "best": "max(total)",
        "bonus_rate": f"avg(upper_bonuses) / {len(rules.columns)}",
        "yahtzee_rate": f"avg(yahtzees > 0 AND ({has_yahtzee}))",
        "reviewed": "count(luck)",
        "luck": "avg(luck)",
        "lost": "avg(lost)",
        "table_average": "avg(iif(ranked > 1, total, NULL))",
        "table_best": "max(iif(ranked > 1, total, NULL))",
        "solo_average": "avg(iif(ranked = 1, total, NULL))",
        "solo_best": "max(iif(ranked = 1, total, NULL))",
    }
    # The + keeps SQLite from walking the index of players, which jumps all over the file.
    query = f"SELECT player, {', '.join(figures.values())} FROM {_CARDS} WHERE {where}"
    rows = sql.execute(f"{query} GROUP BY +player", values).fetchall()
    return [
        dict(zip(figures, rest, strict=True), name=name_of(sql, player)) for player, *rest in rows
    ]


def heads_to_head(sql: sqlite3.Connection, selection: Selection) -> list[HeadToHead]:
    """From games at one table, and from those that each played alone with the same dice."""
    where, values = _own(selection)
    at_a_table = (
        f"SELECT o.player, s.total AS own, o.total FROM {_CARDS} "
        "JOIN seats AS o ON o.game = s.game AND o.seat != s.seat AND o.rank IS NOT NULL "
        f"WHERE {where}"
    )
    # With min(), SQLite takes the other columns from that row: each player's first try.
    first_tries = f"SELECT player, total, seed, rules, min(started) FROM {SOLITAIRES} WHERE"
    rows = sql.execute(
        f"WITH own AS ({first_tries} {where} GROUP BY seed, player), "
        f"others AS ({first_tries} g.status = 'finished' AND g.seed IN (SELECT seed FROM own) "
        "GROUP BY seed, rules, player) "
        "SELECT player, sum(own > total), sum(own < total), sum(own = total), avg(own - total) "
        f"FROM ({at_a_table} UNION ALL SELECT others.player, own.total, others.total "
        "FROM own JOIN others USING (seed, rules) WHERE own.player != others.player) "
        "GROUP BY player",
        values * 2,
    )
    return [HeadToHead(name_of(sql, player), *rest) for player, *rest in rows.fetchall()]


def losses_by_kind(sql: sqlite3.Connection, card: OwnCard) -> dict[str, float]:
    query = "SELECT by_kind FROM losses WHERE game = ? AND seat = ?"
    return dict(json.loads(sql.execute(query, (card.game, card.seat)).fetchone()[0]))
