"""Games that are in the book already, and that an export has in another state."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from fivedice.rules.play.facts import Added, Mending
from fivedice.rules.text.messages import Joined, Message, date_message
from fivedice.rules.text.words import all_of
from fivedice.steps import Steps
from fivedice.store.database import Database, Transaction
from fivedice.store.encoding import decode_fact
from fivedice.store.games import DamagedGameError, Games, NoSuchGameError
from fivedice.store.history import moves_of, with_log
from fivedice.store.results import Record

# The file's game adds nothing, has more moves, is to replace the stored one, or went otherwise.
Comparison = Literal["known", "further", "better", "parted"]
_DIFFERENCES_NAMED = 4


def compare(sql: Transaction, given: Record, stored: Record) -> Comparison:
    if not (given.dice and stored.dice):
        return compare_results(given, stored)
    ours, theirs = _stored_facts(sql, stored), _facts(given)
    if not _agree(ours, theirs) and "link" in (given.origin, stored.origin):
        return _compare_with_retelling(given, with_log(sql, stored))
    if not _agree(ours, theirs) or _start(stored, ours) != _start(given, theirs):
        return "parted"
    return "further" if len(theirs) > len(ours) else "known"


def _compare_with_retelling(given: Record, stored: Record) -> Comparison:
    """A link tells a game anew, without its undos and corrections, so the moves differ."""
    cards = [[replace(p, name="") for p in game.players] for game in (given, stored)]
    if cards[0] == cards[1]:
        return "known" if given.origin == "link" else "better"
    older = min(given, stored, key=lambda game: game.last_change)
    is_mended = any(isinstance(decode_fact(fact), Mending) for fact in _facts(older))
    if older.origin == "link" and is_mended:
        return "parted"
    return "known" if older is given else "better"


def compare_results(given: Record, stored: Record) -> Comparison:
    """At least one of the two has no moves."""
    if given.dice or stored.dice:
        return "better" if given.dice else "known"
    ours, theirs = (
        [(day, sorted(total for _, total in totals)) for day, totals in game.versions]
        for game in (stored, given)
    )
    if len(ours) == len(theirs) == 1:  # One that is matched by its cards may lack its date.
        theirs = [(stored.day, totals) for _, totals in theirs]
    if len(theirs) != len(ours) and _agree(ours, theirs):
        return "better" if len(theirs) > len(ours) else "known"
    if ours[-1] != theirs[-1]:
        return "parted"
    cards = [sum(player.points is not None for player in game.players) for game in (stored, given)]
    return "better" if cards[1] > cards[0] else "known"


def _agree(ours: Sequence[object], theirs: Sequence[object]) -> bool:
    """Whether one only goes on from the other."""
    return all(our == their for our, their in zip(ours, theirs, strict=False))


def difference(stored: Record, given: Record) -> Message:
    return Message(
        "This game was changed both here and in the file. Here it is %(ours)s, with "
        "%(only_ours)s. The file has %(theirs)s, with %(only_theirs)s. Which one counts?",
        **_both(stored, given),
    )


def correction_in_words(stored: Record, given: Record) -> Message:
    return Message(
        "The record book has %(ours)s, with %(only_ours)s. "
        "This link corrects that to %(theirs)s, with %(only_theirs)s.",
        **_both(stored, given),
    )


def _both(stored: Record, given: Record) -> dict[str, str]:
    def only_in(game: Record, other: Record) -> str:
        entries = _entries(other)
        own = [words for place, words in _entries(game).items() if place not in entries]
        return all_of(own[:_DIFFERENCES_NAMED]) if own else Message("no other entry")

    return {
        "ours": in_brief(stored),
        "theirs": in_brief(given),
        "only_ours": only_in(stored, given),
        "only_theirs": only_in(given, stored),
    }


def _entries(game: Record) -> dict[object, str]:
    return {
        # Translators: one entry on a card, as in "Ann’s 12 in Fours".
        (seat, box.id, points): Message(
            "%(name)s’s %(points)s in %(box)s", name=player.name, points=points, box=box.name
        )
        for seat, player in enumerate(game.players)
        for box, points in zip(game.rule_set.boxes, player.points or (), strict=False)
        if points is not None
    }


def in_brief(game: Record) -> str:
    totals = ", ".join(f"{player.name} {player.total}" for player in game.players)
    return Joined([f"{totals} (", date_message(game.day), ")"], "") if game.day else totals


def add_later_moves(database: Database, records: Sequence[Record]) -> Steps[None]:
    """A game that has moved on meanwhile, or is damaged, is left as it is."""
    games = Games(database)
    for done, record in enumerate(records):
        yield done / len(records)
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
