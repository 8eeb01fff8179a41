"""Writing games and their results as rows."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field

from fivedice.rules import Game, RuleSet
from fivedice.rules.play.yahtzees import yahtzees_on_card
from fivedice.store.players import ids_for
from fivedice.store.results import Log, Record, Result, now, results_of, status_of

_SETTINGS = "id, rules, origin, dice, daily, day, coach, seed, seed_hash, public_seed, started"
_PROGRESS = "updated, status, round, ranked, with_bots, with_hints"
_RESULT = "total, rank, hints, yahtzee_bonus, boxes, upper_subtotal, upper_bonuses, yahtzees"


@dataclass
class NewRows:
    """Games made ready for the database, so that the write lock is held only to write."""

    games: list[tuple[object, ...]] = field(default_factory=list)
    seats: list[tuple[Result, tuple[object, ...]]] = field(default_factory=list)
    facts: list[tuple[object, ...]] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.games) + len(self.seats) + len(self.facts)

    def add(self, record: Record, import_id: int | None = None) -> None:
        log, started = record.log or Log.without_moves(record), record.started or now()
        updated = log.moves[-1][0] if log.moves else started
        earlier = json.dumps(record.earlier) if record.earlier else None
        kind = (record.id, record.rules, record.origin, record.dice, record.daily, record.day)
        start = (log.coach, log.seed, log.seed_hash, log.public_seed, started)
        progress = (updated, record.status, log.round, *_player_summary(record.players))
        challenges = json.dumps(log.challenges) if log.challenges else None
        self.games.append((*kind, *start, *progress, log.ended, earlier, challenges, import_id))
        self.seats += (
            (player, row) for player, row in zip(record.players, _result_rows(record), strict=True)
        )
        self.facts += ((record.id, version, *move) for version, move in enumerate(log.moves, 1))

    def insert(self, sql: sqlite3.Connection) -> None:
        ids = ids_for(sql, (player.name for player, _ in self.seats))
        renamed = {player for (player,) in sql.execute("SELECT id FROM players WHERE renamed")}
        seats = [
            (ids[p.name], (ids[p.name] in renamed and p.written_name) or p.name, p.bot, *row)
            for p, row in self.seats
        ]
        for table, columns, rows in (
            ("games", f"{_SETTINGS}, {_PROGRESS}, ended, earlier, challenges, import", self.games),
            ("seats", f"player, written_name, bot, {_RESULT}, game, seat", seats),
            ("facts", "game, version, at, fact", self.facts),
        ):
            sql.executemany(f"INSERT INTO {table} ({columns}) VALUES ({_blanks(columns)})", rows)


def add_seat(sql: sqlite3.Connection, game_id: str, game: Game) -> None:
    """The row for the game's last seat, whose results are left for `update` to write."""
    name, bot = game.seats[-1].name, game.seats[-1].player.bot
    sql.execute(
        "INSERT INTO seats (game, seat, player, written_name, bot, total, hints, yahtzee_bonus) "
        "VALUES (?, ?, ?, ?, ?, 0, 0, 0)",
        (game_id, len(game.seats) - 1, ids_for(sql, [name])[name], name, bot),
    )


def update(sql: sqlite3.Connection, game_id: str, game: Game, at: str) -> None:
    """Bring the stored results into line with a game that has moved on. Its end stays its first."""
    record = Record(game_id, None, game.rules.id, results_of(game))
    progress = (at, status_of(game), game.round, *_player_summary(record.players))
    sql.execute(
        f"UPDATE games SET ({_PROGRESS}) = ({_blanks(_PROGRESS)}), ended = coalesce(ended, ?) "
        "WHERE id = ?",
        (*progress, at if game.finished else None, game_id),
    )
    sql.executemany(
        f"UPDATE seats SET ({_RESULT}) = ({_blanks(_RESULT)}) WHERE game = ? AND seat = ?",
        _result_rows(record),
    )


def _blanks(columns: str) -> str:
    return ", ".join("?" for _ in columns.split())


def _player_summary(players: Sequence[Result]) -> tuple[int, bool, bool]:
    ranked = sum(not player.left for player in players)
    return ranked, any(p.bot for p in players), any(p.hints for p in players)


def _result_rows(record: Record) -> list[tuple[object, ...]]:
    rules = record.rule_set
    return [
        (p.total, rank, p.hints, p.yahtzee_bonus, *_box_figures(p, rules), record.id, seat)
        for seat, (p, rank) in enumerate(zip(record.players, record.ranks, strict=True))
    ]


def _box_figures(result: Result, rules: RuleSet) -> tuple[object, object, object, object]:
    """Of a card with several columns, the upper subtotal is that of its best."""
    if result.points is None:
        return None, None, None, None
    uppers = [0] * len(rules.columns)
    for box, points in zip(rules.boxes, result.points, strict=True):
        if points and box.upper:
            uppers[box.column] += points
    return (
        json.dumps(result.points),
        max(uppers),
        sum(upper >= rules.upper_target for upper in uppers) if rules.upper_bonus else None,
        result.yahtzees or yahtzees_on_card(rules, result.points, result.yahtzee_bonus),
    )
