"""The whole application, which every way in shares."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from fivedice.app.background.other_processes import follow_other_processes
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.app.book.exchange import Exchange
from fivedice.app.book.figures import RecordBook
from fivedice.app.coach.luck import Luck
from fivedice.app.friends.challenges import Challenges
from fivedice.app.friends.game_links import GameLinks
from fivedice.app.friends.same_dice import SameDice
from fivedice.app.house.house_rules import HouseRules
from fivedice.app.house.invitations import Invitations
from fivedice.app.house.members import Members
from fivedice.app.house.seating import Seating
from fivedice.app.play.bots import Bots
from fivedice.app.play.daily import Daily
from fivedice.app.play.evening import Evening
from fivedice.app.play.games import Play
from fivedice.app.play.home import Home
from fivedice.app.play.ladder import Ladder
from fivedice.app.play.printing import Printing
from fivedice.host.access_control import AccessControl
from fivedice.host.host import Host
from fivedice.store.database import Database

if TYPE_CHECKING:
    from fivedice.app.coach.advisor import Advisor
    from fivedice.app.coach.coaching import Coaching
    from fivedice.app.coach.practice import Practice


class App:
    """`shared` says that other people can reach it, so that they need keys."""

    def __init__(
        self, database: Database, runner: Runner, shared: bool = False, tables: Tables | None = None
    ) -> None:
        self._runner = runner
        self._host = host = Host(database)
        self.tables = tables or Tables(runner)
        self.can = self.tables.machine.can
        self.access = AccessControl(host, shared)
        self.luck = Luck(host, self.tables, runner)
        self.bots = Bots(host, self.tables, runner, self.luck)
        self.play = Play(host, self.access, self.tables, runner, self.bots, self.luck)
        self.daily = Daily(database, self.play, self.tables)
        self.game_links = GameLinks(host, self.luck)
        self.challenges = Challenges(host, self.play, self.daily)
        self.same_dice = SameDice(host, self.tables)
        self.ladder = Ladder(host, self.tables.machine)
        self.home = Home(database, self.access, self.tables.machine)
        self.house_rules = HouseRules(database, self.access, self.tables.machine)
        self.invitations = Invitations(host, self.access)
        self.members = Members(host)
        self.seating = Seating(host, self.access)
        self.evening = Evening(host, self.tables.machine)
        self.printing = Printing(host, self.tables)
        self.records = RecordBook(host, self.tables, self.luck)
        self.exchange = Exchange(host, runner, self.luck)

    def resume(self) -> None:
        """Goes on with the background work that the last run, or another process, left undone."""
        follow_other_processes(self._host, self._runner, self.bots, self.luck)

    def is_healthy(self) -> bool:
        return self._host.database.can_be_read()

    # These parts load NumPy, which keeping score does not need.

    @cached_property
    def advisor(self) -> Advisor:
        from fivedice.app.coach.advisor import Advisor

        return Advisor(self.tables)

    @cached_property
    def coaching(self) -> Coaching:
        from fivedice.app.coach.coaching import Coaching

        return Coaching(self._host, self.tables)

    @cached_property
    def practice(self) -> Practice:
        from fivedice.app.coach.practice import Practice

        return Practice(self._host.database, self.tables)
