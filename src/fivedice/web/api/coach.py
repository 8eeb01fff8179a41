"""The JSON routes for scoring, advice and practice on any position, and for reviews."""

import random
from typing import Annotated

from fastapi import APIRouter, Query

from fivedice.app.advice_views import (
    AimsView,
    HintView,
    OutlooksView,
    PositionView,
    WinChancesView,
    hint_view,
    position_view,
)
from fivedice.app.review_report import ReviewReport, review_report
from fivedice.coach import aims, review
from fivedice.coach.goals import advice_for
from fivedice.coach.outlook import is_decided, outlooks, table_chances
from fivedice.coach.puzzles import deal_puzzle
from fivedice.rules import Card
from fivedice.rules.position import Position
from fivedice.rules.rulesets import rule_set
from fivedice.web.context import TheClub
from fivedice.web.credentials import ANY_VISITOR

_Cards = Annotated[list[str] | None, Query()]
_Target = Annotated[int | None, Query(ge=0)]

router = APIRouter()


@router.get("/score")
def score(dice: str, card: str = "", rules: str = "yahtzee") -> PositionView:
    """The boxes that these dice may fill on this card."""
    return position_view(Position.parse(card, dice, 0, rules))


@router.get("/advice")
def advise(
    dice: str,
    rolls_left: int,
    club: TheClub,
    card: str = "",
    rules: str = "yahtzee",
    target: _Target = None,
    rival: _Cards = None,
) -> HintView:
    """The coach's advice on any card and dice: for the average, a target, or against rivals."""
    at = Position.parse(card, dice, rolls_left, rules, rival or ())
    return hint_view(advice_for(club.solvers.odds(at.card.rules), at, target), at.dice)


@router.get("/odds")
def get_odds(
    club: TheClub, card: _Cards = None, rules: str = "yahtzee", target: _Target = None
) -> OutlooksView:
    """How these cards will end, and which will win, if all play for the average."""
    cards = [Card.parse(text, rules) for text in card or [""]]
    return OutlooksView(players=outlooks(club.solvers.odds(cards[0].rules), cards, target))


@router.get("/games/{id}/odds", dependencies=ANY_VISITOR)
def get_win_chances(id: str, club: TheClub) -> WinChancesView:
    """Each player's chance of winning, from the cards alone."""
    game = club.host.load(id).game
    wins = table_chances(club.solvers.odds(game.rules), game)
    return WinChancesView(version=game.version, chances=wins, decided=is_decided(game))


@router.get("/aims")
def get_aims(club: TheClub, rules: str = "yahtzee") -> AimsView:
    """The least that a beginner should aim for in each box."""
    chosen = rule_set(rules)
    return AimsView(aims=aims.aims(chosen, club.solvers.best_play.get(chosen)), how=aims.HOW)


@router.get("/puzzle")
def get_puzzle(club: TheClub, rules: str = "yahtzee", seed: int | None = None) -> PositionView:
    """A position to practise on. `/advice` has its answer."""
    solver = club.solvers.solver.get(rule_set(rules))
    return position_view(deal_puzzle(solver, random.Random(seed)))


@router.get("/games/{id}/review", dependencies=ANY_VISITOR)
def get_review(id: str, club: TheClub) -> ReviewReport:
    """Each player's luck and decisions in a game that is over."""
    game = club.host.load(id).game
    odds = club.odds_for_review(game)
    return review_report(review(odds.solver, game, odds))
