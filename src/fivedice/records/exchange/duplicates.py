"""Telling which games are already in the book."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from fivedice.store.results import Record, Result, player_key

_Key = tuple[tuple[str, int], ...]


class Book:
    """Each game in it answers for one newcomer, so two equal games on a sheet both count."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.by_id: dict[str, Record] = {}
        self._by_day: dict[tuple[_Key, str | None], list[Record]] = defaultdict(list)
        self._by_cards: dict[object, list[Record]] = defaultdict(list)
        self._claimed: set[object] = set()
        self.add(records)

    def add(self, records: Iterable[Record]) -> None:
        """A game may be given again under its id, in the other forms that it has had."""
        for record in records:
            self.by_id.setdefault(record.id, record)
            if record.status == "finished":
                self._by_day[_totals(record), record.day].append(record)
                if cards := _cards(record):
                    self._by_cards[cards].append(record)

    def claim_ids(self, ids: Iterable[str]) -> None:
        self._claimed.update(ids)

    def claim(self, record: Record, by_totals: bool = True) -> Record | None:
        """The same players and totals, with the same day or the same cards, and neither unlike."""
        cards = _cards(record)
        same_day = self._by_day.get((_totals(record), record.day), ())
        same_cards = self._by_cards.get(cards, ()) if cards else ()

        def is_alike(old: Record) -> bool:
            if cards and (theirs := _cards(old)):
                return theirs == cards
            return by_totals and have_one_pad(old, record)

        matches = chain(
            filter(is_alike, same_day if cards or by_totals else ()),
            (old for old in same_cards if (old.day is None) != (record.day is None)),
        )
        for old in matches:
            # Two games with moves are the same only by their ids.
            if (mark := old.id or id(old)) not in self._claimed and not (old.dice and record.dice):
                self._claimed.add(mark)
                return old
        return None

    def claimed_ids(self) -> set[str]:
        return {game_id for game_id in self.by_id if game_id in self._claimed}

    def unclaimed(self) -> list[Record]:
        return [old for old in self.by_id.values() if old.id not in self._claimed]


def have_one_pad(one: Record, other: Record) -> bool:
    """Yahtzee and Kniffel do. A sheet that says neither is read as Yahtzee."""
    return one.rule_set.box_ids == other.rule_set.box_ids


def other_forms(game: Record, with_versions: bool) -> Iterator[Record]:
    """The game with the names that it was written with, and as it was before each correction."""
    if any(player.written_name for player in game.players):
        players = (replace(p, name=p.written_name or p.name) for p in game.players)
        yield replace(game, players=tuple(players))
    for day, totals in game.earlier if with_versions else ():
        yield replace(game, day=day, players=tuple(Result(*each) for each in totals))


def _totals(record: Record) -> _Key:
    return tuple(sorted((player_key(player.name), player.total) for player in record.players))


def _cards(record: Record) -> frozenset[object] | None:
    if any(player.points is None for player in record.players):
        return None
    return frozenset((player_key(p.name), p.total, p.points) for p in record.players)
