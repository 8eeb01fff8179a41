"""Holding a link's games against the record book, and adding each of them once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fivedice.records.exchange.duplicates import Book, other_forms
from fivedice.records.exchange.spellings import Spellings
from fivedice.records.game_links.reading import Parcel, read_code
from fivedice.rules import RuleError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import near_names
from fivedice.store.database import Database, Transaction
from fivedice.store.history import EVERY_STATUS, Selection, read_games, with_log
from fivedice.store.house_rules import Remembered, adopt_rules
from fivedice.store.imports import forget_deletions_undone, is_id_taken, replace_game
from fivedice.store.players import all_players, chosen_names, find_player
from fivedice.store.renaming import add_other_name
from fivedice.store.results import Record, player_key
from fivedice.store.rows import NewRows
from fivedice.store.same_dice import games_holding_challenges, hold_challenges
from fivedice.store.series import join_series

# "fuller" is for a game that the book has with the same results and less detail.
Standing = Literal["new", "known", "fuller", "corrected"]


@dataclass(frozen=True)
class Arrival:
    """`record` has the names that its players have here. `stored` is the book's own version."""

    record: Record
    standing: Standing
    stored: Record | None = None

    @property
    def id_here(self) -> str:
        """Once it has been added."""
        return self.stored.id if self.stored and self.standing == "known" else self.record.id


def arrivals_of(sql: Transaction, parcels: Sequence[Parcel]) -> list[Arrival]:
    given = {each.record.id: each.record for parcel in parcels for each in parcel.games}
    in_order = sorted(given.values(), key=lambda game: game.started or "")
    spellings = Spellings(sql, (player.name for game in in_order for player in game.players))
    same_day = Book(())
    for day in {game.day for game in in_order}:
        for game in read_games(sql, Selection(since=day, until=day)):
            same_day.add([game, *other_forms(game, with_versions=True)])
    same_day.claim_ids(given)
    arrivals = []
    for game in in_order:
        renamed = spellings.of(game, keep_spelling=True)
        stored = next(read_games(sql, Selection(game=game.id, statuses=EVERY_STATUS)), None)
        if stored:
            arrivals.append(_meet(renamed, with_log(sql, stored)))
        elif twin := same_day.claim(game) or same_day.claim(renamed):
            arrivals.append(_meet(renamed, same_day.by_id[twin.id], is_twin=True))
        else:
            arrivals.append(Arrival(renamed, "known" if is_id_taken(sql, game.id) else "new"))
    return arrivals


def _meet(given: Record, stored: Record, is_twin: bool = False) -> Arrival:
    if not is_twin and len(given.players) == len(stored.players):
        seats = zip(given.players, stored.players, strict=True)
        named = (replace(g, name=s.name, written_name=s.written_name) for g, s in seats)
        given = replace(given, players=tuple(named))
    return Arrival(given, _standing(given, stored, is_twin), stored)


def _standing(given: Record, stored: Record, is_twin: bool) -> Standing:
    if _totals(given) == _totals(stored) and _detail(given) > _detail(stored):
        return "fuller"
    is_final = stored.dice == "virtual" and stored.status != "playing"
    if is_twin or is_final or _detail(given) < _detail(stored) or given.players == stored.players:
        return "known"
    if given.log and stored.log:
        return "corrected" if given.last_change > stored.last_change else "known"
    was_once = any(_totals(given) == sorted(n for _, n in old.totals) for old in stored.earlier)
    return "known" if was_once else "corrected"


def _totals(game: Record) -> list[int]:
    return sorted(player.total for player in game.players)


def _detail(game: Record) -> tuple[bool, int]:
    return game.dice is not None, sum(player.points is not None for player in game.players)


def doubts_about(sql: Transaction, arrivals: Sequence[Arrival]) -> dict[str, list[str]]:
    """For each new name that is nearly that of someone here, who they might be."""
    games = [each.record for each in arrivals if each.standing == "new"]
    known, former = all_players(sql) if games else [], chosen_names(sql)
    doubts = {}
    for name in dict.fromkeys(p.name for game in games for p in game.players if not p.bot):
        if player_key(name) not in former and find_player(sql, name) is None:
            tables = [{player_key(p.name) for p in game.players} for game in games]
            met = set().union(*(table for table in tables if player_key(name) in table))
            doubts[name] = near_names(name, [each for each in known if player_key(each) not in met])
    return {name: near for name, near in doubts.items() if near}


def note_who_is_who(sql: Transaction, parcels: Sequence[Parcel], same: Mapping[str, str]) -> None:
    """`same` gives, for a name in the links, the player here who is meant."""
    doubts = doubts_about(sql, arrivals_of(sql, parcels)) if same else {}
    if len({*same.values()}) < len(same):
        raise RuleError("duplicate_name", Message("Two players cannot both be the same person."))
    for name, player in same.items():
        if player in doubts.get(name, ()):
            add_other_name(sql, player, name)


def add_games(sql: Transaction, parcels: Sequence[Parcel], arrivals: Sequence[Arrival]) -> None:
    """Leave a corrected game out of the `arrivals` to keep the book's version."""
    rows = NewRows()
    for arrival in arrivals:
        if arrival.standing == "new":
            rows.add(arrival.record)
        elif arrival.stored and arrival.standing != "known":
            stored, record = arrival.stored, arrival.record
            earlier = stored.versions if arrival.standing == "corrected" else stored.earlier
            origin = stored.origin if stored.origin == "played" else record.origin
            record = replace(record, origin=origin, earlier=() if record.dice else earlier)
            replace_game(sql, stored.id, record)
    rows.insert(sql)
    forget_deletions_undone(sql)
    for parcel in parcels:
        ids = [*parcel.neighbours, *(each.record.id for each in parcel.games)]
        if len(ids) > 1:
            join_series(sql, ids)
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
            add_games(sql, parcels, [each for each in arrivals if each.standing != "corrected"])
            hold_challenges(sql, game_id, ())
