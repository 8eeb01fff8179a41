"""Bringing a file's games into the book: all of them, or none."""

import gc
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from fivedice.records.exchange.continuing import add_later_moves, compare
from fivedice.records.exchange.corrections import corrected, find_corrections
from fivedice.records.exchange.duplicates import Book
from fivedice.records.exchange.findings import Findings, SheetView
from fivedice.records.exchange.formats import read_file
from fivedice.records.exchange.settings import Answer, Problem, Settings
from fivedice.records.exchange.spellings import Spellings
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of
from fivedice.store.database import Database, Transaction
from fivedice.store.history import EVERY_STATUS, Selection, read_games
from fivedice.store.house_rules import adopt_names
from fivedice.store.imports import add_games, imports_by_game, staging
from fivedice.store.players import names_before_renaming
from fivedice.store.results import Record, describe, player_key

_MOST_PROBLEMS = 100
_FIRST_GAMES, _LAST_GAMES = 200, 10


@dataclass(frozen=True)
class ImportReport:
    """`id` is set if there are games to take back. `ready` says that no problem stands in the way.

    Of the file's games, `games` are new, `duplicates` are in the book, `continued` are there with
    fewer moves, `updated` are there with a mistake, `left_out` were not wanted, and `troubled` have
    problems. `problems` has the first hundred of `problem_count`. `preview` has the first of the
    new games, and `last_games` the last of the rest.
    """

    id: int | None
    ready: bool
    games: int
    duplicates: int
    continued: int
    updated: int
    left_out: int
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
    last_games: list[dict[str, Any]]
    sheets: list[SheetView]


@dataclass
class _Plan:
    """What a file would do to the book. `places` says where the file has each of the `new`.

    `known` has the ids of the stored games that the file has too.
    """

    new: list[Record] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    continued: list[Record] = field(default_factory=list)
    updated: list[Record] = field(default_factory=list)
    questions: list[Problem] = field(default_factory=list)
    known: set[str] = field(default_factory=set)
    duplicates: int = 0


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
    found = read_file(content, settings)
    for place in sorted({*settings.leave_out} - {*found.left_out}):
        message = Message("No game starts there, so none is left out.")
        found.problems.append(Problem("no_game", place, message))
    if dry_run or (found.problems and not settings.skip):
        return _report(None, found, _plan(database, found, settings), settings)
    if all(game.id for game in found.games):
        request_id = None  # Their own ids keep an export's games from doubling.
    # The same id with another file or other answers is no retry.
    request = request_id and sha256(ascii((request_id, settings)).encode() + content).hexdigest()
    with staging(database, name.encode(errors="replace").decode(), request) as staged:
        plan = _plan(database, found, settings, staged.first_tries)
        if plan.questions and not settings.skip:
            staged.first_tries = []
            return _report(None, found, plan, settings)
        add_games(database, staged.number, plan.new)
        staged.corrections = plan.updated
        staged.known = plan.known | {game.id for game in plan.updated}
    add_later_moves(database, plan.continued)
    adopt_names(database, found.rule_names)
    can_be_taken_back = any(game.status != "playing" for game in plan.new)
    return _report(staged.number if can_be_taken_back else None, found, plan, settings)


def _plan(
    database: Database, found: Findings, settings: Settings, first_tries: Sequence[int] = ()
) -> _Plan:
    """As if the imports in `first_tries` had never been."""
    plan = _Plan()
    with database.snapshot() as sql:
        imports, spellings = imports_by_game(sql), Spellings(sql, found.games)
        book = _book(sql, without={game for game in imports if imports[game] in first_tries})
        for given in (game for game in found.games if game.id in book.by_id):
            comparison = compare(sql, given, book.by_id[given.id])
            plan.continued += [spellings.of(given)] * (comparison == "further")
            if comparison == "parted":
                found.note(
                    Message(
                        "Game %(id)s, of %(players)s, went differently here. "
                        "Delete it to take the file's.",
                        id=given.id,
                        players=all_of(player.name for player in given.players),
                    )
                )
    book.claim_ids(game.id for game in found.games if game.id)
    # Ids in a run keep the writes close together.
    stem, ids = secrets.token_hex(4), {*book.by_id}
    for game, place in zip(found.games, found.places, strict=True):
        renamed = spellings.of(game)
        known = None if game.id in ids else book.claim(game) or book.claim(renamed)
        if game.id in ids or (known and not settings.duplicates):
            if known and known.players[0].points is None and game.players[0].points:
                found.note(
                    Message(
                        "This file has the boxes of games that are here with only their totals. "
                        "To get the boxes, take that import back first."
                    )
                )
            else:
                plan.known.add(known.id if known else game.id)
            continue
        for old, new in zip(game.players, renamed.players, strict=True):
            if player_key(old.name) != player_key(new.name):
                found.note(
                    Message(
                        "%(old)s is read as %(new)s, as that player is now called.",
                        old=old.name,
                        new=new.name,
                    )
                )
        ids |= {game.id} - {""}
        plan.new.append(replace(renamed, id=game.id or f"{stem}{len(plan.new):06}"))
        plan.places.append(place)
    plan.duplicates = len(found.games) - len(plan.new) - len(plan.continued)
    if settings.changed != "add" and not settings.duplicates and not any(g.id for g in found.games):
        is_whole = not (found.left_out or found.troubled)
        _offer_updates(plan, find_corrections(book, imports, plan.new, is_whole), settings)
    return plan


def _offer_updates(plan: _Plan, corrections: dict[int, Record], settings: Settings) -> None:
    for position, old in corrections.items():
        new = plan.new[position]
        if settings.changed == "update":
            plan.updated.append(corrected(old, new))
        else:
            message = Message(
                "The record book has %(old)s, and this file has %(new)s. Is it a correction?",
                old=_in_brief(old),
                new=_in_brief(new),
            )
            answers = Answer.each("changed", "", "update", "add")
            plan.questions.append(
                Problem(
                    "changed",
                    Message("The game at %(place)s", place=plan.places[position]),
                    message,
                    answers=answers,
                )
            )
    plan.new = [game for n, game in enumerate(plan.new) if n not in corrections]
    plan.places = [place for n, place in enumerate(plan.places) if n not in corrections]


def _in_brief(game: Record) -> str:
    totals = ", ".join(f"{player.name} {player.total}" for player in game.players)
    return f"{totals} ({game.day})" if game.day else totals


def _book(sql: Transaction, without: set[str]) -> Book:
    games = [g for g in read_games(sql, Selection(statuses=EVERY_STATUS)) if g.id not in without]
    first = names_before_renaming(sql)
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


def _report(number: int | None, found: Findings, plan: _Plan, settings: Settings) -> ImportReport:
    games, problems = plan.new, found.problems + plan.questions
    days = [game.day for game in games if game.day]
    players = Counter(player.name for game in games for player in game.players)
    positions = range(len(games))

    def described(some: range) -> list[dict[str, Any]]:
        return [describe(games[n]) | {"id": None, "place": plan.places[n]} for n in some]

    return ImportReport(
        id=number,
        ready=settings.skip or not problems,
        games=len(games),
        duplicates=plan.duplicates,
        continued=len(plan.continued),
        updated=len(plan.updated),
        left_out=len(found.left_out),
        troubled=found.troubled + len(plan.questions),
        players=dict(players.most_common()),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        rules=sorted({game.rules for game in games}),
        layouts=found.layouts,
        notes=found.notes,
        problem_count=len(problems),
        problems=problems[:_MOST_PROBLEMS],
        preview=described(positions[:_FIRST_GAMES]),
        last_games=described(positions[_FIRST_GAMES:][-_LAST_GAMES:]),
        sheets=found.sheets,
    )
