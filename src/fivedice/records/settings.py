"""What can be wrong with a file, and how its owner settles that."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from fivedice.rules import FivediceError
from fivedice.rules.words import quoted

LARGEST_FILE = 20 * 1024 * 1024
LARGEST_UNPACKED = 200 * 1024 * 1024

DateOrder = Literal["dmy", "mdy", "ymd"]
Totals = Literal["boxes", "written"]


class FileTooLargeError(FivediceError):
    def __init__(self, what: str = f"is over {LARGEST_FILE >> 20} MB") -> None:
        super().__init__("file_too_large", f"That file {what}. Split it, and import the parts.")


@dataclass(frozen=True)
class Settings:
    """`cells` replaces the text at addresses such as "D5" or "March!D5"."""

    rules: str | None = None
    dates: DateOrder | None = None
    totals: Totals | None = None
    blanks_are_zero: bool = False
    player: str | None = None
    cells: Mapping[str, str] = field(default_factory=dict)
    skip: bool = False
    duplicates: bool = False


@dataclass(frozen=True)
class Problem:
    """`cell` is the address at which a new value would settle it, if there is one."""

    code: str
    where: str
    message: str
    cell: str | None = None
    value: str = ""


class ProblemError(Exception):
    """Carries a problem out of the code that reads one thing."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def read_cells(pairs: Iterable[str]) -> dict[str, str]:
    """From texts such as "D5=15"."""
    cells = {}
    for pair in pairs:
        match = re.fullmatch(r"((?:.*?!)?[A-Za-z]+\d+)=(.*)", pair, re.DOTALL)
        if not match:
            raise FivediceError("bad_request", f"Cannot read {quoted(pair)}. Write it like D5=15.")
        cells[match[1]] = match[2]
    return cells
