"""Games as the record book has them, whether they were played here or imported."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from fivedice.rules import Card, Game, RuleError, RuleSet, rule_set
from fivedice.rules.play.ranking import ranks_of
from fivedice.rules.play.yahtzees import yahtzees_of, yahtzees_on_card
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key

# The `dice` of a game that is known only from a spreadsheet.
FROM_SPREADSHEET = "sheet"

_PROGRESS_COLUMNS = "updated, status, round, ranked, with_bots, with_hints"
_RESULT_COLUMNS = "total, rank, hints, yahtzee_bonus, boxes, upper_subtotal, yahtzees"

player_key = lru_cache(maxsize=4096)(name_key)


@dataclass(frozen=True, slots=True)
class Result:
    """`points` is by box in card order, and None where only the total is known.

    `yahtzees` counts the turns with five alike, where the turns are known.
    """

    name: str
    total: int
    points: tuple[int | None, ...] | None = None
    yahtzee_bonus: int = 0
    bot: str | None = None
    hints: int = 0
    left: bool = False
    yahtzees: int | None = field(default=None, compare=False)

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
    dice: str = FROM_SPREADSHEET
    status: str = "finished"
    log: Log | None = None

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    @property
    def ranks(self) -> list[int | None]:
        return ranks_of([None if player.left else player.total for player in self.players])

    @property
    def winners(self) -> list[int]:
        """Nobody wins alone."""
        contest = self.status == "finished" and sum(not p.left for p in self.players) > 1
        return [seat for seat, rank in enumerate(self.ranks) if contest and rank == 1]


def check_total(total: int, rules: RuleSet) -> int:
    """For a result that has no boxes."""
    if not 0 <= total <= rules.highest_total:
        message = Message(
            "A total cannot be %(total)s. It takes 0 to %(most)s.",
            total=total,
            most=rules.highest_total,
        )
        raise RuleError("impossible_points", message)
    return total


def results_of(game: Game) -> tuple[Result, ...]:
    return tuple(
        replace(Result.of(s.name, s.card, s.player.bot, s.hints, s.left), yahtzees=yahtzees_of(s))
        for s in game.seats
    )


def status_of(game: Game) -> str:
    return "abandoned" if game.abandoned else "finished" if game.finished else "playing"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


@dataclass
class NewRows:
    """Games made ready for the database, so that the write lock is held only to write."""

    games: list[tuple[object, ...]] = field(default_factory=list)
    seats: list[tuple[object, ...]] = field(default_factory=list)
    facts: list[tuple[object, ...]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.games) + len(self.seats) + len(self.facts)

    def add(self, record: Record, log: Log, import_id: int | None = None) -> None:
        updated = log.moves[-1][0] if log.moves else log.started
        settings = (record.id, record.rules, record.dice, log.coach, log.seed, log.seed_hash)
        progress = (updated, record.status, log.round, *_player_summary(record.players))
        self.games.append((*settings, record.day, log.started, import_id, *progress))
        self.seats += (
            (player.name, player_key(player.name), player.bot, *row)
            for player, row in zip(record.players, _result_rows(record), strict=True)
        )
        self.facts += ((record.id, version, *move) for version, move in enumerate(log.moves, 1))

    def insert(self, sql: sqlite3.Connection) -> None:
        settings = "id, rules, dice, coach, seed, seed_hash, day, started, import"
        for table, columns, rows in (
            ("games", f"{settings}, {_PROGRESS_COLUMNS}", self.games),
            ("seats", f"name, player, bot, {_RESULT_COLUMNS}, game, seat", self.seats),
            ("facts", "game, version, at, fact", self.facts),
        ):
            blanks = ", ".join("?" for _ in columns.split())
            sql.executemany(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", rows)


def add_seat(sql: sqlite3.Connection, game_id: str, game: Game) -> None:
    """The row for the game's last seat, whose results are left for `update` to write."""
    player = game.seats[-1].player
    sql.execute(
        "INSERT INTO seats (game, seat, name, player, bot, total, hints, yahtzee_bonus) "
        "VALUES (?, ?, ?, ?, ?, 0, 0, 0)",
        (game_id, len(game.seats) - 1, player.name, player_key(player.name), player.bot),
    )


def update(sql: sqlite3.Connection, game_id: str, game: Game, at: str) -> None:
    """Bring the stored results into line with a game that has moved on."""
    record = Record(game_id, None, game.rules.id, results_of(game))
    sql.execute(
        f"UPDATE games SET ({_PROGRESS_COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
        (at, status_of(game), game.round, *_player_summary(record.players), game_id),
    )
    sql.executemany(
        f"UPDATE seats SET ({_RESULT_COLUMNS}) = (?, ?, ?, ?, ?, ?, ?) WHERE game = ? AND seat = ?",
        _result_rows(record),
    )


def _player_summary(players: Sequence[Result]) -> tuple[int, bool, bool]:
    ranked = sum(not player.left for player in players)
    return ranked, any(p.bot for p in players), any(p.hints for p in players)


def _result_rows(record: Record) -> list[tuple[object, ...]]:
    rules = record.rule_set
    return [
        (p.total, rank, p.hints, p.yahtzee_bonus, *_box_columns(p, rules), record.id, seat)
        for seat, (p, rank) in enumerate(zip(record.players, record.ranks, strict=True))
    ]


def _box_columns(result: Result, rules: RuleSet) -> tuple[object, object, object]:
    if result.points is None:
        return None, None, None
    paid = [(box, points) for box, points in zip(rules.boxes, result.points, strict=True) if points]
    return (
        json.dumps(result.points),
        sum(points for box, points in paid if box.upper),
        result.yahtzees or yahtzees_on_card(rules, result.points, result.yahtzee_bonus),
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
