"""The best and the worst that the house has seen."""

import heapq
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from fivedice.records.figures.statistics import CARDS, rules_of
from fivedice.rules.text.messages import Message
from fivedice.store.history import Selection
from fivedice.store.players import find_player

_HOLDERS_SHOWN = 3


class _Card(NamedTuple):
    """Names and dates are looked up only for the few cards that hold a record."""

    game: str
    player: str
    total: int
    rank: int
    ranked: int
    upper_subtotal: int | None
    yahtzees: int | None
    luck: float | None
    lost: float | None


_Claim = tuple[_Card, float]


@dataclass(frozen=True)
class RecordHolder:
    name: str
    value: float
    game: str
    date: str | None


@dataclass(frozen=True)
class HouseRecord:
    """The first three. Of equal marks, the earliest is first. In JSON they are `feats`."""

    id: str
    title: str
    feats: list[RecordHolder]


def house_records(sql: sqlite3.Connection, selection: Selection) -> list[HouseRecord]:
    where, values = selection.where
    columns = ", ".join(_Card._fields)
    query = f"SELECT {columns} FROM {CARDS} WHERE {where} ORDER BY day, started, id"
    cards = [*map(_Card._make, sql.execute(query, values))]
    contests = [card for card in cards if card.ranked > 1]
    losers = (card for card in contests if card.rank > 1)
    with_yahtzees = (card for card in cards if card.yahtzees)
    lucky = (card for card in cards if card.luck and card.luck > 0)
    most_yahtzees = Message("Most %(yahtzee)ss in a game", yahtzee=rules_of(selection).game)
    records = [
        ("highest", Message("Highest score"), _top(cards, "total")),
        ("margin", Message("Biggest win"), _largest(_margins(contests))),
        ("streak", Message("Most wins in a row"), _largest(_streaks(contests))),
        ("yahtzees", most_yahtzees, _top(with_yahtzees, "yahtzees")),
        ("upper", Message("Best upper section"), _top(cards, "upper_subtotal")),
        ("losing", Message("Highest score that lost"), _top(losers, "total")),
        ("lowest", Message("Lowest score"), _top(cards, "total", lowest=True)),
        ("luck", Message("Luckiest game"), _top(lucky, "luck")),
        ("lost", Message("Fewest points lost"), _top(cards, "lost", lowest=True)),
    ]
    return [
        HouseRecord(key, title, [_holder(sql, *claim) for claim in claims])
        for key, title, claims in records
        if claims
    ]


def _top(cards: Iterable[_Card], figure: str, lowest: bool = False) -> list[_Claim]:
    value_of = itemgetter(_Card._fields.index(figure))
    known = [card for card in cards if value_of(card) is not None]
    best = (heapq.nsmallest if lowest else heapq.nlargest)(_HOLDERS_SHOWN, known, key=value_of)
    return [(card, value_of(card)) for card in best]


def _largest(claims: Iterable[_Claim]) -> list[_Claim]:
    return heapq.nlargest(_HOLDERS_SHOWN, claims, key=itemgetter(1))


def _holder(sql: sqlite3.Connection, card: _Card, value: float) -> RecordHolder:
    # The + keeps SQLite from going through all of that player's cards.
    query = "SELECT name, day FROM games JOIN seats ON game = id WHERE id = ? AND +player = ?"
    name, day = sql.execute(query, (card.game, card.player)).fetchone()
    return RecordHolder(find_player(sql, name) or name, round(value, 1), card.game, day)


def _margins(contests: list[_Card]) -> Iterator[_Claim]:
    """Each outright winner's lead."""
    by_rank = attrgetter("rank")
    for _, cards in groupby(contests, attrgetter("game")):
        first, second = sorted(cards, key=by_rank)[:2]
        if second.rank > 1:
            yield first, first.total - second.total


def _streaks(contests: list[_Card]) -> Iterable[_Claim]:
    """Each player's longest run of two or more wins, by its last card."""
    running: dict[str, int] = {}
    longest: dict[str, _Claim] = {}
    for card in contests:
        player = card.player
        run = running[player] = running.get(player, 0) + 1 if card.rank == 1 else 0
        if run > (longest[player][1] if player in longest else 1):
            longest.pop(player, None)  # So that the runs stay in the order of their dates.
            longest[player] = card, run
    return longest.values()
