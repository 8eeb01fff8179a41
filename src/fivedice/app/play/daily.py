"""The daily game: the same dice for everyone, and one try for each player."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial

from pydantic import BaseModel, Field

from fivedice.app.background.solvers import Tables
from fivedice.app.play.games import Play
from fivedice.app.wording import Text
from fivedice.host.access_control import Device
from fivedice.records.exchange.limits import YEARS
from fivedice.rules import Cup, Game, RuleError
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.play.daily_seed import seed_of
from fivedice.rules.text.messages import Joined, Message, Plural, date_message
from fivedice.rules.text.names import name_key
from fivedice.store.daily import attempts_on, days_of, streak_until
from fivedice.store.database import Database
from fivedice.store.games import Occasion, SavedGame
from fivedice.store.same_dice import Attempt

# A day begins first in Kiribati, and ends last on Baker Island.
_EARLIEST_ZONE, _LATEST_ZONE = timedelta(hours=14), timedelta(hours=-12)
_FIRST_DAY = date(YEARS[0], 1, 1)


class AttemptView(BaseModel):
    game: str
    name: str
    status: str
    total: int | None = Field(description="Only once it is finished.")
    lost: float | None


class DayView(BaseModel):
    day: str
    attempts: list[AttemptView] = Field(description="The finished ones first, by their totals.")


class OwnDayView(BaseModel):
    game: str
    status: str
    total: int
    counts: bool = Field(description="For the streak.")


class CalendarView(BaseModel):
    streak: int = Field(description="Up to today, or up to yesterday while today's is still open.")
    days: dict[str, OwnDayView]


class DailyResultView(BaseModel):
    day: str
    total: int
    perfect: int = Field(description="What the perfect bot scored with the same seed.")
    lost: float
    streak: int = Field(description="0 for a game that was not begun on its own day.")
    marks: list[str] = Field(description="For each turn, how well it was played.")
    others: list[AttemptView]
    text: Text = Field(description="To share. It shows no dice, and ends in a link.")


class Daily:
    def __init__(
        self,
        database: Database,
        play: Play,
        tables: Tables,
        clock: Callable[[], datetime] = partial(datetime.now, UTC),  # noqa: B008
    ) -> None:
        self._database = database
        self._play = play
        self._tables = tables
        self._clock = clock

    def start(
        self,
        name: str,
        day: date | None = None,
        today: date | None = None,
        starter: Device | None = None,
    ) -> SavedGame:
        """Or gives the game that the player has. `today` is the date where the player is."""
        now, game = self._clock(), Game.start([name], "virtual", YAHTZEE, "off")
        if today and not (now + _LATEST_ZONE).date() <= today <= (now + _EARLIEST_ZONE).date():
            message = Message("This device's date is not today's anywhere. Check its clock.")
            raise RuleError("bad_date", message)
        today = today or now.astimezone().date()
        if (day := day or today) > (now + _EARLIEST_ZONE).date():
            raise RuleError("bad_date", Message("That day has not begun anywhere on Earth."))
        if day < _FIRST_DAY:
            raise RuleError("bad_date", Message("That date is in the future, or too long ago."))
        with self._database.writing() as sql:
            if attempt := attempts_on(sql, day).get(name_key(name)):
                return self._play.load(attempt.game)
            cup, occasion = Cup(seed_of(day.isoformat())), Occasion(max(day, today), daily=day)
            return self._play.start(game, cup, starter=starter, occasion=occasion)

    def day(self, day: date) -> DayView:
        with self._database.reading() as sql:
            attempts = [*map(_view, attempts_on(sql, day).values())]
        attempts.sort(key=lambda each: (each.total is None, -(each.total or 0), each.name))
        return DayView(day=day.isoformat(), attempts=attempts)

    def calendar(self, player: str, today: date | None = None) -> CalendarView:
        today = max(today or self._clock().astimezone().date(), _FIRST_DAY)
        with self._database.reading() as sql:
            days = days_of(sql, player)
        own = days.get(today.isoformat())
        last = today - timedelta(own is None or own.status == "playing")
        views = {day: OwnDayView.model_validate(each._asdict()) for day, each in days.items()}
        return CalendarView(streak=streak_until(days, last), days=views)

    def result(self, game_id: str, with_others: bool = True, link: str = "") -> DailyResultView:
        from fivedice.coach import review  # These bring NumPy with them.
        from fivedice.coach.daily import marks_of, perfect_total

        saved = self._play.load(game_id)
        if (day := saved.daily) is None:
            raise RuleError("not_daily", Message("That is not a daily game."))
        if not saved.game.finished or saved.game.abandoned:
            raise RuleError("game_not_over", Message("Only a finished daily game has a result."))
        solver = self._tables.solver.get(YAHTZEE)
        (player,) = review(solver, saved.game)
        with self._database.reading() as sql:
            streak = streak_until(days_of(sql, player.name), day)
        attempts = self.day(day).attempts if with_others else []
        lost, marks = player.lost or 0.0, marks_of(player)
        lines = [
            Message("fivedice, daily dice of %(day)s", day=date_message(day.isoformat())),
            Message(
                "%(total)s points, and %(lost).1f lost to mistakes", total=player.total, lost=lost
            ),
            "".join(marks),
            Plural("%(count)s day in a row", "%(count)s days in a row", streak)
            if streak > 1
            else "",
            link,
        ]
        return DailyResultView(
            day=day.isoformat(),
            total=player.total,
            perfect=perfect_total(solver, saved.cup),
            lost=lost,
            streak=streak,
            marks=marks,
            others=[
                each for each in attempts if each.name != player.name and each.total is not None
            ],
            text=Joined(lines, "\n"),
        )


def _view(attempt: Attempt) -> AttemptView:
    total = attempt.total if attempt.status == "finished" else None
    return AttemptView.model_validate(attempt._asdict() | {"total": total})
