"""The JSON routes for scoring, advice and practice on any position, and for reviews."""

from typing import Annotated

from fastapi import APIRouter, Query

from fivedice.app.coach.advice_views import (
    AimsView,
    HintView,
    OutlooksView,
    PositionView,
    TakeawaysView,
    WinChancesView,
)
from fivedice.app.coach.review_report import ReviewReport, review_report
from fivedice.rules import Card
from fivedice.rules.position import Position
from fivedice.web.context import TheApp
from fivedice.web.credentials import ANY_VISITOR, RulesToSolve

_Cards = Annotated[list[str] | None, Query()]
_Target = Annotated[int | None, Query(ge=0)]

router = APIRouter()


@router.get("/score")
def score(dice: str, app: TheApp, card: str = "", rules: str = "yahtzee") -> PositionView:
    """The boxes that these dice may fill on this card."""
    return app.advisor.score(Position.parse(card, dice, 0, rules))


@router.get("/advice")
def advise(
    dice: str,
    rolls_left: int,
    app: TheApp,
    rules: RulesToSolve,
    card: str = "",
    target: _Target = None,
    rival: _Cards = None,
    played: str | None = None,
) -> HintView:
    """The coach's advice on any card and dice: for the average, a target, or against rivals."""
    position = Position.parse(card, dice, rolls_left, rules, rival or ())
    return app.advisor.advise(position, target, played)


@router.get("/odds")
def get_odds(
    app: TheApp, rules: RulesToSolve, card: _Cards = None, target: _Target = None
) -> OutlooksView:
    """How these cards will end, and which will win, if all play for the average."""
    players = app.advisor.outlooks([Card.parse(text, rules) for text in card or [""]], target)
    return OutlooksView.model_validate({"players": players}, from_attributes=True)


@router.get("/games/{id}/odds", dependencies=ANY_VISITOR)
def get_win_chances(id: str, app: TheApp) -> WinChancesView:
    """Each player's chance of winning, from the cards alone."""
    return app.coaching.win_chances(id)


@router.get("/aims")
def get_aims(app: TheApp, rules: RulesToSolve) -> AimsView:
    """The least that a beginner should aim for in each box."""
    return app.advisor.aims(rules)


@router.get("/puzzle")
def get_puzzle(
    app: TheApp, rules: RulesToSolve, seed: int | None = None, kind: str | None = None
) -> PositionView:
    """A position to practise on. `/advice` has its answer."""
    return app.advisor.puzzle(rules, seed, kind)


@router.get("/games/{id}/review", dependencies=ANY_VISITOR)
def get_review(id: str, app: TheApp) -> ReviewReport:
    """Each player's luck and decisions in a game that is over."""
    return review_report(app.coaching.review(id))


@router.get("/games/{id}/takeaways", dependencies=ANY_VISITOR)
def get_takeaways(id: str, app: TheApp) -> TakeawaysView:
    """Just the review's verdict on each player."""
    return app.coaching.takeaways(id)
