"""The coach's tables on a phone: those that it has stored, or else built there in short steps."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fivedice.app.abilities import PHONE
from fivedice.app.background.loading import Loaded, NotReadyError, Table
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables, working_out
from fivedice.rules import RuleSet
from fivedice.rules.text.messages import Message
from fivedice.steps import Over, Steps, take_step, watched

if TYPE_CHECKING:
    from fivedice.solver import Solver
    from fivedice.solver.best_play import BestPlay

STILL_DOWNLOADING = Message(
    "This part of fivedice is not on this device yet. It will be soon, if there is a network."
)


class _SlowTable(Table[Loaded]):
    """With one thread, nothing can wait for it. `build` takes no step if the table is stored."""

    def __init__(self, owner: "OwnTables", build: Callable[[RuleSet], Steps[Loaded]]) -> None:
        super().__init__(Runner(), self._load_if_there, lambda _: STILL_DOWNLOADING)
        self._owner, self._build = owner, build
        self._building: dict[RuleSet, Future[Loaded]] = {}
        self._percent: dict[RuleSet, int] = {}

    def prepare(self, rules: RuleSet) -> Future[Loaded]:
        if (loading := super().prepare(rules)).exception():
            del self._loading[rules]  # It was not there yet, which says nothing about next time.
        return loading

    def waiting_for(self, rules: RuleSet) -> str | None:
        if rules in self._building and not self._building[rules].done():
            return working_out(self._percent[rules])
        return None if self._owner.has_libraries else STILL_DOWNLOADING

    def _load_if_there(self, rules: RuleSet) -> Loaded:
        owner = self._owner
        owner.machine.can(rules).check_coach()
        if rules.id not in owner.looked_for or not owner.has_libraries:
            owner.wanted.add(rules.id)
            raise NotReadyError(STILL_DOWNLOADING)
        if rules not in self._building:
            if isinstance(stored := take_step(steps := self._build(rules)), Over):
                return stored.outcome
            self._percent[rules] = 0
            building = owner.runner.bit_by_bit(watched(steps, partial(self._tell, rules)))
            building.add_done_callback(lambda _: owner.note_news())
            self._building[rules] = building
        if why := self.waiting_for(rules):
            raise NotReadyError(why)
        return self._building.pop(rules).result()

    def _tell(self, rules: RuleSet, done: float) -> float:
        if (percent := 10 * int(10 * done)) != self._percent[rules]:
            self._percent[rules] = percent
            self._owner.note_news()
        return done

    def stop_building(self) -> None:
        self._building = {rules: job for rules, job in self._building.items() if not job.cancel()}


class OwnTables(Tables):
    """The worker brings the stored files of the rule sets in `wanted`, and keeps those in `built`.

    `has_news` says that a page which is waiting for a table has something new to show.
    """

    machine = PHONE

    def __init__(self, runner: Runner, has_libraries: bool) -> None:
        super().__init__(runner)
        self.runner = runner
        self.wanted: set[str] = set()
        self.looked_for: set[str] = set()
        self.built: list[tuple[str, Path]] = []
        self.has_libraries, self.has_news = has_libraries, False
        self._slow_tables = (_SlowTable(self, self._solve), _SlowTable(self, self._play_best))
        self.solver, self.best_play = self._slow_tables

    def note_news(self) -> None:
        self.has_news = True

    def stop_building(self) -> None:
        """A table is begun again when it is next asked for."""
        for table in self._slow_tables:
            table.stop_building()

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
