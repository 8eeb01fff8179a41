"""The solver's tables, loaded in the background so that keeping score never waits for them.

The solver is imported only when a table is wanted, because it brings NumPy with it.
"""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from fivedice.app.background.runner import Runner
from fivedice.rules import FivediceError, RuleSet
from fivedice.rules.text.messages import Message

if TYPE_CHECKING:
    from fivedice.solver import Odds, Solver
    from fivedice.solver.best_play import BestPlay
    from fivedice.solver.distributions import Distributions

Loaded = TypeVar("Loaded")
ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], None] | None]]

# Long enough to read a cached table, and short enough to say so soon when one is being built.
PATIENCE_SECONDS = 0.5
MOST_KEPT = 16

_WARMING_UP = Message("The coach is warming up. That takes a few seconds, just once.")
NEEDS_A_COMPUTER = Message("Win chances, targets and the Champion need fivedice on a computer.")
NO_COACH_FOR_HOUSE_RULES = Message(
    "House rules have no coach and no bots here, "
    "since only fivedice on a computer can work out their best play."
)
_BUILDING = Message(
    "The table of win chances is being built. That takes up to a minute, just once."
)


class NotReadyError(FivediceError):
    """Asking again in a moment will help."""

    def __init__(self, message: str, code: str = "solver_not_ready") -> None:
        super().__init__(code, message)


class MissingTableError(NotReadyError):
    """What is needed cannot be had here, as a table on a phone. Waiting will not help."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "table_missing")


class Table(Generic[Loaded]):
    """One kind of table, for each rule set. `waiting` is what to say while it is not there."""

    def __init__(self, runner: Runner, load: Callable[[RuleSet], Loaded], waiting: str) -> None:
        self._runner = runner
        self._load = load
        self._waiting = waiting
        self._lock = threading.Lock()
        self._loading: OrderedDict[RuleSet, Future[Loaded]] = OrderedDict()

    def prepare(self, rules: RuleSet) -> Future[Loaded]:
        with self._lock:
            if rules not in self._loading:
                self._loading[rules] = self._runner.start(partial(self._load, rules))
            self._loading.move_to_end(rules)
            loaded = [other for other, loading in self._loading.items() if loading.done()]
            for unused in loaded[:-MOST_KEPT]:  # There are countless house rules.
                del self._loading[unused]
            return self._loading[rules]

    def waiting_for(self, rules: RuleSet) -> str | None:
        loading = self._loading.get(rules)
        return None if loading and loading.done() else self._waiting

    def get(self, rules: RuleSet, patience: float | None = PATIENCE_SECONDS) -> Loaded:
        try:
            return self.prepare(rules).result(patience)
        except TimeoutError:
            raise NotReadyError(self._waiting) from None
        except Exception:
            with self._lock:  # The next request tries afresh.
                self._loading.pop(rules, None)
            raise


class Tables:
    has_win_chances = True

    def __init__(self, runner: Runner, progress_bar: ProgressBar = lambda _: nullcontext()) -> None:
        self._runner = runner
        self._progress_bar = progress_bar
        # Builds take turns. The coach's are short and small, and so do not wait for the others.
        self._building_coach = threading.Lock()
        self._building_win_chances = threading.Lock()
        self.solver = Table(runner, self._load_solver, _WARMING_UP)
        self.best_play = Table(runner, self._load_best_play, _WARMING_UP)
        self.endgames = Table(runner, _compile_endgames, _WARMING_UP)
        self.distributions = Table(runner, self._load_distributions, _BUILDING)

    def odds(self, rules: RuleSet, patience: float = PATIENCE_SECONDS) -> Odds:
        """The larger tables are loaded only if a question needs them."""
        from fivedice.solver import Odds

        return Odds(
            self.solver.get(rules, patience),
            partial(self.distributions.get, rules, patience),
            partial(self.endgames.get, rules, patience),
        )

    def why_never_solved(self, rules: RuleSet) -> str | None:  # noqa: ARG002
        """A computer can solve any rules."""
        return None

    def check_win_chances(self) -> None:
        if not self.has_win_chances:
            raise MissingTableError(NEEDS_A_COMPUTER)

    def _load_solver(self, rules: RuleSet) -> Solver:
        from fivedice.solver import Solver

        bar = self._progress_bar("Solving the game, just this once")
        with self._building_coach, bar as progress:
            return Solver.load(rules, progress)

    def _load_best_play(self, rules: RuleSet) -> BestPlay:
        from fivedice.solver.best_play import BestPlay

        solver = self.solver.get(rules, patience=None)
        with self._building_coach:
            return BestPlay.load(solver)

    def _load_distributions(self, rules: RuleSet) -> Distributions:
        from fivedice.solver.distributions import DISTRIBUTIONS_FILE, Distributions

        solver = self.solver.get(rules, patience=None)
        if on_disk := DISTRIBUTIONS_FILE.open(rules):
            return Distributions(rules, on_disk)
        bar = self._progress_bar("Building the table of win chances, just this once")
        with self._building_win_chances, bar as progress:
            # Built apart, it takes no time or memory from live games, but can show no progress.
            if not progress:
                with suppress(FivediceError):  # If that is cut off, it is built here after all.
                    self._runner.run_apart(partial(_fill_cache, rules.id))
            return Distributions.load(solver, progress)


def _fill_cache(rules: str) -> None:
    from fivedice.solver import Odds

    Odds.load(rules)


def _compile_endgames(rules: RuleSet) -> None:
    from fivedice.solver.endgames import compile_endgames

    compile_endgames(rules)
