"""Dates as people spell them. An order of day and month is never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dateutil.parser import parse, parserinfo

from fivedice.records.exchange.limits import YEARS
from fivedice.records.exchange.settings import Answer, DateOrder, Problem
from fivedice.records.sheets.cells import Cell, Row, plain
from fivedice.records.sheets.day_words import day_in_words
from fivedice.records.sheets.words import CALENDAR, LANGUAGES, key_of, listed
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted

_NAMES = zip(*(words["months"].split(",") for words in LANGUAGES), strict=True)
_MONTHS = [tuple(" ".join(names).split()) for names in _NAMES]
MONTH = f"(?:{'|'.join(name for names in _MONTHS for name in names)})"
_WITHIN_TEXT = re.compile(
    rf"(?<![\d.])(\d{{1,4}}([-/.])\d\d?\2\d{{2,4}}|\d\d?\w{{0,2}}\W{{0,2}}(of )?{MONTH}"
    rf"(\W{{0,2}}\d{{4}}|[- ]\d\d)|\b{MONTH}\W{{1,2}}\d\d?\w{{0,2}},? \d{{4}})(?![\d:])",
    re.IGNORECASE,
)
_NOT_WHEN_PLAYED = re.compile("|".join(listed("not_when_played")), re.IGNORECASE)
_ANY_ORDER = "any"
_LONGEST_OCCASION = 40
_DEFAULTS = (datetime(4, 1, 1, tzinfo=UTC), datetime(8, 3, 3, tzinfo=UTC))


class _Spellings(parserinfo):
    JUMP = [*parserinfo.JUMP, ":", *listed("weekday"), *listed("date_filler")]  # noqa: RUF012
    MONTHS = _MONTHS  # type: ignore[assignment]

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """A short year is in the past, however far."""
        full = super().convertyear(year, century_specified)
        return full - 100 * (year < 100 and full > datetime.now(UTC).year + 1)


_ORDERS = {"dmy": _Spellings(dayfirst=True), "mdy": _Spellings(), "ymd": _Spellings(yearfirst=True)}


def _parse(text: str, order: str) -> date | None:
    try:
        # A text that lacks a part would take it from the default, so two defaults are tried.
        day, same = (parse(text, _ORDERS[order], default=d, ignoretz=True) for d in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    return day.date() if day.date() == same.date() and day.year in YEARS else None


@lru_cache(maxsize=65_536)
def days_in(text: str) -> dict[str, date]:
    """The date in each order that gives one."""
    text = plain(text)
    if len(text) > 50 or not re.search(r"\d\D+\d|\d{8}", text):
        return {}
    numbers = re.match(r"\D*(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d+)(?![\d:])", text)
    if not numbers:
        day = _parse(text, "mdy")
        return {_ANY_ORDER: day} if day else {}
    first, second, third = map(int, numbers.groups())
    # dateutil swaps parts that do not fit the order that it was given.
    wanted = {"dmy": (first, second), "mdy": (second, first), "ymd": (third, second)}
    days = {order: _parse(text, order) for order in wanted}
    return {order: d for order, d in days.items() if d and (d.day, d.month) == wanted[order]}


@lru_cache(maxsize=65_536)
def date_in(text: str) -> str:
    """The date in a title such as "Dice night, 14 March 2025", even one such as 31/02/2024."""
    found = not _NOT_WHEN_PLAYED.search(text) and _WITHIN_TEXT.search(text)
    return (text if days_in(text) else found[0]) if found else ""


def is_an_occasion(text: str) -> bool:
    """Such as "Easter" or "Christmas 2024", as against a date that is miswritten or cut short."""
    words = (word for word in re.findall(r"[^\W\d]{3,}", text) if key_of(word) not in CALENDAR)
    has_a_day = days_in(text) or date_in(text) or re.search(rf"\d\W{{0,2}}{MONTH}\b", text, re.I)
    is_words = not re.search(r"\d", text) or (any(words) and not has_a_day)
    return len(text) <= _LONGEST_OCCASION and text[0] != "#" and bool(is_words)


def month_number(name: str) -> int:
    """0 for any other word."""
    word = name.lower().rstrip(".")
    return next((number for number, names in enumerate(_MONTHS, 1) if word in names), 0)


def has_date(row: Row) -> bool:
    return any(map(date_in, row.texts))


class Calendar:
    """Reads one file's dates in one order: the one given, or the only one that fits them all."""

    def __init__(self, texts: Iterable[str], order: DateOrder | None) -> None:
        in_doubt = [text for text in {*texts} if days_in(text).keys() - {_ANY_ORDER}]
        fitting = {*_ORDERS}.intersection(*map(days_in, in_doubt))
        # With slashes or dots, people put a short year last.
        if len(fitting) != 1 and not any(text.count("-") > 1 for text in in_doubt):
            fitting = fitting - {"ymd"} or {"dmy", "mdy"}
        self._orders = {_ANY_ORDER, *([order] if order else fitting or _ORDERS)}
        self._tomorrow = datetime.now().astimezone().date() + timedelta(1)

    def days(self, text: str, counts_from_1904: bool) -> tuple[date, ...]:
        """Those that the text can mean. A bare number counts days, as spreadsheets do."""
        if serial := re.fullmatch(r"([2-6]\d{4})([.,]\d+)?", text):
            epoch = date(1904, 1, 1) if counts_from_1904 else date(1899, 12, 30)
            return (epoch + timedelta(int(serial[1])),)
        return (*{day: None for order, day in days_in(text).items() if order in self._orders},)

    def read(self, cell: Cell, counts_from_1904: bool) -> str | Problem | None:
        """An occasion, such as "Easter", has no date."""
        if is_an_occasion(cell.text):
            return None
        days = self.days(cell.text, counts_from_1904)
        if len(days) == 1 and days[0] <= self._tomorrow:
            return days[0].isoformat()
        text, orders = quoted(cell.text), [o for o in days_in(cell.text) if o in self._orders]
        if len(days) > 1:
            either = one_of(map(day_in_words, days))
            message = Message("%(text)s could be %(days)s.", text=text, days=either)
            return cell.problem("date_order", message, *Answer.each("dates", "", *orders))
        if days:
            return cell.problem("bad_date", Message("%(text)s is in the future.", text=text))
        message = Message("Cannot read %(text)s as a date. Write it like 2025-03-14.", text=text)
        return cell.problem("bad_date", message)
