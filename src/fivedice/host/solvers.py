"""What the solver loads or builds in the background, so that scoring never waits for it."""

import atexit
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from fivedice.rules import FivediceError, RuleSet
from fivedice.solver import Odds, Solver
from fivedice.solver.best_play import BestPlay
from fivedice.solver.distributions import DISTRIBUTIONS_FILE, Distributions

Loaded = TypeVar("Loaded")

# Long enough to read a cached table, and short enough to say so soon when one is being built.
_PATIENCE_SECONDS = 0.5


class SolverNotReadyError(FivediceError):
    def __init__(self, message: str) -> None:
        super().__init__("solver_not_ready", message)


class Background(Generic[Loaded]):
    """One thing for each rule set. `waiting` is what to say while it is not there."""

    def __init__(self, load: Callable[[RuleSet], Loaded], waiting: str) -> None:
        self._load = load
        self._waiting = waiting
        self._lock = threading.Lock()
        self._loading: dict[RuleSet, Future[Loaded]] = {}

    def prepare(self, rules: RuleSet) -> Future[Loaded]:
        with self._lock:
            if rules not in self._loading:
                future = self._loading[rules] = Future()
                # A daemon, so that Ctrl-C does not wait for the compiler.
                threading.Thread(target=self._run, args=(rules, future), daemon=True).start()
            return self._loading[rules]

    def waiting_for(self, rules: RuleSet) -> str | None:
        return None if self.prepare(rules).done() else self._waiting

    def get(self, rules: RuleSet, patience: float | None = _PATIENCE_SECONDS) -> Loaded:
        try:
            return self.prepare(rules).result(patience)
        except TimeoutError:
            raise SolverNotReadyError(self._waiting) from None
        except Exception:
            with self._lock:  # The next request tries afresh.
                self._loading.pop(rules, None)
            raise

    def _run(self, rules: RuleSet, future: Future[Loaded]) -> None:
        try:
            future.set_result(self._load(rules))
        except Exception as error:
            future.set_exception(error)


class Solvers:
    def __init__(self) -> None:
        warming = "The coach is warming up. That takes a few seconds, just once."
        self.solver = Background(Solver.load, warming)
        self.best_play = Background(lambda rules: BestPlay.load(self._await(rules)), warming)
        self.endgames = Background(_compile_endgames, warming)
        self.distributions = Background(
            lambda rules: _load_distributions(self._await(rules)),
            "The table of win chances is being built. That takes up to a minute, just once.",
        )

    def odds(self, rules: RuleSet) -> Odds:
        spreads, endgames = (
            partial(self.distributions.get, rules),
            partial(self.endgames.get, rules),
        )
        return Odds(self.solver.get(rules), spreads, endgames)

    def _await(self, rules: RuleSet) -> Solver:
        return self.solver.get(rules, patience=None)


def _compile_endgames(rules: RuleSet) -> None:
    from fivedice.solver.endgames import compile_endgames

    compile_endgames(rules)


def _load_distributions(solver: Solver) -> Distributions:
    """Another process fills the cache, so live games keep their speed and the memory is freed."""
    if not DISTRIBUTIONS_FILE.path(solver.rules).exists():
        command = [
            sys.executable,
            "-P",
            "-m",
            "fivedice.solver.build_distributions",
            solver.rules.id,
        ]
        builder = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        atexit.register(builder.kill)
        builder.wait()
    return Distributions.load(solver)
