"""The coach's tables on a phone: those that it has stored, or else built there in short steps."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, cast

from fivedice.app.abilities import PHONE
from fivedice.app.background.loading import Loaded, NotReadyError, Table
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.rules import RuleSet
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps

if TYPE_CHECKING:
    from fivedice.solver import Solver
    from fivedice.solver.best_play import BestPlay

STILL_DOWNLOADING = Message(
    "This part of fivedice is not on this device yet. It will be soon, if there is a network."
)


class _SlowTable(Table[Loaded]):
    """With one thread, nothing can wait for it. `build` takes no step if the table is stored."""

    def __init__(self, owner: "OwnTables", build: Callable[[RuleSet], Steps[Loaded]]) -> None:
        super().__init__(Runner(), self._load_if_there, STILL_DOWNLOADING)
        self._owner, self._build = owner, build
        self._building: dict[RuleSet, Future[Loaded]] = {}
        self._percent: dict[RuleSet, int] = {}

    def prepare(self, rules: RuleSet) -> Future[Loaded]:
        if (loading := super().prepare(rules)).exception():
            del self._loading[rules]  # It was not there yet, which says nothing about next time.
        return loading

    def waiting_for(self, rules: RuleSet) -> str | None:
        if rules in self._building and not self._building[rules].done():
            return Message(
                "The coach is working out these rules, just this once. "
                "It is %(percent)s percent done.",
                percent=self._percent.get(rules, 0),
            )
        return None if self._owner.has_libraries else STILL_DOWNLOADING

    def _load_if_there(self, rules: RuleSet) -> Loaded:
        owner = self._owner
        owner.machine.can(rules).check_coach()
        if rules.id not in owner.looked_for or not owner.has_libraries:
            owner.wanted.add(rules.id)
            raise NotReadyError(STILL_DOWNLOADING)
        if rules not in self._building:
            try:
                next(steps := self._build(rules))
            except StopIteration as stored:
                return cast(Loaded, stored.value)
            self._building[rules] = owner.runner.bit_by_bit(self._telling(rules, steps))
        if why := self.waiting_for(rules):
            raise NotReadyError(why)
        return self._building.pop(rules).result()

    def _telling(self, rules: RuleSet, steps: Steps[Loaded]) -> Steps[Loaded]:
        while True:
            try:
                percent = 10 * int(10 * (done := next(steps)))
            except StopIteration as end:
                self._owner.has_news = True
                return cast(Loaded, end.value)
            self._owner.has_news |= percent != self._percent.get(rules)
            self._percent[rules] = percent
            yield done


class OwnTables(Tables):
    """The worker brings the stored files of the rule sets in `wanted`, and keeps those in `built`.

    `has_news` says that a page which is waiting for a table has something new to show.
    """

    machine = PHONE

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.runner = runner
        self.wanted: set[str] = set()
        self.looked_for: set[str] = set()
        self.built: list[tuple[str, Path]] = []
        self.has_libraries = self.has_news = False
        self.solver = _SlowTable(self, self._solve)
        self.best_play = _SlowTable(self, self._play_best)

    def _solve(self, rules: RuleSet) -> Steps["Solver"]:
        from fivedice.solver import Solver
        from fivedice.solver.table_file import TABLE_FILE, table_bytes

        if TABLE_FILE.read(rules) is None:
            from fivedice.solver.in_steps import solve_in_steps

            yield 0
            TABLE_FILE.write(rules, table_bytes((yield from solve_in_steps(rules))))
            self.built.append((rules.id, TABLE_FILE.path(rules)))
        return Solver.load(rules)

    def _play_best(self, rules: RuleSet) -> Steps["BestPlay"]:
        from fivedice.solver.best_play import BEST_PLAY_FILE, BestPlay

        solver = self.solver.get(rules)
        if BEST_PLAY_FILE.read(rules) is None:
            from fivedice.solver.in_steps import best_play_in_steps

            yield 0
            BEST_PLAY_FILE.write(rules, bytes((yield from best_play_in_steps(solver))))
            self.built.append((rules.id, BEST_PLAY_FILE.path(rules)))
        return BestPlay.load(solver)
