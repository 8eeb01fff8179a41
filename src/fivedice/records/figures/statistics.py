"""Players' figures over their finished games, under one rule set at a time."""

import json
import math
import sqlite3
from dataclasses import dataclass, field, replace

from fivedice.histogram import histogram
from fivedice.records.figures.progress import Progress, progress_of
from fivedice.rules import RuleSet, rule_set
from fivedice.rules.pad.rulesets import YAHTZEE
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key
from fivedice.store.history import Selection
from fivedice.store.players import NoSuchPlayerError, find_player

_SIGNIFICANT = 0.05

# A card counts if its player stayed to the end.
CARDS = "shown_games AS g JOIN seats AS s ON s.game = g.id AND s.rank IS NOT NULL"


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


def statistics(sql: sqlite3.Connection, selection: Selection) -> tuple[Statistics, Selection]:
    """Everyone's summary, or the profile of the selection's player; and the games behind it."""
    if selection.player and find_player(sql, selection.player) is None:
        raise NoSuchPlayerError(selection.player)
    played, selection = narrowed(sql, selection)
    players = summaries(sql, selection)
    if selection.player:
        players = [_profile(sql, selection, summary) for summary in players]
    return Statistics(rules_of(selection).id, played, players), selection


def narrowed(sql: sqlite3.Connection, selection: Selection) -> tuple[list[str], Selection]:
    """The rule sets played, and the finished games under one: the chosen, or else the first."""
    finished = replace(selection, statuses=("finished",))
    where, values = replace(finished, rules=None).where
    query = f"SELECT rules FROM shown_games AS g WHERE {where} GROUP BY 1 ORDER BY count(*) DESC, 1"
    played = [rules for (rules,) in sql.execute(query, values)]
    return played, replace(finished, rules=selection.rules or next(iter(played), YAHTZEE.id))


def rules_of(selection: Selection) -> RuleSet:
    return rule_set(selection.rules or YAHTZEE)


def _own_cards(selection: Selection) -> tuple[str, list[str]]:
    """Here a selection's player picks cards, and not whole games."""
    where, values = replace(selection, player=None).where
    if selection.player:
        return f"{where} AND s.player = ?", [*values, name_key(selection.player)]
    return where, values


def summaries(sql: sqlite3.Connection, selection: Selection) -> list[Summary]:
    """The best average first."""
    where, values = _own_cards(selection)
    rules = rules_of(selection)
    target = rules.upper_target if rules.upper_bonus else None  # NULL makes the rate NULL.
    # The + keeps SQLite from walking the index of players, which jumps all over the file.
    rows = sql.execute(
        "SELECT min(name), count(*), sum(ranked > 1), sum(ranked > 1 AND rank = 1), avg(total), "
        "max(total), avg(upper_subtotal >= ?), "
        "avg(yahtzees > 0 AND json_extract(boxes, ?) > 0), count(luck), avg(luck), "
        "avg(lost), avg(CASE WHEN ranked > 1 THEN total END), "
        "max(CASE WHEN ranked > 1 THEN total END), "
        "avg(CASE WHEN ranked = 1 THEN total END), "
        "max(CASE WHEN ranked = 1 THEN total END) "
        f"FROM {CARDS} WHERE {where} GROUP BY +player ORDER BY 5 DESC, 1",
        (target, f"$[{rules.boxes.index(rules.box(rules.yahtzee_box))}]", *values),
    )
    return [Summary(find_player(sql, name) or name, *rest) for name, *rest in rows.fetchall()]


def _profile(sql: sqlite3.Connection, selection: Selection, summary: Summary) -> Profile:
    where, values = _own_cards(selection)
    columns = "total, boxes, id, seat, unaided"
    query = f"SELECT {columns} FROM {CARDS} WHERE {where} ORDER BY day, started, id"
    rows = sql.execute(query, values).fetchall()
    totals, rules = [row[0] for row in rows], rules_of(selection)
    reviewed = [row[2:] for row in rows if row[4] is not None]
    return Profile(
        **vars(summary),
        boxes=_box_averages(rules, [row[1] for row in rows if row[1]]),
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


def _rivalries(sql: sqlite3.Connection, selection: Selection) -> list[Rivalry]:
    where, values = _own_cards(selection)
    rows = sql.execute(
        "SELECT min(o.name), sum(s.total > o.total), sum(s.total < o.total), "
        f"sum(s.total = o.total), avg(s.total - o.total) FROM {CARDS} "
        "JOIN seats AS o ON o.game = s.game AND o.seat != s.seat AND o.rank IS NOT NULL "
        f"WHERE {where} GROUP BY o.player ORDER BY count(*) DESC, 1",
        values,
    )
    return [
        Rivalry(
            find_player(sql, name) or name,
            wins,
            losses,
            ties,
            lead,
            (p := sign_test(wins, losses)),
            p < _SIGNIFICANT,
        )
        for name, wins, losses, ties, lead in rows.fetchall()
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
