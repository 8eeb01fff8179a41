"""Loading something large in the background, once for each rule set."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from fivedice.app.background.runner import Runner
from fivedice.rules import FivediceError, RuleSet
from fivedice.rules.pad.rule_set import LARGE_TABLES_KEPT

Loaded = TypeVar("Loaded")

# Long enough to read a cached table, and short enough to say so soon when one is being built.
PATIENCE_SECONDS = 0.5
MOST_KEPT = 16


class NotReadyError(FivediceError):
    """Asking again in a moment will help."""

    def __init__(self, message: str) -> None:
        super().__init__("solver_not_ready", message)


class Table(Generic[Loaded]):
    """One kind of table, for each rule set. `waiting` gives what to say while it is not there."""

    def __init__(
        self, runner: Runner, load: Callable[[RuleSet], Loaded], waiting: Callable[[RuleSet], str]
    ) -> None:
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
            large = [other for other in loaded if other.has_a_large_table]
            # There are countless house rules.
            for unused in {*loaded[:-MOST_KEPT], *large[:-LARGE_TABLES_KEPT]}:
                del self._loading[unused]
            return self._loading[rules]

    def waiting_for(self, rules: RuleSet) -> str | None:
        loading = self._loading.get(rules)
        return None if loading and loading.done() else self._waiting(rules)

    def was_asked_for(self, rules: RuleSet) -> bool:
        return rules in self._loading

    def is_loaded(self, rules: RuleSet) -> bool:
        loading = self._loading.get(rules)
        return bool(loading and loading.done() and not loading.exception())

    def get(self, rules: RuleSet, patience: float | None = PATIENCE_SECONDS) -> Loaded:
        try:
            return self.prepare(rules).result(patience)
        except TimeoutError:
            raise NotReadyError(self._waiting(rules)) from None
        except Exception:
            with self._lock:  # The next request tries afresh.
                self._loading.pop(rules, None)
            raise
