"""Cells, their addresses, and the ways people write points in them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fivedice.records.exchange.settings import Answer, Problem
from fivedice.records.sheets.words import ABSENT, NO, YES, hint_of, key_of
from fivedice.rules.text.messages import Message

USUAL_TOTALS = range(50, 3000)
_FOR_THE_WINNER = "*★☆⭐🌟🏆👑🥇 "
_NUMBER = re.compile(
    r"\+?(\d{1,5}|\d\d?[,. '’]\d{3}(?<!000))(?:[.,]0+)?\s*(?:pts?\.?|points?)?", re.I
)


class Cell(NamedTuple):
    """`row` counts from 1, and `column` from 0. A column of -1 is for what the sheet lacks."""

    sheet: str
    row: int
    column: int
    text: str

    @property
    def address(self) -> str:
        return place(self.sheet, f"{column_name(self.column)}{self.row}")

    def problem(self, code: str, message: str, *answers: Answer) -> Problem:
        sheet, row, column = self.sheet, self.row, column_name(self.column)
        where = Message("Row %(row)s", row=row)
        if sheet:
            where = Message('Sheet "%(sheet)s", row %(row)s', sheet=sheet, row=row)
        if column:
            where = Message("%(row)s, column %(column)s", row=where, column=column)
        return Problem(code, where, message, self.address if column else None, self.text, answers)


class Row(NamedTuple):
    """Only its filled cells. Rows that fill the same columns share their `columns`."""

    number: int
    columns: dict[int, int]
    texts: tuple[str, ...]

    @classmethod
    def of(cls, number: int, cells: Mapping[int, str]) -> "Row":
        return cls(number, _positions(tuple(cells)), tuple(cells.values()))

    def at(self, column: int) -> str:
        return self.texts[self.columns[column]] if column in self.columns else ""

    def items(self) -> Iterator[tuple[int, str]]:
        return zip(self.columns, self.texts, strict=True)


@lru_cache(maxsize=1024)
def _positions(columns: tuple[int, ...]) -> dict[int, int]:
    return {column: position for position, column in enumerate(columns)}


@dataclass
class Sheet:
    """Without its empty rows. `roles`, `labels` and `spellings` are its owner's answers."""

    name: str
    rows: list[Row]
    is_hidden: bool = False
    counts_from_1904: bool = False
    is_from_a_program: bool = False
    roles: dict[tuple[int | None, int | None], str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    named_rules: str | None = None  # Those that were given, or that its title or its tab names.
    spellings: Mapping[str, str] = field(default_factory=dict)

    def cell(self, row: Row, column: int) -> Cell:
        return Cell(self.name, row.number, column, row.at(column))

    def role_of(self, row: Row) -> str | None:
        return self.roles.get((row.number, None))

    def label(self, text: str) -> str | None:
        answer = self.labels.get(text)
        return hint_of(text) if answer in (None, "name", "summary", "absent") else answer


def place(sheet: str, within: object) -> str:
    return f"{sheet}!{within}" if sheet else str(within)


def column_name(column: int) -> str:
    return "" if column < 0 else column_name(column // 26 - 1) + chr(ord("A") + column % 26)


def plain(text: str) -> str:
    """Without the invisible marks and wide digits that come with pasting."""
    visible = re.sub("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFKC", visible).split())


@lru_cache(maxsize=8192)
def points_in(text: str) -> int | None:
    """A scratch is 0. None for anything that is not points."""
    text = plain(text).strip("'")
    text = text.strip(_FOR_THE_WINNER) if re.search(r"\d", text) else text
    if re.fullmatch(r"\d{1,4}( ?\+ ?\d{1,4}){1,30}\+?", text):
        return sum(map(int, re.findall(r"\d+", text)))
    if re.fullmatch(r"[-\u2010-\u2015−/\\]+|[xX×✗✘✕✖❌øØ]", text):
        return 0
    if re.fullmatch(r"\d(\.\d{1,9})?[eE]\+?0?[0-3]", text) and round(float(text), 6).is_integer():
        return round(float(text))
    number = _NUMBER.fullmatch(text.removeprefix("=").strip('"'))
    return int(re.sub(r"\D", "", number[1])) if number else None


@lru_cache(maxsize=8192)
def is_figure(text: str) -> bool:
    """Loosely, so that "301?" or a formula with no saved value is reported and not passed over."""
    return points_in(text.rstrip("?!")) is not None or text.startswith("=")


def is_total(text: str) -> bool:
    return (points_in(text.rstrip("?!")) or 0) in USUAL_TOTALS or text.startswith("=")


def is_absence(text: str) -> bool:
    return not text or points_in(text) == 0 or (text[0].isalpha() and key_of(text) in ABSENT)


def ticks_in(text: str) -> int | None:
    marks = re.sub(r"[\s,;]", "", plain(text))
    if key_of(marks) in YES | NO or marks == "☐":
        return int(key_of(marks) in YES)
    return len(marks) if re.fullmatch("[xX×✗✘✕✖❌✓✔✅☑√vV|I*•]+", marks) else None


def mostly(fits: Callable[[str], object], texts: Iterable[str]) -> bool:
    """Whether at least half of the first 200 texts fit."""
    sample = [*islice(texts, 200)]
    return 2 * sum(bool(fits(text)) for text in sample) >= len(sample) > 0
