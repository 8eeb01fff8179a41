"""Working out what a file would do to the record book, without changing it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fivedice.records.exchange.continuing import compare, difference, in_brief
from fivedice.records.exchange.corrections import corrected, find_corrections
from fivedice.records.exchange.duplicates import Book, other_forms
from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.known_games import is_telling, match_by_totals, match_corrected
from fivedice.records.exchange.renamings import Renaming, renamings_in
from fivedice.records.exchange.settings import ODD_CHOICES, Answer, Problem, Settings
from fivedice.records.exchange.spellings import Spellings
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps, batches, part
from fivedice.store.database import Database, Transaction
from fivedice.store.history import EVERY_STATUS, Selection, game_ids, read_games
from fivedice.store.imports import deleted_games, imports_by_game
from fivedice.store.results import Record, player_key

_GAMES_AT_ONCE = 500


@dataclass
class Plan:
    """`places` says where the file has each of the `new` games.

    `known` has the ids of the stored games that the file has too. `updated` are a sheet's
    corrections, and `replacing` has an export's games by the id of the one that each replaces.
    """

    spellings: Spellings
    renamings: list[Renaming]
    new: list[Record] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    continued: list[Record] = field(default_factory=list)
    updated: list[Record] = field(default_factory=list)
    replacing: dict[str, Record] = field(default_factory=dict)
    questions: list[Problem] = field(default_factory=list)
    known: set[str] = field(default_factory=set)
    duplicates: int = 0
    deleted_here: int = 0


def plan_for(
    database: Database, found: Findings, settings: Settings, first_tries: Sequence[int] = ()
) -> Steps[Plan]:
    """As if the imports in `first_tries` had never been."""
    is_export = any(game.id for game in found.games)
    with database.snapshot() as sql:
        imports, deleted = imports_by_game(sql), deleted_games(sql)
    without = {game for game in imports if imports[game] in first_tries}
    book = yield from part(_read_book(database, without, is_export), 0, 0.5)
    with database.snapshot() as sql:
        plan = Plan(_spellings(sql, found, book), renamings_in(sql, found, book.by_id))
    book.claim_ids(game.id for game in found.games if game.id)
    games, stored = yield from part(_stored_ones(plan, found, book, settings), 0.5, 0.7)
    rest = {
        n: game for n, game in enumerate(games) if n not in stored and game.status == "finished"
    }
    matches = {} if settings.duplicates else match_corrected(rest, book)
    book.claim_ids(match.stored.id for match in matches.values())
    if not settings.duplicates:
        rest = {n: game for n, game in rest.items() if n not in matches}
        matches |= match_by_totals(rest, book, imports, len(games))
    answer = settings.odd.get("known")
    stored |= {n: old for n, (old, is_sure) in matches.items() if is_sure or answer == "drop"}
    book.claim_ids(match.stored.id for match in matches.values())
    # Ids in a run keep the writes close together.
    stem, seen = secrets.token_hex(4), set[str]()
    for some, done in batches([*enumerate(games)], _GAMES_AT_ONCE):
        with database.snapshot() as sql:
            for n, game in some:
                if game.id in seen:
                    plan.duplicates += 1
                elif n in stored:
                    _meet(sql, plan, game, stored[n], found, settings)
                elif game.id in deleted and settings.without_deleted:
                    found.left_out += {game.id}.difference(found.left_out)
                elif n in matches and not answer:
                    plan.questions.append(_is_it_known(game, found.places[n]))
                else:
                    _note_new_names(found, found.games[n], game)
                    plan.deleted_here += game.id in deleted
                    plan.new.append(
                        game if game.id else replace(game, id=f"{stem}{len(plan.new):06}")
                    )
                    plan.places.append(found.places[n])
                seen |= {game.id} - {""}
        yield 0.7 + 0.3 * done
    if settings.changed != "add" and not settings.duplicates:
        is_whole = not (is_export or found.left_out or found.troubled)
        _offer_updates(plan, find_corrections(book, imports, plan.new, is_whole), settings)
    return plan


def _read_book(database: Database, without: set[str], with_versions: bool) -> Steps[Book]:
    everything, book = Selection(statuses=EVERY_STATUS), Book(())
    with database.snapshot() as sql:
        ids = [game_id for game_id in game_ids(sql, everything) if game_id not in without]
    for some, done in batches(ids, _GAMES_AT_ONCE):
        with database.snapshot() as sql:
            for game in read_games(sql, replace(everything, ids=some)):
                book.add([game, *other_forms(game, with_versions)])
        yield done
    return book


def _spellings(sql: Transaction, found: Findings, book: Book) -> Spellings:
    names = [player.name for game in found.games for player in game.players]
    names += (answer.player for answer in found.extras.answers)
    # Whoever has a name that the file knows as a former one has taken it since.
    taken_since = (name for renamed in found.extras.renamed for name in renamed.former)
    renamed_there = {player_key(renamed.name) for renamed in found.extras.renamed}
    proven = (
        (theirs.name, ours.name)
        for game in found.games
        if (stored := book.by_id.get(game.id))
        for ours, theirs in zip(stored.players, game.players, strict=False)
        if player_key(ours.written_name or "") == player_key(theirs.name)
        and player_key(theirs.name) not in renamed_there
    )
    return Spellings(sql, names, taken_since, proven)


def _stored_ones(
    plan: Plan, found: Findings, book: Book, settings: Settings
) -> Steps[tuple[list[Record], dict[int, Record]]]:
    """The file's games as they are spelt here, and by position those that the book surely has."""
    games, stored = [], {}
    for some, done in batches([*enumerate(found.games)], _GAMES_AT_ONCE):
        for n, given in some:
            games.append(game := plan.spellings.of(given, keep_spelling=bool(given.id)))
            if twin := book.by_id.get(game.id) or _twin(book, given, game, settings):
                stored[n] = twin
        yield done
    return games, stored


def _twin(book: Book, given: Record, renamed: Record, settings: Settings) -> Record | None:
    """The stored game that is this one, although it has another id."""
    if given.status != "finished":
        return None
    forms = (given, renamed, *other_forms(given, with_versions=True))
    claims = (book.claim(form, is_telling(form) or bool(given.earlier)) for form in forms)
    twin = next(filter(None, claims), None)
    return book.by_id[twin.id] if twin and not settings.duplicates else None


def _is_it_known(game: Record, place: str) -> Problem:
    message = Message("The record book has %(game)s. Is this the same game?", game=in_brief(game))
    answers = Answer.each("odd", "known", *ODD_CHOICES["known"])
    return Problem("known", Message("The game at %(place)s", place=place), message, answers=answers)


def _meet(
    sql: Transaction, plan: Plan, game: Record, stored: Record, found: Findings, settings: Settings
) -> None:
    comparison = compare(sql, game, stored) if game.id else "known"
    if comparison == "parted" and stored.id in settings.conflicts:
        comparison = "better" if settings.conflicts[stored.id] == "file" else "known"
    if comparison == "parted":
        answers = Answer.each("conflict", stored.id, "here", "file")
        question = Problem("conflict", in_brief(stored), difference(stored, game), answers=answers)
        plan.questions.append(question)
        return
    if comparison == "further":
        plan.continued.append(game)
    elif comparison == "better":
        plan.replacing[stored.id] = game
    else:
        plan.duplicates += 1
    if not game.id and stored.players[0].points is None and game.players[0].points:
        found.note(
            Message(
                "This file has the boxes of games that are here with only their totals. "
                "To get the boxes, take that import back first."
            )
        )
    else:
        plan.known.add(stored.id)


def _note_new_names(found: Findings, given: Record, renamed: Record) -> None:
    for old, new in zip(given.players, renamed.players, strict=True):
        if player_key(old.name) != player_key(new.name):
            found.note(
                Message(
                    "%(old)s is read as %(new)s, as that player is now called.",
                    old=old.name,
                    new=new.name,
                )
            )


def _offer_updates(plan: Plan, corrections: dict[int, Record], settings: Settings) -> None:
    for position, old in corrections.items():
        new = plan.new[position]
        if settings.changed == "update":
            plan.updated.append(corrected(old, new))
        else:
            message = Message(
                "The record book has %(old)s, and this file has %(new)s. Is it a correction?",
                old=in_brief(old),
                new=in_brief(new),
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
