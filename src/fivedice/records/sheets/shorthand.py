"""What people leave unwritten because a reader can tell: a year, or the same as above."""

import re

from fivedice.records.sheets.cells import Row, Sheet
from fivedice.records.sheets.dates import MONTH, date_in, days_in, month_number
from fivedice.records.sheets.words import key_of, label_of, listed, names_boxes

_DITTO = {'"', "''", ",,", "〃", "„", "“", "”", '-"-', "-''-", "-||-", "do.", *listed("ditto")}
_DAY, _MONTH, _YEAR = ({*map(key_of, listed(part))} for part in ("day", "month", "year"))
_WITHOUT_A_YEAR = re.compile(
    rf"(?:\w+[.,]? )?(?:\d\d?\w{{0,2}}\W{{0,2}}(?:of )?({MONTH})"
    rf"|({MONTH})\W{{0,2}}\d\d?[a-z]{{0,2}})\.?",
    re.IGNORECASE,
)
_IN_FIGURES = re.compile(r"\d\d?([./])\d\d?\.?")
_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-/–](\d\d|\d{4})(?![-/\d]))?(?!\d)")
_LONGEST_SHORTHAND = 30


def write_out(sheet: Sheet) -> None:
    above: dict[int, str] = {}
    parts: list[int] = []
    date_column, years = -1, _Years(sheet.name)
    for number, row in enumerate(sheet.rows):
        cells = dict(row.items())
        if not _DITTO.isdisjoint(map(str.lower, row.texts)):
            cells |= {c: above.get(c, t) for c, t in cells.items() if t.lower() in _DITTO}
        above |= cells
        if not any(text[0].isdigit() for text in row.texts):  # It may be a heading.
            date_column = next((c for c, t in row.items() if label_of(t) == "date"), date_column)
            if found := _parts_of_a_date(cells):
                parts, date_column = found, found[0]
                cells = {c: t for c, t in cells.items() if c not in parts[1:]} | {parts[0]: "Date"}
        elif parts and cells.get(parts[0], "").rstrip(".").isdigit():
            day, month, year = (cells.pop(c, "") or above.get(c, "") for c in parts)
            month = str(month_number(month) or month).rstrip(".")
            year = f"20{year}" if len(year) == 2 else year or str(years.year)
            cells[parts[0]] = f"{year}-{month:0>2}-{day.rstrip('.'):0>2}"
        for column, text in cells.items():
            if not text.isdigit() or len(cells) == 1:
                cells[column] = years.completed(text, column == date_column, len(cells) == 1)
        if (*cells.values(),) != row.texts:
            sheet.rows[number] = Row.of(row.number, dict(sorted(cells.items())))


def _parts_of_a_date(cells: dict[int, str]) -> list[int]:
    """The columns of the day, the month and the year, which may be -1."""
    keys = {key_of(text): column for column, text in cells.items()}
    found = [next((keys[key] for key in keys if key in part), -1) for part in (_DAY, _MONTH, _YEAR)]
    return found if min(found[:2]) >= 0 and not names_boxes(cells.values()) else []


class _Years:
    """A date without a year has that of the title or the date above it, or else of the tab."""

    def __init__(self, tab: str) -> None:
        self.year, self._month, self._may_turn, self._latest = 0, 0, False, ""
        self._hear(tab)

    def _hear(self, title: str) -> None:
        if found := _YEARS.search(title):
            self.year, self._month, self._may_turn = int(found[1]), 0, bool(found[2])

    def completed(self, text: str, is_a_date: bool, is_a_title: bool) -> str:
        if len(text) <= _LONGEST_SHORTHAND and (short := _WITHOUT_A_YEAR.fullmatch(text)):
            return self._with_year(text.rstrip("."), " ", month_number(short[1] or short[2]))
        if is_a_date and (short := _IN_FIGURES.fullmatch(text)):
            return self._with_year(text.rstrip("."), short[1], 0)
        if (is_a_date or is_a_title) and date_in(text):
            self._latest = text
        elif is_a_title:
            self._latest = "" if _YEARS.search(text) else self._latest
            self._hear(text)
        return text

    def _with_year(self, text: str, mark: str, month: int) -> str:
        if days := [*days_in(date_in(self._latest)).values()]:
            self.year, self._may_turn = days[0].year, True
            self._month = days[0].month if len(days) == 1 else 0
        # A list may run over New Year either way, most plainly in a season or after a whole date.
        if month and self._month and abs(month - self._month) > (6 if self._may_turn else 9):
            self.year += 1 if month < self._month else -self._may_turn
        self._month, self._latest = month, ""
        return f"{text}{mark}{self.year}" if self.year else text
