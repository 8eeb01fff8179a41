"""Holding a link's games against the record book, and adding each of them once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fivedice.records.exchange.continuing import compare_results
from fivedice.records.exchange.corrections import find_corrections
from fivedice.records.exchange.duplicates import Book, other_forms
from fivedice.records.game_links.reading import Parcel, read_code
from fivedice.records.game_links.who_is_who import under_names_here
from fivedice.store.database import Database, Transaction
from fivedice.store.games import make_own
from fivedice.store.history import EVERY_STATUS, Selection, read_games, with_log
from fivedice.store.house_rules import Remembered, adopt_rules
from fivedice.store.imports import forget_deletions_undone, is_id_taken, replace_game
from fivedice.store.members import set_starter
from fivedice.store.results import Record, player_key
from fivedice.store.rows import NewRows
from fivedice.store.same_dice import games_holding_challenges, hold_challenges
from fivedice.store.series import came_by_link, join_series

# "fuller" is for a game that the book has with the same results and less detail, and "alike" for
# one that may be a correction of a sheet's game, or another game.
Standing = Literal["new", "known", "fuller", "corrected", "alike"]


@dataclass(frozen=True)
class Arrival:
    """`record` has the names that its players have here. `stored` is the book's own version."""

    record: Record
    standing: Standing
    stored: Record | None = None

    @property
    def as_here(self) -> Record:
        """Once it has been added."""
        return self.stored if self.stored and self.standing == "known" else self.record

    @property
    def needs_consent(self) -> bool:
        return self.standing in ("corrected", "alike")


def arrivals_of(
    sql: Transaction, parcels: Sequence[Parcel], same: Mapping[str, str] | None = None
) -> list[Arrival]:
    given = {each.record.id: each for parcel in parcels for each in parcel.games}
    same_day = Book(())
    for day in {each.record.day for each in given.values()}:
        for game in read_games(sql, Selection(since=day, until=day)):
            same_day.add([game, *other_forms(game, with_versions=True)])
    same_day.claim_ids(given)
    arrivals = []
    for sent, game in zip(
        given.values(), under_names_here(sql, [*given.values()], same), strict=True
    ):
        stored = next(read_games(sql, Selection(game=game.id, statuses=EVERY_STATUS)), None)
        if stored:
            arrivals.append(_meet(game, with_log(sql, stored)))
        elif twin := same_day.claim(sent.record) or same_day.claim(game):
            stored = same_day.by_id[twin.id]
            is_fuller = _is_fuller(game, stored)
            arrivals.append(Arrival(game, "fuller" if is_fuller else "known", stored))
        else:
            arrivals.append(Arrival(game, "known" if is_id_taken(sql, game.id) else "new"))
    new = [number for number, each in enumerate(arrivals) if each.standing == "new"]
    as_sheets = [replace(arrivals[number].record, dice=None) for number in new]
    for position, old in find_corrections(same_day, {}, as_sheets, is_whole=False).items():
        arrivals[new[position]] = Arrival(arrivals[new[position]].record, "alike", old)
    return arrivals


def _meet(given: Record, stored: Record) -> Arrival:
    """The two have one id, so whoever sits in a seat here is who is meant."""
    if len(given.players) == len(stored.players):
        seats = zip(given.players, stored.players, strict=True)
        named = (replace(g, name=s.name, written_name=s.written_name) for g, s in seats)
        given = replace(given, players=tuple(named))
    if _is_fuller(given, stored):
        return Arrival(given, "fuller", stored)
    if (stored.dice == "virtual" and stored.status != "playing") or (
        stored.dice and not given.dice
    ):
        is_correction = False
    elif given.dice and stored.dice:
        is_correction = given.players != stored.players and given.last_change > stored.last_change
    else:
        is_correction = compare_results(given, stored) != "known"
    return Arrival(given, "corrected" if is_correction else "known", stored)


def _is_fuller(given: Record, stored: Record) -> bool:
    def results(game: Record) -> object:
        totals = {player_key(player.name): player.total for player in game.players}
        return totals, game.rules, game.day if stored.day else None

    def detail(game: Record) -> tuple[bool, int]:
        return game.dice is not None, sum(player.points is not None for player in game.players)

    return results(given) == results(stored) and detail(given) > detail(stored)


def add_games(
    sql: Transaction,
    parcels: Sequence[Parcel],
    arrivals: Sequence[Arrival],
    member: int | None = None,
) -> None:
    """Leave a correction out of the `arrivals` to keep the book's version.

    A `member` runs the games that they add, so those must not be joined to anyone else's.
    """
    for arrival in arrivals:
        stored, record = arrival.stored, arrival.record
        if arrival.standing == "new":
            (rows := NewRows()).add(record)
            rows.insert(sql)
            set_starter(sql, record.id, member)
        elif stored:
            make_own(sql, stored.id)  # Taking its import back must not take what a link brought.
            if arrival.standing != "known":
                origin = stored.origin if stored.origin == "played" else record.origin
                replace_game(sql, stored.id, replace(record, origin=origin))
    forget_deletions_undone(sql)
    for parcel in parcels:
        ids = [*parcel.neighbours, *(each.record.id for each in parcel.games)]
        if len(ids) > 1:
            join_series(
                sql, [each for each in ids if not member or came_by_link(sql, each, member)]
            )
        named = [(each.record.rules, each.rules_name) for each in parcel.games if each.rules_name]
        adopt_rules(sql, [Remembered(rules, name, False) for rules, name in named if ":" in rules])


def add_answered_challenges(database: Database) -> None:
    """Once a game is over, those that it answers can no longer spoil it."""
    with database.reading() as sql:
        if not games_holding_challenges(sql):
            return
    with database.writing() as sql:
        for game_id, codes in games_holding_challenges(sql).items():
            parcels = [*map(read_code, codes)]
            arrivals = arrivals_of(sql, parcels)
            add_games(sql, parcels, [each for each in arrivals if not each.needs_consent])
            hold_challenges(sql, game_id, ())
