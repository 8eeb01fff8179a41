"""A progress bar on standard error, shown only in a terminal and only once there is progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

from fivedice.rules import RuleSet

if TYPE_CHECKING:
    from fivedice.solver import Odds, Solver
    from fivedice.solver.distributions import Distributions


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the share done. At 0 the bar pulses, as while compiling."""
    with ExitStack() as stack:

        @cache
        def start() -> Callable[[float], None]:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(label, total=None)
            return lambda done: bar.update(task, completed=done, total=1 if done else None)

        yield lambda done: start()(done) if sys.stderr.isatty() else None


@cache
def load_solver(rules: RuleSet) -> "Solver":
    from fivedice.solver import Solver

    with progress_bar("Solving the game, just this once") as progress:
        return Solver.load(rules, progress)


@cache
def load_odds(rules: RuleSet) -> "Odds":
    from fivedice.solver import Odds

    return Odds(load_solver(rules), partial(load_distributions, rules))


@cache
def load_distributions(rules: RuleSet) -> "Distributions":
    from fivedice.solver.distributions import Distributions

    with progress_bar("Building the table of win chances, just this once") as progress:
        return Distributions.load(load_solver(rules), progress)
