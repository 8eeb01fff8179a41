"""Bringing a file's games into the book: all of them, or none."""

import gc
import gzip
import io
import secrets
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from fivedice.records.archive import read_archive
from fivedice.records.continuing import add_later_moves, compare
from fivedice.records.duplicates import Book
from fivedice.records.reading import Reading
from fivedice.records.settings import (
    LARGEST_FILE,
    LARGEST_UNPACKED,
    FileTooLargeError,
    Problem,
    Settings,
)
from fivedice.records.sheets.files import decode, is_zip
from fivedice.records.sheets.reader import read_sheets
from fivedice.rules import FivediceError
from fivedice.rules.words import all_of
from fivedice.store.database import Database
from fivedice.store.history import EVERY_STATUS, Selection, read_games
from fivedice.store.imports import add_games, staging
from fivedice.store.players import find_player, former_names, original_names
from fivedice.store.results import Record, describe, player_key

_GZIP_START = b"\x1f\x8b"
_MOST_PROBLEMS = 100
_GAMES_PREVIEWED = 200


@dataclass(frozen=True)
class ImportReport:
    """`id` is set if there are games to take back. `ready` says that no problem stands in the way.

    Of the file's games, `games` are new, `duplicates` are in the book, `continued` are there with
    fewer moves, and `troubled` have problems.
    `problems` has the first hundred of `problem_count`.
    """

    id: int | None
    ready: bool
    games: int
    duplicates: int
    continued: int
    troubled: int
    players: dict[str, int]
    first_date: str | None
    last_date: str | None
    rules: list[str]
    layouts: list[str]
    notes: list[str]
    problem_count: int
    problems: list[Problem]
    preview: list[dict[str, Any]]


def read_file(content: bytes, settings: Settings) -> Reading:
    """The format is told from the content, since names and extensions are often wrong."""
    if len(content) > LARGEST_FILE:
        raise FileTooLargeError
    if content.startswith(_GZIP_START):
        return read_archive(decode(_gunzipped(content)))
    if not is_zip(content) and (text := decode(content)).lstrip().startswith("{"):
        return read_archive(text)
    return read_sheets(content, settings)


def _gunzipped(content: bytes) -> bytes:
    """The phone app compresses a large backup."""
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise FivediceError("bad_file", "That compressed file is damaged or cut off.") from None
    if len(unpacked) > LARGEST_UNPACKED:
        raise FileTooLargeError(f"unpacks to over {LARGEST_UNPACKED >> 20} MB")
    return unpacked


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A large sheet is millions of objects and no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_garbage_collection()
def import_file(
    database: Database,
    name: str,
    content: bytes,
    settings: Settings,
    dry_run: bool = False,
    request_id: str | None = None,
) -> ImportReport:
    reading = read_file(content, settings)
    ready = settings.skip or not reading.problems
    if dry_run or not ready:
        return _report(None, ready, reading, _new_games(database, reading, settings))
    if all(game.id for game in reading.games):
        request_id = None  # Their own ids keep an export's games from doubling.
    # The same id with another file or other answers is no retry.
    request = request_id and sha256(ascii((request_id, settings)).encode() + content).hexdigest()
    with staging(database, name.encode(errors="replace").decode(), request) as number:
        games = _new_games(database, reading, settings)
        add_games(database, number, games)
    add_later_moves(database, reading.continued)
    can_be_taken_back = any(game.status != "playing" for game in games)
    return _report(number if can_be_taken_back else None, ready, reading, games)


def _new_games(database: Database, reading: Reading, settings: Settings) -> list[Record]:
    with database.snapshot() as sql:
        book, names = _book(sql), _names_in_use(sql, reading)
        for given in (game for game in reading.games if game.id in book.by_id):
            comparison = compare(sql, given, book.by_id[given.id])
            if comparison == "further":
                reading.continued.append(given)
            elif comparison == "parted":
                who = all_of(player.name for player in given.players)
                reading.note(
                    f"Game {given.id}, of {who} on {given.day or 'an unknown day'}, went "
                    "differently here. Delete it to take the file's."
                )
    book.claim_ids(record.id for record in reading.games if record.id)
    # Ids in a run keep the writes close together.
    stem = secrets.token_hex(4)
    games: dict[str, Record] = {}
    for record in reading.games:
        renamed = _renamed(record, names)
        if record.id in book.by_id or record.id in games:
            continue
        known = book.claim(record) or book.claim(renamed)
        if known and not settings.duplicates:
            if known.players[0].points is None and record.players[0].points:
                reading.note(
                    "This file has the boxes of games that are here with only their totals. "
                    "To get the boxes, take that import back first."
                )
            continue
        for old, new in zip(record.players, renamed.players, strict=True):
            if player_key(old.name) != player_key(new.name):
                reading.note(f"{old.name} is read as {new.name}, as that player is now called.")
        game_id = record.id or f"{stem}{len(games):06}"
        games[game_id] = replace(renamed, id=game_id)
    if alike := book.resembling(games.values()):
        more = f" and {len(alike) - 1} more" if alike[1:] else ""
        reading.note(
            f"For the game of {alike[0].day}{more}, the book has one with the same day and players "
            "but other scores. Both will count, unless you take the earlier import back."
        )
    return [*games.values()]


def _book(sql: sqlite3.Connection) -> Book:
    games = list(read_games(sql, Selection(statuses=EVERY_STATUS)))
    first = original_names(sql)
    as_stored = (
        replace(
            g,
            players=tuple(
                replace(p, name=first.get((g.id, n), p.name)) for n, p in enumerate(g.players)
            ),
        )
        for g in games
        if any((g.id, seat) in first for seat in range(len(g.players)))
    )
    return Book([*games, *as_stored])


def _names_in_use(sql: sqlite3.Connection, reading: Reading) -> dict[str, str]:
    """One name for each of the file's players: the book's, their new one, or the file's."""
    former, names = former_names(sql), dict[str, str]()
    for name in sorted({player.name for game in reading.games for player in game.players}):
        if (key := player_key(name)) not in names:
            names[key] = find_player(sql, name) or find_player(sql, former.get(key, "")) or name
    return names


def _renamed(record: Record, names: dict[str, str]) -> Record:
    if all(names[player_key(player.name)] == player.name for player in record.players):
        return record
    players = [replace(p, name=names[player_key(p.name)]) for p in record.players]
    distinct = len({player_key(player.name) for player in players}) == len(players)
    return replace(record, players=tuple(players)) if distinct else record


def _report(number: int | None, ready: bool, reading: Reading, games: list[Record]) -> ImportReport:
    days = [game.day for game in games if game.day]
    players = Counter(player.name for game in games for player in game.players)
    return ImportReport(
        id=number,
        ready=ready,
        games=len(games),
        duplicates=len(reading.games) - len(games) - len(reading.continued),
        continued=len(reading.continued),
        troubled=reading.troubled,
        players=dict(players.most_common()),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        rules=sorted({game.rules for game in games}),
        layouts=reading.layouts,
        notes=reading.notes,
        problem_count=len(reading.problems),
        problems=reading.problems[:_MOST_PROBLEMS],
        preview=[describe(game) | {"id": None} for game in games[:_GAMES_PREVIEWED]],
    )
