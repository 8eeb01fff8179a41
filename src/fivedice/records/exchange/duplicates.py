"""Telling which games are already in the book."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from fivedice.store.results import Record, player_key

_Key = tuple[tuple[str, int], ...]


class Book:
    """Each game in it answers for one newcomer, so two equal games on a sheet both count."""

    def __init__(self, records: Iterable[Record]) -> None:
        """A game may be given twice under one id, with the names that it has had."""
        self.by_id: dict[str, Record] = {}
        self._by_day: dict[tuple[_Key, str | None], list[Record]] = defaultdict(list)
        self._by_cards: dict[object, list[Record]] = defaultdict(list)
        self._claimed: set[object] = set()
        for record in records:
            self.by_id.setdefault(record.id, record)
            if record.status == "finished":
                self._by_day[_totals(record), record.day].append(record)
                if cards := _cards(record):
                    self._by_cards[cards].append(record)

    def claim_ids(self, ids: Iterable[str]) -> None:
        self._claimed.update(ids)

    def claim(self, record: Record) -> Record | None:
        """The same players and totals, with the same day or the same cards, and neither unlike."""
        cards = _cards(record)
        same_day = self._by_day.get((_totals(record), record.day), ())
        same_cards = self._by_cards.get(cards, ()) if cards else ()
        matches = chain(
            (old for old in same_day if not cards or _cards(old) in (cards, None)),
            (old for old in same_cards if (old.day is None) != (record.day is None)),
        )
        for old in matches:
            if (mark := old.id or id(old)) not in self._claimed:
                self._claimed.add(mark)
                return old
        return None

    def claimed_ids(self) -> set[str]:
        return {game_id for game_id in self.by_id if game_id in self._claimed}

    def unclaimed(self) -> list[Record]:
        return [old for old in self.by_id.values() if old.id not in self._claimed]


def _totals(record: Record) -> _Key:
    return tuple(sorted((player_key(player.name), player.total) for player in record.players))


def _cards(record: Record) -> frozenset[object] | None:
    if any(player.points is None for player in record.players):
        return None
    return frozenset((player_key(p.name), p.total, p.points) for p in record.players)
