"""The JSON routes about daily games. `POST /games` starts one."""

from datetime import date

from fastapi import APIRouter

from fivedice.app.play.daily import CalendarView, DailyResultView, DayView
from fivedice.web.api.guest_links import GuestsAddress
from fivedice.web.context import TheApp
from fivedice.web.credentials import MEMBERS_ONLY, TheVisitor

router = APIRouter()


@router.get("/daily", dependencies=MEMBERS_ONLY)
def get_calendar(player: str, app: TheApp, today: date | None = None) -> CalendarView:
    """A player's daily games, and their streak."""
    return app.daily.calendar(player, today)


@router.get("/daily/{day}", dependencies=MEMBERS_ONLY)
def get_day(day: date, app: TheApp) -> DayView:
    """Who in this house has played that day's dice."""
    return app.daily.day(day)


@router.get("/games/{id}/daily")
def get_daily_result(
    id: str, visitor: TheVisitor, address: GuestsAddress, app: TheApp
) -> DailyResultView:
    """The result of a finished daily game. Only the house is told of the others who played."""
    is_finished = app.play.load(id).game.winners
    (link,) = app.game_links.links_to(id, address) if is_finished else [""]
    return app.daily.result(id, visitor.belongs, link)
