"""The phone cannot build tables. It has those that were built for it, once they are downloaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fivedice.app.abilities import PHONE, NotHereError
from fivedice.app.background.loading import NotReadyError, Table
from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import Tables
from fivedice.rules import RuleSet
from fivedice.rules.text.messages import Message

if TYPE_CHECKING:
    from fivedice.solver import Solver

_DOWNLOADING = Message("The coach for these rules is being downloaded. That happens just once.")
_NOT_DOWNLOADED = Message(
    "The coach and the bots for these rules are not on this device yet. "
    "Connect to the internet once, and they will be."
)


class _DownloadedSolvers(Table["Solver"]):
    """One is read in a moment, so nobody is asked to wait unless its download has failed."""

    def __init__(
        self, load: Callable[[RuleSet], "Solver"], trouble: Callable[[RuleSet], str | None]
    ) -> None:
        super().__init__(Runner(), load, _DOWNLOADING)
        self._trouble = trouble

    def waiting_for(self, rules: RuleSet) -> str | None:
        return self._trouble(rules)


class PrebuiltTables(Tables):
    """`wanted` collects the ids of the rule sets whose files the worker should bring."""

    machine = PHONE

    def __init__(self) -> None:
        super().__init__(Runner())
        self.wanted: set[str] = set()
        self._arrived: dict[str, bool] = {}
        self.solver = _DownloadedSolvers(self._load_if_here, self._trouble_with)

    def note_download(self, rules: str, succeeded: bool) -> None:
        self._arrived[rules] = succeeded

    def _trouble_with(self, rules: RuleSet) -> str | None:
        return _NOT_DOWNLOADED if self._arrived.get(rules.id) is False else None

    def _load_if_here(self, rules: RuleSet) -> "Solver":
        self.machine.can(rules).check_coach()
        if self._arrived.get(rules.id):
            return self._load_solver(rules)
        self.wanted.add(rules.id)
        trouble = self._trouble_with(rules)
        raise NotHereError(trouble) if trouble else NotReadyError(_DOWNLOADING)
