"""The thread that notes the luck in a server's finished games."""

import logging
import threading
import time
from collections.abc import Callable

from fivedice.records.luck import games_to_review, note_luck
from fivedice.rules import RuleSet
from fivedice.solver import Solver
from fivedice.store.database import Database

_log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, database: Database, solver_for: Callable[[RuleSet], Solver]) -> None:
        self._database = database
        self._solver_for = solver_for
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def catch_up(self, patience: float = 0.0) -> bool:
        """Starts on any games that wait, and says whether they were done within `patience`."""
        with self._lock:
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
            thread = self._thread
        thread.join(patience)
        return not thread.is_alive()

    def _run(self) -> None:
        try:
            while waiting := games_to_review(self._database):
                for game_id in waiting:
                    started = time.monotonic()
                    note_luck(self._database, game_id, self._solver_for)
                    # After a large import, leave most of the time to live games.
                    time.sleep(min(2 * (time.monotonic() - started), 0.1) * (len(waiting) > 1))
        except Exception as error:
            _log.warning("Finished games could not be reviewed: %s", error)
