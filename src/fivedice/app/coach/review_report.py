"""A review as plain data, which the command line and HTTP both give as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic.dataclasses import dataclass

from fivedice.app.wording import Text
from fivedice.rules.pad.dice import Dice

if TYPE_CHECKING:
    from fivedice.coach.reviews import Decision, PlayerReview, TurnReview


@dataclass(frozen=True)
class DecisionReport:
    dice: Dice
    rolls_left: int
    luck: float | None
    played: str
    best: str
    cost: float
    grade: str
    reason: Text
    hinted: bool
    gamble: Text | None


@dataclass(frozen=True)
class TurnReport:
    box: str
    points: int
    yahtzee_bonus: int
    total: int
    expected: float
    decisions: list[DecisionReport]


@dataclass(frozen=True)
class PlayerReport:
    name: str
    total: int
    par: float
    luck: float | None
    lost: float | None
    unplayed: float
    missing: Text | None
    takeaway: Text | None
    turns: list[TurnReport]


@dataclass(frozen=True)
class ReviewReport:
    players: list[PlayerReport]


def review_report(players: list[PlayerReview]) -> ReviewReport:
    from fivedice.coach.takeaways import takeaways  # It brings NumPy with it.

    verdicts = (each and each.words for each in takeaways(players))
    return ReviewReport([*map(_player, players, verdicts)])


def _player(p: PlayerReview, takeaway: str | None) -> PlayerReport:
    turns = [_turn(turn) for turn in p.turns]
    figures = (p.total, p.par, p.luck, p.lost, p.unplayed)
    return PlayerReport(p.name, *figures, p.missing, takeaway, turns)


def _turn(turn: TurnReview) -> TurnReport:
    decisions = [_decision(decision) for decision in turn.decisions]
    entry = turn.entry
    return TurnReport(
        entry.box, entry.points, entry.yahtzee_bonus, turn.total, turn.expected, decisions
    )


def _decision(d: Decision) -> DecisionReport:
    at, moves = d.position, (str(d.played), str(d.best))
    return DecisionReport(
        at.dice, at.rolls_left, d.luck, *moves, d.cost, d.grade, d.reason, d.hinted, d.gamble
    )
