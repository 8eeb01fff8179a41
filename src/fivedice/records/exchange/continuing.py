"""Games that are in the book already, and that a file has played further."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from fivedice.rules.play.facts import Added
from fivedice.store.database import Database, Transaction
from fivedice.store.encoding import decode_fact
from fivedice.store.games import DamagedGameError, Games, NoSuchGameError
from fivedice.store.history import moves_of
from fivedice.store.results import Record

Comparison = Literal["known", "further", "parted"]


def compare(sql: Transaction, given: Record, stored: Record) -> Comparison:
    """A file's game goes "further" if it has all of the stored moves, and more.

    It has "parted" if the two went differently. An earlier state of a game in play is "known".
    """
    ours, theirs = _stored_facts(sql, stored), _facts(given)
    if any(our != their for our, their in zip(ours, theirs, strict=False)):
        return "parted"
    if _start(stored, ours) != _start(given, theirs):
        return "parted"
    if len(theirs) > len(ours):
        return "further"
    same_totals = [p.total for p in stored.players] == [p.total for p in given.players]
    return "known" if same_totals or given.status == "playing" else "parted"


def add_later_moves(database: Database, records: Iterable[Record]) -> None:
    """A game that has moved on meanwhile, or is damaged, is left as it is."""
    games = Games(database)
    for record in records:
        with database.writing() as sql, suppress(DamagedGameError, NoSuchGameError):
            if record.log and _leads_to(_stored_facts(sql, record), _facts(record)):
                game = games.load(record.id).game
                for at, text in record.log.moves[game.version :]:
                    fact = played = decode_fact(text)
                    if isinstance(fact, Added):  # They may have been renamed since.
                        played = Added(record.players[len(game.seats)].name, fact.bot)
                    game = game.apply(played)
                    games.append(record.id, fact, game, None, at)


def _start(record: Record, facts: list[str]) -> object:
    """How the game was set up. Whoever was added later is among its moves."""
    added = sum(isinstance(decode_fact(fact), Added) for fact in facts)
    starters = record.players[: len(record.players) - added]
    return record.rules, record.dice, [player.bot for player in starters]


def _facts(record: Record) -> list[str]:
    return [fact for _, fact in record.log.moves] if record.log else []


def _stored_facts(sql: Transaction, record: Record) -> list[str]:
    return [fact for _, fact in moves_of(sql, record.id)]


def _leads_to(earlier: list[str], later: list[str]) -> bool:
    return len(earlier) < len(later) and later[: len(earlier)] == earlier
