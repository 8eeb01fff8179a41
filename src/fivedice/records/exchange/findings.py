"""What reading a file gives, whatever its format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fivedice.records.exchange.settings import Problem
from fivedice.store.house_rules import Remembered
from fivedice.store.practice import Answered, PractisedSlip
from fivedice.store.renaming import Renamed
from fivedice.store.results import Record

_MOST_PROBLEMS = 1000


@dataclass(frozen=True)
class ColumnView:
    name: str
    place: str
    role: str


@dataclass(frozen=True)
class RowView:
    """`rows_after` counts the rows after this one that are not shown."""

    number: int
    place: str
    role: str
    cells: list[str]
    rows_after: int


@dataclass(frozen=True)
class TableView:
    layout: str
    columns: list[ColumnView]
    rows: list[RowView]


@dataclass(frozen=True)
class SheetView:
    """`left_out` says why the sheet is not used. `more_tables` counts those that are not shown."""

    name: str
    place: str
    left_out: str | None
    tables: list[TableView]
    more_tables: int


@dataclass(frozen=True)
class Extras:
    """What a record book holds beside its games."""

    house_rules: Sequence[Remembered] = ()
    renamed: Sequence[Renamed] = ()
    answers: Sequence[Answered] = ()
    slips: Sequence[PractisedSlip] = ()
    deleted: Sequence[str] = ()
    link_names: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Findings:
    """`places` has, for each of `games`, the cell or the id by which it can be left out.

    `troubled` counts the games that have problems, and `dropped` those that an answer took out.
    Neither are among `games`. `series` has the ids of the games of each evening.
    """

    games: list[Record] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    more_problems: int = 0
    troubled: int = 0
    dropped: int = 0
    layouts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sheets: list[SheetView] = field(default_factory=list)
    series: dict[str, list[str]] = field(default_factory=dict)
    extras: Extras = field(default_factory=Extras)

    def add(self, game: Record, place: str) -> None:
        self.games.append(game)
        self.places.append(place)

    def add_trouble(self, problems: list[Problem]) -> None:
        """For a game that cannot be imported as it stands."""
        self.add_problems(problems)
        self.troubled += 1

    def add_problems(self, problems: list[Problem]) -> None:
        kept = problems[: max(0, _MOST_PROBLEMS - len(self.problems))]
        self.problems += kept
        self.more_problems += len(problems) - len(kept)

    def add_table(self, layout: str, questions: list[Problem], left_out: bool) -> None:
        """`left_out` says that each question is about a row that is not among the games."""
        if layout not in self.layouts:
            self.layouts.append(layout)
        self.add_problems(questions)
        self.troubled += len(questions) * left_out

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)
