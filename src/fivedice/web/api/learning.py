"""The JSON routes for scoring, advice and practice on any position, and for reviews."""

import random

from fastapi import APIRouter

from fivedice import coach
from fivedice.coach import aims
from fivedice.coach.puzzles import deal_puzzle
from fivedice.coach.report import ReviewReport, review_report
from fivedice.coach.reviews import check_reviewable
from fivedice.rules.position import Position
from fivedice.rules.rulesets import rule_set
from fivedice.web.advice import AimsView, HintView, PositionView, hint_view, position_view
from fivedice.web.context import TheClub
from fivedice.web.credentials import ANY_VISITOR

router = APIRouter()


@router.get("/score")
def score(dice: str, card: str = "", rules: str = "yahtzee") -> PositionView:
    """The boxes that these dice may fill on this card."""
    return position_view(Position.parse(card, dice, 0, rules))


@router.get("/advice")
def advise(
    dice: str, rolls_left: int, club: TheClub, card: str = "", rules: str = "yahtzee"
) -> HintView:
    """The coach's advice on any card and dice, without a game."""
    at = Position.parse(card, dice, rolls_left, rules)
    solver = club.solvers.solver.get(at.card.rules)
    return hint_view(coach.hint(solver, at.card, at.dice, rolls_left), at.dice)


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
    check_reviewable(game)
    return review_report(coach.review(club.solvers.solver.get(game.rules), game))
