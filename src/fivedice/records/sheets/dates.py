"""Dates as people spell them. An order of day and month is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from fivedice.records.settings import DateOrder, ProblemError
from fivedice.records.sheets.cells import Cell, Sheet, plain
from fivedice.rules.words import one_of, quoted

_MONTHS = "january february march april may june july august september october november december"
_MONTH = f"(?:{'|'.join(month[:3] for month in _MONTHS.split())})[a-z]*"
_TIME = (
    r"[ T,]*(at )?(?<!\d)\d{1,2}(:\d\d){1,2}(\.\d+)? ?([ap]\.?m\.?)? ?(z|utc|gmt|[+-]\d\d:?\d\d)?"
)
_WEEKDAY = "(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
_FILLER = rf"\b({_WEEKDAY}|of|the|on|date)\b|(?<=\d)(st|nd|rd|th)\b"
_WITHIN_TEXT = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}"
    rf"|\b(\d\d?\w{{0,2}}\.? (of )?{_MONTH}|{_MONTH}\.? \d\d?\w{{0,2}})[.,]? (\d{{4}}|\d\d)\b",
    re.IGNORECASE,
)
_NOT_OF_A_GAME = re.compile(r"export|print|updat|generat|creat|saved|as of|since|until|from", re.I)
_SPREADSHEET_EPOCH = date(1899, 12, 30)
YEARS = range(1900, 2200)

# A reading that holds in any order.
_ANY = "any"


@lru_cache(maxsize=65_536)
def readings(text: str) -> dict[str, date]:
    """The date in each order that gives one."""
    text = re.sub(_FILLER, " ", without_time(text).lower())
    if serial := re.fullmatch(r"\s*([2-6]\d{4})([.,]\d+)?\s*", text):
        return {_ANY: _SPREADSHEET_EPOCH + timedelta(int(serial[1]))}
    words = re.findall(r"[a-z]+|\d+", re.sub(r"^\s*(\d{4})(\d\d)(\d\d)\s*$", r"\1 \2 \3", text))
    numbers = [word for word in words if word.isdigit() and len(word) <= 4]
    months = [
        str(number)
        for number, month in enumerate(_MONTHS.split(), 1)
        for word in words
        if len(word) >= 3 and month.startswith(word)
    ]
    if len(words) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return {}
    if months:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        orders = {_ANY: (year, months[0], day)}
    elif len(words[0]) == 4:
        orders = {_ANY: (words[0], words[1], words[2])}
    else:
        first, second, third = words
        orders = {"dmy": (third, second, first), "mdy": (third, first, second)}
        if len(third) == 2:
            orders["ymd"] = (first, second, third)
    return {order: day for order, parts in orders.items() if (day := _date(*parts))}


def _date(year: str, month: str, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if 2000 + number <= datetime.now().astimezone().year + 1 else 1900
    try:
        return date(number, int(month), int(day)) if number in YEARS else None
    except ValueError:
        return None


def date_in_title(cell: Cell) -> Cell | None:
    """As in "Dice night, 14 March 2025"."""
    found = cell.text if is_date(cell.text) else None
    if not found and not _NOT_OF_A_GAME.search(cell.text):
        # What is shaped like a date and is none, such as 31/02/2024, goes on to be reported.
        matches = _WITHIN_TEXT.finditer(cell.text)
        found = next((m[0] for m in matches if m[1] or readings(m[0])), None)
    return cell._replace(text=found) if found else None


def date_in_name(sheet: Sheet) -> Cell | None:
    return date_in_title(Cell(sheet.name, 1, -1, sheet.name))


@lru_cache(maxsize=65_536)
def without_time(text: str) -> str:
    return re.sub(_TIME, " ", plain(text), flags=re.IGNORECASE)


def is_date(text: str) -> bool:
    """For a cell that no heading calls a date, where a bare number is none."""
    return len(text) < 60 and not text.isdigit() and bool(readings(text))


class Calendar:
    """Reads one file's dates in one order: the one given, or the only one that fits them all."""

    def __init__(self, texts: Iterable[str], order: DateOrder | None) -> None:
        self._given = order
        self._tomorrow = datetime.now().astimezone().date() + timedelta(1)
        in_doubt = [text for text in set(texts) if readings(text) and _ANY not in readings(text)]
        fitting = {"dmy", "mdy", "ymd"}.intersection(*map(readings, in_doubt))
        # With slashes or dots, people put a short year last.
        if len(fitting) > 1 and not any("-" in text for text in in_doubt):
            fitting.discard("ymd")
        self._orders = {order} if order else fitting

    def read(self, cell: Cell) -> str:
        found = readings(cell.text)
        days = {day for order, day in found.items() if order == _ANY or order in self._orders}
        if not days and not self._given:  # The file mixes orders.
            days = {day for order, day in found.items() if order != "ymd" or len(found) == 1}
        if len(days) == 1 and min(days) > self._tomorrow:
            raise ProblemError(cell.problem("bad_date", f"{quoted(cell.text)} is in the future."))
        if len(days) == 1:
            return days.pop().isoformat()
        if days:
            day_first = dict.fromkeys(day for day in found.values() if day in days)
            either = one_of(f"{day.day} {day:%B %Y}" for day in day_first)
            raise ProblemError(
                cell.problem("date_order", f"{quoted(cell.text)} could be {either}.")
            )
        message = f"Cannot read {quoted(cell.text)} as a date. Write it like 2025-03-14."
        raise ProblemError(cell.problem("bad_date", message))
