"""Games as the record book has them, whether they were played here or written on a sheet."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from fivedice.rules import RULE_SETS, Card, Game, RuleSet
from fivedice.rules.names import name_key

# The `dice` of a game that is known only from a score sheet.
SHEET = "sheet"

player_key = lru_cache(maxsize=4096)(name_key)


@dataclass(frozen=True, slots=True)
class Result:
    """`points` is by box in card order, and None where only the total is known."""

    name: str
    total: int
    points: tuple[int | None, ...] | None = None
    yahtzee_bonus: int = 0
    bot: str | None = None
    hints: int = 0
    left: bool = False

    @classmethod
    def of(cls, name: str, card: Card, bot: str | None, hints: int, left: bool) -> "Result":
        boxes = card.boxes
        points = tuple(boxes.get(box.id) for box in card.rules.boxes)
        return cls(name, card.total, points, card.yahtzee_bonus, bot, hints, left)

    def card(self, rules: RuleSet) -> Card | None:
        if self.points is None:
            return None
        pairs = zip(rules.boxes, self.points, strict=True)
        filled = tuple((box.id, points) for box, points in pairs if points is not None)
        return Card(rules, filled, self.yahtzee_bonus)


@dataclass(frozen=True, slots=True)
class Log:
    """What a played game has beyond its results. A move is its time and its encoded fact."""

    coach: str
    seed: str
    seed_hash: str
    started: str
    round: int
    moves: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """`day` is an ISO date, if one is known. `id` is empty until it is stored."""

    id: str
    day: str | None
    rules: str
    players: tuple[Result, ...]
    dice: str = SHEET
    status: str = "finished"
    log: Log | None = None

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def ranks(self) -> list[int | None]:
        totals = [player.total for player in self.players if not player.left]
        return [None if p.left else 1 + sum(t > p.total for t in totals) for p in self.players]

    @property
    def winners(self) -> list[int]:
        """Nobody wins alone."""
        contest = self.status == "finished" and sum(not p.left for p in self.players) > 1
        return [seat for seat, rank in enumerate(self.ranks) if contest and rank == 1]


def results_of(game: Game) -> tuple[Result, ...]:
    return tuple(Result.of(s.name, s.card, s.player.bot, s.hints, s.left) for s in game.seats)


def status_of(game: Game) -> str:
    return "abandoned" if game.abandoned else "finished" if game.finished else "playing"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def insert(sql: sqlite3.Connection, record: Record, log: Log, import_id: int | None = None) -> None:
    players = record.players
    sql.execute(
        "INSERT INTO games (id, rules, dice, coach, seed, seed_hash, day, started, import, "
        "updated, status, round, ranked, with_bots, with_hints) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id, record.rules, record.dice, log.coach, log.seed, log.seed_hash),
            *(record.day, log.started, import_id, log.moves[-1][0] if log.moves else log.started),
            *(record.status, log.round, *_summary(players)),
        ),
    )
    sql.executemany(
        f"INSERT INTO seats (name, player, bot, {_FIGURES}, game, seat) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (player.name, player_key(player.name), player.bot, *figures)
            for player, figures in zip(players, _figures(record), strict=True)
        ],
    )
    sql.executemany(
        "INSERT INTO facts (game, version, at, fact) VALUES (?, ?, ?, ?)",
        [(record.id, version, *move) for version, move in enumerate(log.moves, 1)],
    )


def update(sql: sqlite3.Connection, game_id: str, game: Game, at: str) -> None:
    """Bring the copied figures into line with a game that has moved on."""
    record = Record(game_id, None, game.rules.id, results_of(game))
    sql.execute(
        "UPDATE games SET (updated, status, round, ranked, with_bots, with_hints) = "
        "(?, ?, ?, ?, ?, ?) WHERE id = ?",
        (at, status_of(game), game.round, *_summary(record.players), game_id),
    )
    sql.executemany(
        f"UPDATE seats SET ({_FIGURES}) = (?, ?, ?, ?, ?, ?, ?) WHERE game = ? AND seat = ?",
        _figures(record),
    )


_FIGURES = "total, rank, hints, yahtzee_bonus, boxes, upper_subtotal, yahtzees"


def _summary(players: Sequence[Result]) -> tuple[int, bool, bool]:
    ranked = sum(not player.left for player in players)
    return ranked, any(p.bot for p in players), any(p.hints for p in players)


def _figures(record: Record) -> list[tuple[object, ...]]:
    rules = record.rule_set
    return [
        (p.total, rank, p.hints, p.yahtzee_bonus, *_of_boxes(p, rules), record.id, seat)
        for seat, (p, rank) in enumerate(zip(record.players, record.ranks, strict=True))
    ]


def _of_boxes(result: Result, rules: RuleSet) -> tuple[object, object, object]:
    if result.points is None:
        return None, None, None
    paid = [(box, points) for box, points in zip(rules.boxes, result.points, strict=True) if points]
    extra = result.yahtzee_bonus and result.yahtzee_bonus // rules.yahtzee_bonus
    return (
        json.dumps(result.points, separators=(",", ":")),
        sum(points for box, points in paid if box.upper),
        any(box.id == rules.yahtzee_box for box, _ in paid) + extra,
    )


def describe(record: Record) -> dict[str, Any]:
    """A game's results, as every JSON document gives them."""
    rules = record.rule_set
    players = [
        {
            "name": player.name,
            "bot": player.bot,
            "total": player.total,
            "boxes": player.points
            and {b.id: n for b, n in zip(rules.boxes, player.points, strict=True) if n is not None},
            "yahtzee_bonus": player.yahtzee_bonus,
            "hints": player.hints,
            "left": player.left,
        }
        for player in record.players
    ]
    facts = {"id": record.id, "date": record.day, "rules": record.rules, "dice": record.dice}
    return facts | {"status": record.status, "winners": record.winners, "players": players}
