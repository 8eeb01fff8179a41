"""What reading a file gives, whatever its format."""

from dataclasses import dataclass, field

from fivedice.records.settings import Problem
from fivedice.store.results import Record


@dataclass
class Reading:
    """`troubled` counts the games that have problems, and so are not among `games`.

    `continued` are those of `games` that the book has with fewer moves.
    """

    games: list[Record] = field(default_factory=list)
    continued: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    troubled: int = 0
    layouts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)
