"""How cards are likely to end, if all play for the average."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fivedice.coach.reviews import cards_before, cards_by_round
from fivedice.rules import Card, Game
from fivedice.rules.text.messages import Message
from fivedice.solver import Odds

ASSUMPTION = Message("This assumes that everyone plays well from here on.")


@dataclass(frozen=True)
class Outlook:
    """`chances` is by final total, from 0 up. `at_least` is None without a target."""

    expected: float
    stdev: float
    median: int
    win: float
    at_least: float | None
    chances: list[float]

    def in_bins(self, most: int) -> tuple[int, list[tuple[int, float]]]:
        """A round width, and each bin's lowest total and chance, without the faintest tails."""
        sums = np.cumsum(self.chances)
        low, high = np.searchsorted(sums, (0.0005, 0.998)).tolist()
        width = next(w for w in (1, 2, 5, 10, 20, 25, 50, 100) if (high - low) / w < most)
        starts = range(low - low % width, high + 1, width)
        return width, [(start, sum(self.chances[start : start + width])) for start in starts]


def outlooks(odds: Odds, cards: Sequence[Card], target: int | None = None) -> list[Outlook]:
    def outlook(card: Card, win: float) -> Outlook:
        chances, expected = odds.distribution(card), odds.solver.expected(card)
        stdev = float(chances @ (np.arange(len(chances)) - expected) ** 2) ** 0.5
        median = int(np.searchsorted(chances.cumsum(), 0.5))
        at_least = None if target is None else float(chances[max(target, 0) :].sum())
        return Outlook(expected, stdev, median, win, at_least, chances.tolist())

    return [*map(outlook, cards, odds.win_chances(cards))]


def table_chances(odds: Odds, game: Game) -> list[float | None]:
    """By seat, and None for those who have left."""
    chances = odds.win_chances([game.seats[seat].card for seat in game.playing])
    by_seat = dict(zip(game.playing, chances, strict=True))
    return [by_seat.get(seat) for seat in range(len(game.seats))]


def is_decided(game: Game) -> bool:
    """Whether no dice and no choices can change who wins."""
    leader, *others = sorted((game.seats[n].card for n in game.playing), key=lambda c: -c.total)
    return bool(game.winners) or all(card.most_possible < leader.total for card in others)


def chances_by_turn(odds: Odds, game: Game) -> list[tuple[float, dict[int, float]]]:
    """At the start and after each turn: the rounds played, and the chances of those who stayed."""
    cards, share = cards_by_round(game), 1 / len(game.playing)
    moments = [(0.0, cards_before(game, cards, 0, 0))] + [
        (done + share * turns, cards_before(game, cards, done, seat + 1))
        for done in range(len(game.rules.boxes))
        for turns, seat in enumerate(game.playing, 1)
        if done < len(game.seats[seat].entries)
    ]
    return [
        (at, dict(zip(table, odds.win_chances([*table.values()]), strict=True)))
        for at, table in moments
    ]
