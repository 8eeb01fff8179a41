"""The solver's tables, loaded in the background so that keeping score never waits for them.

The solver is imported only when a table is wanted, because it brings NumPy with it.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from fivedice.app.abilities import COMPUTER, NotHereError
from fivedice.app.background.loading import PATIENCE_SECONDS, Table
from fivedice.app.background.runner import Runner
from fivedice.rules import FivediceError, RuleSet
from fivedice.rules.text.messages import Message

if TYPE_CHECKING:
    from fivedice.solver import Odds, Solver
    from fivedice.solver.best_play import BestPlay
    from fivedice.solver.distributions import Distributions

ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], None] | None]]

_WARMING_UP = Message("The coach is warming up. That takes a few seconds, just once.")
_BUILDING = Message(
    "The table of win chances is being built. That takes up to a minute, just once."
)
_NOT_ASKED_FOR = Message(
    "The coach works out these rules when you first ask for a hint or a review."
)


def working_out(percent: int) -> Message:
    return Message(
        "The coach is working out these rules, just this once. It is %(percent)s percent done.",
        percent=percent,
    )


class Tables:
    """`machine` is where they are loaded, which decides what can be done with them."""

    machine = COMPUTER

    def __init__(self, runner: Runner, progress_bar: ProgressBar = lambda _: nullcontext()) -> None:
        self._runner = runner
        self._progress_bar = progress_bar
        # Builds take turns. The coach's are short and small, and so do not wait for the others.
        self._building_coach = threading.Lock()
        self._building_large = threading.Lock()
        self.solver = Table(runner, self._load_solver, self._how_far)
        self.best_play = Table(runner, self._load_best_play, self._how_far)
        self.endgames = Table(runner, self._compile_endgames, self._how_far)
        self.distributions = Table(runner, self._load_distributions, lambda _: _BUILDING)
        self._shares_solved: dict[RuleSet, float] = {}
        self.on_large_table: Callable[[RuleSet], object] = lambda _: None

    def odds(self, rules: RuleSet, patience: float = PATIENCE_SECONDS) -> Odds:
        """The larger tables are loaded only if a question needs them."""
        from fivedice.solver import Odds

        return Odds(
            self.solver.get(rules, patience),
            partial(self.distributions.get, rules, patience),
            partial(self.endgames.get, rules, patience),
        )

    def why_not_unasked(self, rules: RuleSet) -> str | None:
        """Why the coach has nothing to say by itself. A large table is built only on request."""
        if (why := self.machine.can(rules).no_coach) or not rules.has_a_large_table:
            return why
        from fivedice.solver.table_file import TABLE_FILE

        is_there = self.solver.was_asked_for(rules) or TABLE_FILE.path(rules).exists()
        return None if is_there else _NOT_ASKED_FOR

    def has_win_chances_ready(self, rules: RuleSet) -> bool:
        """Whether asking for them would build no table."""
        if not self.machine.can(rules).win_chances:
            return False
        from fivedice.solver.distributions import DISTRIBUTIONS_FILE

        return self.distributions.is_loaded(rules) or DISTRIBUTIONS_FILE.path(rules).exists()

    def check_unasked(self, rules: RuleSet) -> None:
        if why := self.why_not_unasked(rules):
            raise NotHereError(why)

    def _how_far(self, rules: RuleSet) -> Message:
        share = self._shares_solved.get(rules)
        return _WARMING_UP if share is None else working_out(int(100 * share))

    def _load_solver(self, rules: RuleSet) -> Solver:
        from fivedice.solver import Solver

        self.machine.can(rules).check_coach()
        bar = self._progress_bar("Solving the game, just this once")
        if not rules.has_a_large_table:
            with self._building_coach, bar as progress:
                return Solver.load(rules, progress)
        with self._building_large, bar as progress:
            try:
                solver = Solver.load(
                    rules, progress or partial(self._shares_solved.__setitem__, rules)
                )
            finally:
                self._shares_solved.pop(rules, None)
        self.on_large_table(rules)
        return solver

    def _load_best_play(self, rules: RuleSet) -> BestPlay:
        from fivedice.solver.best_play import BestPlay

        self.check_unasked(rules)
        solver = self.solver.get(rules, patience=None)
        with self._building_coach:
            return BestPlay.load(solver)

    def _load_distributions(self, rules: RuleSet) -> Distributions:
        self.machine.can(rules).check_win_chances()
        from fivedice.solver.distributions import DISTRIBUTIONS_FILE, Distributions

        solver = self.solver.get(rules, patience=None)
        if on_disk := DISTRIBUTIONS_FILE.open(rules):
            return Distributions(rules, on_disk)
        bar = self._progress_bar("Building the table of win chances, just this once")
        with self._building_large, bar as progress:
            # Built apart, it takes no time or memory from live games, but can show no progress.
            if not progress:
                with suppress(FivediceError):  # If that is cut off, it is built here after all.
                    self._runner.run_apart(partial(_fill_cache, rules.id))
            return Distributions.load(solver, progress)

    def _compile_endgames(self, rules: RuleSet) -> None:
        self.machine.can(rules).check_win_chances()
        from fivedice.solver.endgames import compile_endgames

        compile_endgames(rules)


def _fill_cache(rules: str) -> None:
    from fivedice.solver import Odds

    Odds.load(rules)
