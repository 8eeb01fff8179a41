"""The solver's tables, loaded in the background so that keeping score never waits for them.

The solver is imported only when a table is wanted, because it brings NumPy with it.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING

from fivedice.app.abilities import COMPUTER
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


class Tables:
    """`machine` is where they are loaded, which decides what can be done with them."""

    machine = COMPUTER

    def __init__(self, runner: Runner, progress_bar: ProgressBar = lambda _: nullcontext()) -> None:
        self._runner = runner
        self._progress_bar = progress_bar
        # Builds take turns. The coach's are short and small, and so do not wait for the others.
        self._building_coach = threading.Lock()
        self._building_win_chances = threading.Lock()
        self.solver = Table(runner, self._load_solver, _WARMING_UP)
        self.best_play = Table(runner, self._load_best_play, _WARMING_UP)
        self.endgames = Table(runner, self._compile_endgames, _WARMING_UP)
        self.distributions = Table(runner, self._load_distributions, _BUILDING)

    def odds(self, rules: RuleSet, patience: float = PATIENCE_SECONDS) -> Odds:
        """The larger tables are loaded only if a question needs them."""
        from fivedice.solver import Odds

        return Odds(
            self.solver.get(rules, patience),
            partial(self.distributions.get, rules, patience),
            partial(self.endgames.get, rules, patience),
        )

    def _load_solver(self, rules: RuleSet) -> Solver:
        from fivedice.solver import Solver

        self.machine.can(rules).check_coach()
        bar = self._progress_bar("Solving the game, just this once")
        with self._building_coach, bar as progress:
            return Solver.load(rules, progress)

    def _load_best_play(self, rules: RuleSet) -> BestPlay:
        from fivedice.solver.best_play import BestPlay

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
        with self._building_win_chances, bar as progress:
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
