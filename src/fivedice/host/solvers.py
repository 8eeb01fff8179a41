"""Solvers that load or build in the background, so that scoring never waits for one."""

import threading
from concurrent.futures import Future

from fivedice.rules import FivediceError, RuleSet
from fivedice.solver import Solver

# Long enough to read a cached table, and short enough to say so soon when one is being built.
_PATIENCE_SECONDS = 0.5


class SolverNotReadyError(FivediceError):
    def __init__(self) -> None:
        super().__init__(
            "solver_not_ready", "The solver is warming up. That takes a few seconds, just once."
        )


class BackgroundSolvers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loading: dict[RuleSet, Future[Solver]] = {}

    def prepare(self, rules: RuleSet) -> Future[Solver]:
        with self._lock:
            if rules not in self._loading:
                future = self._loading[rules] = Future()
                # A daemon, so that Ctrl-C does not wait for the compiler.
                threading.Thread(target=_load, args=(rules, future), daemon=True).start()
            return self._loading[rules]

    def get(self, rules: RuleSet) -> Solver:
        future = self.prepare(rules)
        try:
            return future.result(_PATIENCE_SECONDS)
        except TimeoutError:
            raise SolverNotReadyError from None
        except Exception:
            with self._lock:  # The next request tries afresh.
                self._loading.pop(rules, None)
            raise


def _load(rules: RuleSet, future: Future[Solver]) -> None:
    try:
        future.set_result(Solver.load(rules))
    except Exception as error:
        future.set_exception(error)
