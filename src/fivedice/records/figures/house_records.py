"""The best and the worst that the house has seen."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter

from fivedice.records.figures.statistics import rules_of
from fivedice.rules.text.messages import Message
from fivedice.store.database import Transaction
from fivedice.store.figures import CardFigures, all_cards, day_of_game
from fivedice.store.history import Selection
from fivedice.store.players import name_of

_HOLDERS_SHOWN = 3

_Claim = tuple[CardFigures, float]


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


def house_records(sql: Transaction, selection: Selection) -> list[HouseRecord]:
    cards = all_cards(sql, selection)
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


def _top(cards: Iterable[CardFigures], figure: str, lowest: bool = False) -> list[_Claim]:
    value_of = itemgetter(CardFigures._fields.index(figure))
    known = [card for card in cards if value_of(card) is not None]
    best = (heapq.nsmallest if lowest else heapq.nlargest)(_HOLDERS_SHOWN, known, key=value_of)
    return [(card, value_of(card)) for card in best]


def _largest(claims: Iterable[_Claim]) -> list[_Claim]:
    return heapq.nlargest(_HOLDERS_SHOWN, claims, key=itemgetter(1))


def _holder(sql: Transaction, card: CardFigures, value: float) -> RecordHolder:
    return RecordHolder(
        name_of(sql, card.player), round(value, 1), card.game, day_of_game(sql, card.game)
    )


def _margins(contests: list[CardFigures]) -> Iterator[_Claim]:
    """Each outright winner's lead."""
    by_rank = attrgetter("rank")
    for _, cards in groupby(contests, attrgetter("game")):
        first, second = sorted(cards, key=by_rank)[:2]
        if second.rank > 1:
            yield first, first.total - second.total


def _streaks(contests: list[CardFigures]) -> Iterable[_Claim]:
    """Each player's longest run of two or more wins, by its last card."""
    running: dict[int, int] = {}
    longest: dict[int, _Claim] = {}
    for card in contests:
        player = card.player
        run = running[player] = running.get(player, 0) + 1 if card.rank == 1 else 0
        if run > (longest[player][1] if player in longest else 1):
            longest.pop(player, None)  # So that the runs stay in the order of their dates.
            longest[player] = card, run
    return longest.values()
