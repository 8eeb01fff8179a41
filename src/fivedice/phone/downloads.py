"""The phone cannot build tables. It has those that were built for it, once they are downloaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from fivedice.app.background.runner import Runner
from fivedice.app.background.solvers import (
    NEEDS_A_COMPUTER,
    NO_COACH_FOR_HOUSE_RULES,
    MissingTableError,
    NotReadyError,
    Table,
    Tables,
)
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

    has_win_chances = False

    def __init__(self) -> None:
        super().__init__(Runner())
        self.wanted: set[str] = set()
        self._arrived: dict[str, bool] = {}
        self.solver = _DownloadedSolvers(self._load_if_here, self._trouble_with)
        self.distributions = Table(self._runner, _refuse, NEEDS_A_COMPUTER)
        self.endgames = Table(self._runner, _refuse, NEEDS_A_COMPUTER)

    def note_download(self, rules: str, succeeded: bool) -> None:
        self._arrived[rules] = succeeded

    def why_never_solved(self, rules: RuleSet) -> str | None:
        return None if rules == rules.base else NO_COACH_FOR_HOUSE_RULES

    def _trouble_with(self, rules: RuleSet) -> str | None:
        is_missing = self._arrived.get(rules.id) is False
        return self.why_never_solved(rules) or (_NOT_DOWNLOADED if is_missing else None)

    def _load_if_here(self, rules: RuleSet) -> "Solver":
        if self._arrived.get(rules.id):
            return self._load_solver(rules)
        if not self.why_never_solved(rules):
            self.wanted.add(rules.id)
        trouble = self._trouble_with(rules)
        raise MissingTableError(trouble) if trouble else NotReadyError(_DOWNLOADING)


def _refuse(_: RuleSet) -> NoReturn:
    raise MissingTableError(NEEDS_A_COMPUTER)
