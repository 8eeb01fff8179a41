"""Players' figures over their finished games, under one rule set at a time."""

import json
import math
from dataclasses import dataclass, field, replace

from fivedice.histogram import histogram
from fivedice.records.figures.progress import Progress, progress_of
from fivedice.rules import RuleSet, rule_set
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.text.messages import Message
from fivedice.store.database import Transaction
from fivedice.store.figures import figures_by_player, heads_to_head, own_cards, rule_sets_played
from fivedice.store.history import Selection
from fivedice.store.players import NoSuchPlayerError, find_player

_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Summary:
    """`wins` are out of `contests`, the games with an opponent. The rates are over the games whose
    boxes are known, and `luck` and `lost` are per game, over the `reviewed` ones. The `table_`
    figures are over the contests, and the `solo_` ones over the other games."""

    name: str
    games: int
    contests: int
    wins: int
    average: float
    best: int
    bonus_rate: float | None
    yahtzee_rate: float | None
    reviewed: int
    luck: float | None
    lost: float | None
    table_average: float | None
    table_best: int | None
    solo_average: float | None
    solo_best: int | None


@dataclass(frozen=True)
class Rivalry:
    """`lead` is in points a game. `p_value` is the sign test's, for the wins and losses."""

    name: str
    wins: int
    losses: int
    ties: int
    lead: float
    p_value: float
    more_than_chance: bool

    @property
    def verdict(self) -> str:
        if self.wins == self.losses:
            return Message("Level on wins.")
        if self.more_than_chance:
            return Message("That gap in wins is more than chance.")
        return Message("That gap in wins could be chance.")


@dataclass(frozen=True)
class Profile(Summary):
    """`totals` is oldest first. `histogram` counts them by the lowest total of their bin."""

    boxes: dict[str, float] = field(default_factory=dict)
    totals: list[int] = field(default_factory=list)
    histogram: dict[int, int] = field(default_factory=dict)
    rivals: list[Rivalry] = field(default_factory=list)
    progress: Progress | None = None


@dataclass(frozen=True)
class Statistics:
    """`rule_sets` are all that the selected games were played under, the most played first."""

    rules: str
    rule_sets: list[str]
    players: list[Summary]


def statistics(sql: Transaction, selection: Selection) -> tuple[Statistics, Selection]:
    """Everyone's summary, or the profile of the selection's player; and the games behind it."""
    if selection.player and find_player(sql, selection.player) is None:
        raise NoSuchPlayerError(selection.player)
    played, selection = narrowed(sql, selection)
    players = summaries(sql, selection)
    if selection.player:
        players = [_profile(sql, selection, summary) for summary in players]
    return Statistics(rules_of(selection).id, played, players), selection


def narrowed(sql: Transaction, selection: Selection) -> tuple[list[str], Selection]:
    """The rule sets played, and the finished games under one: the chosen, or else the first."""
    finished = replace(selection, statuses=("finished",))
    played = rule_sets_played(sql, finished)
    return played, replace(finished, rules=selection.rules or next(iter(played), YAHTZEE.id))


def rules_of(selection: Selection) -> RuleSet:
    return rule_set(selection.rules or YAHTZEE)


def summaries(sql: Transaction, selection: Selection) -> list[Summary]:
    """The best average first."""
    found = (Summary(**each) for each in figures_by_player(sql, selection, rules_of(selection)))
    return sorted(found, key=lambda summary: (-summary.average, summary.name))


def _profile(sql: Transaction, selection: Selection, summary: Summary) -> Profile:
    cards, rules = own_cards(sql, selection), rules_of(selection)
    totals = [card.total for card in cards]
    reviewed = [card for card in cards if card.unaided is not None]
    return Profile(
        **vars(summary),
        boxes=_box_averages(rules, [card.boxes for card in cards if card.boxes]),
        totals=totals,
        histogram=histogram((total, 1) for total in totals),
        rivals=_rivalries(sql, selection),
        progress=progress_of(sql, rules, reviewed) if reviewed else None,
    )


def _box_averages(rules: RuleSet, cards: list[str]) -> dict[str, float]:
    """The cards are JSON lists. Read as one, they need no object each."""
    points = json.loads(f"[{','.join(card[1:-1] for card in cards)}]")
    boxes = rules.boxes if cards else ()
    return {box.id: sum(points[n :: len(boxes)]) / len(cards) for n, box in enumerate(boxes)}


def _rivalries(sql: Transaction, selection: Selection) -> list[Rivalry]:
    """The rival of the most games first."""
    rivals = heads_to_head(sql, selection)
    rivals.sort(key=lambda rival: (-(rival.wins + rival.losses + rival.ties), rival.name))
    return [
        Rivalry(*rival, (p := sign_test(rival.wins, rival.losses)), p < _SIGNIFICANT)
        for rival in rivals
    ]


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits this many tosses at least so unevenly."""
    games = wins + losses
    log_all = math.lgamma(games + 1) - games * math.log(2)
    tail = sum(
        math.exp(log_all - math.lgamma(few + 1) - math.lgamma(games - few + 1))
        for few in range(min(wins, losses) + 1)
    )
    return min(1.0, 2 * tail)
