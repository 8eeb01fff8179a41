"""Reading games so that a damaged one does not take the others with it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from fivedice.rules import Player
from fivedice.rules.play.replay import replay
from fivedice.store.encoding import decode_fact
from fivedice.store.history import Selection, count_games, game_ids, read_games, with_log
from fivedice.store.results import Record

# What unreadable pages, and text that is not what was stored, raise on their way to a record.
_DAMAGE = (sqlite3.DatabaseError, AttributeError, LookupError, TypeError, ValueError)


class UndamagedGames:
    """`damaged` collects the ids of the games that had to be left out."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self.damaged: list[str] = []

    def results(self, selection: Selection) -> list[Record]:
        try:
            return [_with_sound_cards(record) for record in read_games(self._sql, selection)]
        except _DAMAGE:
            pass  # Far slower, but one query for each game shows which of them are damaged.

        def read_one(game_id: str) -> Record | None:
            record = next(read_games(self._sql, replace(selection, game=game_id)), None)
            if record is None and count_games(self._sql, replace(selection, game=game_id)):
                raise ValueError("It has no players.")
            return record and _with_sound_cards(record)

        return list(self._each(selection.ids or self.ids(selection), read_one))

    def with_logs(self, records: Iterable[Record]) -> list[Record]:
        by_id = {record.id: record for record in records}
        return list(self._each(by_id, lambda one: _replayed(with_log(self._sql, by_id[one]))))

    def ids(self, selection: Selection) -> list[str]:
        try:
            return game_ids(self._sql, selection)
        except _DAMAGE:  # The list of games is itself damaged, but each seat names its game.
            query = "SELECT DISTINCT game FROM seats WHERE game = coalesce(?, game)"
            return [game_id for (game_id,) in self._sql.execute(query, (selection.game,))]

    def _each(self, ids: Iterable[str], read: Callable[[str], Record | None]) -> Iterator[Record]:
        for game_id in ids:
            try:
                if record := read(game_id):
                    yield record
            except _DAMAGE:
                self.damaged.append(game_id)


def _with_sound_cards(record: Record) -> Record:
    for player in record.players:
        if player.points is not None and len(player.points) != len(record.rule_set.boxes):
            raise ValueError("A card does not have the boxes of its rules.")
    return record


def _replayed(record: Record) -> Record:
    if record.log and record.dice:
        players = [Player(player.name, player.bot) for player in record.players]
        facts = [decode_fact(fact) for _, fact in record.log.moves]
        game = replay(players, record.dice, record.rules, record.log.coach, facts)
        totals = [seat.card.total for seat in game.seats]
        over = record.status != "playing"
        if game.finished != over or totals != [player.total for player in record.players]:
            raise ValueError("Its moves do not lead to its results.")
    return record
