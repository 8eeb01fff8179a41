"""Whether a player is getting better, by the points that they lose without hints."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist, fmean, stdev

from fivedice.rules import RuleSet
from fivedice.rules.levels import LEVELS
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.text.messages import Message
from fivedice.store.database import Transaction
from fivedice.store.figures import OwnCard, losses_by_kind

FEWEST_GAMES = 5
_MOST_RECENT = 20
_FEWEST_FOR_A_TREND, _MOST_FOR_A_TREND = 8, 100
# Stricter than the usual 5 %, since the page is looked at again after every game.
_SIGNIFICANT = 0.01
_STILL_LIKE_THE_WEAKEST = 1.25


@dataclass(frozen=True)
class Progress:
    """`lost` is by game, oldest first. The rest is about the `recent` games, which are the last.

    `plays_like` has the level of bot that they match, or the two that they lie between.
    `trend` is "better", "worse", or None where the games show neither. `mistakes` has the points
    lost in a game to each kind, the costliest first.
    """

    lost: list[float]
    recent: int
    average: float
    plays_like: list[str]
    trend: str | None
    mistakes: dict[str, float]

    @property
    def level_in_words(self) -> Message | None:
        names = [LEVELS[level].name for level in self.plays_like]
        if len(names) == 2:
            return Message(
                "That is between the %(weaker)s and the %(stronger)s.",
                weaker=names[0],
                stronger=names[1],
            )
        return Message("That is like the %(bot)s.", bot=names[0]) if names else None


def points_lost_by_bots(rules: RuleSet) -> dict[str, int]:
    """In a game, the weakest first. They have been measured only under the official rules.

    What a player loses on average is exactly how far their average falls short of the best.
    """
    levels = (level for level in LEVELS.values() if rules == YAHTZEE and not level.foresight.to_win)
    return {level.id: LEVELS["perfect"].average - level.average for level in levels}


def progress_of(sql: Transaction, rules: RuleSet, cards: Sequence[OwnCard]) -> Progress:
    """The `cards` are those that have been reviewed, oldest first."""
    lost = [card.unaided or 0.0 for card in cards]
    recent = min(len(lost), max(FEWEST_GAMES, min(len(lost) // 3, _MOST_RECENT)))
    mistakes = Counter[str]()
    for card in cards[-recent:]:
        mistakes.update(losses_by_kind(sql, card))
    return Progress(
        lost=lost,
        recent=recent,
        average=fmean(lost[-recent:]),
        plays_like=levels_like(lost[-recent:], points_lost_by_bots(rules)),
        trend=trend_of(lost[-_MOST_FOR_A_TREND:]),
        mistakes={kind: points / recent for kind, points in mistakes.most_common() if points},
    )


def levels_like(lost: Sequence[float], levels: dict[str, int]) -> list[str]:
    """The nearest level at either end of the range in which the true average probably lies."""
    if len(lost) < FEWEST_GAMES or not levels:
        return []
    average, error = fmean(lost), stdev(lost) / math.sqrt(len(lost))
    if average > max(levels.values()) * _STILL_LIKE_THE_WEAKEST:
        return []
    ends = (average + error, average - error)
    nearest = (min(levels, key=lambda level: abs(levels[level] - end)) for end in ends)
    return [*dict.fromkeys(nearest)]


def trend_of(lost: Sequence[float]) -> str | None:
    """The Mann-Kendall test: are later games better than earlier ones more often than by chance?"""
    if (games := len(lost)) < _FEWEST_FOR_A_TREND:
        return None
    lead = sum((later < earlier) - (later > earlier) for earlier, later in combinations(lost, 2))
    spread = math.sqrt(games * (games - 1) * (2 * games + 5) / 18)
    if 2 * NormalDist().cdf(-(abs(lead) - 1) / spread) >= _SIGNIFICANT:
        return None
    return "better" if lead > 0 else "worse"
