"""What the solver loads or builds in the background, so that scoring never waits for it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from fivedice.rules import FivediceError, RuleSet
from fivedice.solver import Solver
from fivedice.solver.best_play import BestPlay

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
        waiting = "The solver is warming up. That takes a few seconds, just once."
        self.solver = Background(Solver.load, waiting)
        self.best_play = Background(
            lambda rules: BestPlay.load(self.solver.get(rules, patience=None)), waiting
        )
