"""The JSON routes about daily games. `POST /games` starts one."""

from datetime import date

from fastapi import APIRouter

from fivedice.app.play.daily import DailyResultView, DayView
from fivedice.web.context import TheApp
from fivedice.web.credentials import MEMBERS_ONLY, TheVisitor

router = APIRouter()


@router.get("/daily/{day}", dependencies=MEMBERS_ONLY)
def get_day(day: date, app: TheApp) -> DayView:
    """Who in this house has played that day's dice."""
    return app.daily.day(day)


@router.get("/games/{id}/daily")
def get_daily_result(id: str, visitor: TheVisitor, app: TheApp) -> DailyResultView:
    """The result of a finished daily game. Only the house is told of the others who played."""
    return app.daily.result(id, with_others=visitor.belongs)
