"""Cells, their addresses, and the ways people write points in them."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from fivedice.records.settings import Problem

_SCRATCH = re.compile(r"[-\u2010-\u2015−/\\]+|[xX×✗✘✕✖❌øØ]")
_TICK = "[xX×✗✘✕✖❌✓✔✅☑√vV|I*•]"
_NUMBER = re.compile(r"\+?(\d{1,4}|\d[,. '’]\d{3}(?<!000))(?:[.,]0+)?\s*(?:pts?\.?|points?)?", re.I)


class Cell(NamedTuple):
    """`row` counts from 1, and `column` from 0."""

    sheet: str
    row: int
    column: int
    text: str

    @property
    def address(self) -> str:
        return f"{self.sheet}{'!' * bool(self.sheet)}{column_name(self.column)}{self.row}"

    def problem(self, code: str, message: str) -> Problem:
        """A column below 0 stands for something that the sheet lacks, so has no address."""
        exists = self.column >= 0
        where = f"row {self.row}" + (f", column {column_name(self.column)}" if exists else "")
        where = f'Sheet "{self.sheet}", {where}' if self.sheet else f"R{where[1:]}"
        return Problem(code, where, message, self.address if exists else None, self.text[:100])


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Sheet:
    """Without its empty rows. A text file's one sheet has no name."""

    name: str
    rows: list[Row]

    def cell(self, row: Row, column: int) -> Cell:
        return Cell(self.name, row.number, column, row.at(column))


def column_name(column: int) -> str:
    more, letter = divmod(column, 26)
    return (column_name(more - 1) if more else "") + chr(ord("A") + letter)


def column_number(name: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**place for place, c in enumerate(name[::-1])) - 1


def plain(text: str) -> str:
    """Without the invisible marks and wide digits that come with pasting."""
    visible = (char for char in text if unicodedata.category(char) != "Cf" and char != "\ufe0f")
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())


@lru_cache(maxsize=8192)
def points_in(text: str) -> int | None:
    """A scratch is 0. None for anything that is not points."""
    text = plain(text).strip("'")
    if _SCRATCH.fullmatch(text):
        return 0
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?[0-3]", text) and Decimal(text) % 1 == 0:
        return int(Decimal(text))
    number = _NUMBER.fullmatch(text.removeprefix("=").strip('"'))
    return int(re.sub(r"\D", "", number[1])) if number else None


def is_score(text: str) -> bool:
    return points_in(text) is not None


@lru_cache(maxsize=1024)
def ticks_in(text: str) -> int | None:
    marks = re.sub(r"[\s,;]", "", plain(text))
    if marks.lower() in ("yes", "y", "true"):
        return 1
    if marks.lower() in ("no", "n", "false", "none", "☐"):
        return 0
    return len(marks) if re.fullmatch(f"{_TICK}+", marks) else None
