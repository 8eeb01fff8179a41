"""A text or a workbook as sheets of text cells."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from fivedice.records.exchange.limits import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    FileTooLargeError,
)
from fivedice.records.sheets.cells import Row, Sheet, is_figure
from fivedice.records.sheets.words import label_of
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps

# What a spreadsheet would take for a formula, a number or a date. An apostrophe keeps it text.
NEEDS_ESCAPE = r"[-=+@'\d]"
# No name, date or score is this long, so the rest of a cell is never looked at.
_LONGEST_TEXT = 200
_ROWS_AT_ONCE = 100
_CELLS_OF_A_SAMPLE = 200_000

Record = TypeVar("Record", bound=Sequence[object])


def text_sheet(
    text: str, separator: str | None, is_limited: bool, most_rows: int | None
) -> Steps[list[Sheet]]:
    def lines_with_sense(mark: str) -> int:
        lines = (line.split(mark) for line in text[:20_000].splitlines() if mark in line)
        return sum(any(is_figure(c.strip('" ')) or label_of(c[:80]) for c in n) for n in lines)

    # A decimal comma also splits a line into figures, so the comma loses a tie.
    separator = separator or max("\t;|,", key=lines_with_sense)
    if is_limited and text.count(separator) > MOST_CELLS:
        raise FileTooLargeError.of_rows()
    return [Sheet("", (yield from rows_of(_sample(_records(text, separator), most_rows))))]


def _sample(records: Iterable[Record], most_rows: int | None) -> Iterator[Record]:
    """Of a very wide table, fewer rows will do."""
    cells = 0
    for record in islice(records, most_rows):
        if most_rows and (cells := cells + len(record)) > _CELLS_OF_A_SAMPLE:
            return
        yield record


def _records(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(len(text) + 1)
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text))
    for row, record in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
        swallowed = (line for line in "".join(record).splitlines()[1:] if separator in line)
        if any(is_figure(cell[:20]) for line in swallowed for cell in line.split(separator)):
            message = Message("Row %(row)s has a quotation mark that is never closed.", row=row)
            raise FivediceError("bad_file", message)
        yield [re.sub(f"^'(?={NEEDS_ESCAPE})", "", c) if c[:1] == "'" else c for c in record]


def rows_of(records: Iterable[Sequence[object]]) -> Steps[list[Row]]:
    rows = []
    for number, record in enumerate(records, 1):
        if len(record) > MOST_COLUMNS:
            raise FileTooLargeError.of_rows()
        if cells := {n: t for n, v in enumerate(record) if v is not None and (t := _text(v))}:
            rows.append(Row.of(number, cells))
        if number % _ROWS_AT_ONCE == 0:
            yield 0
    return rows


@lru_cache(maxsize=8192, typed=True)  # Equal texts share one string, which saves much memory.
def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = str(getattr(value, "text", value))  # An array formula is an object.
    return text.strip()[:_LONGEST_TEXT].removesuffix(" 00:00:00")


def older_worksheets(content: bytes, most_rows: int | None) -> Steps[list[Sheet]]:
    """For XLS and ODS, where formulas always have their values."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    warnings.filterwarnings("ignore", "The default load_merged_cells")  # They are not used here.
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    for tab in (tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet):
        cells = book.get_sheet_by_name(tab.name)
        last_row, last_column = cells.end or (0, 0)
        if last_row >= MOST_ROWS or last_row * last_column > MOST_CELLS:
            raise FileTooLargeError.of_rows()
        rows = yield from rows_of(cells.to_python(skip_empty_area=False, nrows=most_rows))
        sheets.append(Sheet(tab.name, rows, tab.visible != SheetVisibleEnum.Visible))
    return sheets


def worksheets(content: bytes, is_limited: bool, most_rows: int | None) -> Steps[list[Sheet]]:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # They are about looks, not values.
    sheets, padding = [], 0

    def cells_of(tab: Any, values_only: bool) -> Iterator[Sequence[Any]]:  # noqa: ANN401
        nonlocal padding
        tab.reset_dimensions()  # Some programs get them wrong.
        for number, row in enumerate(_sample(tab.iter_rows(values_only=values_only), most_rows), 1):
            # openpyxl pads each row up to its last cell, and gives the empty rows too.
            padding += (len(row) + 1) * values_only
            if is_limited and (number > MOST_ROWS or padding > MOST_CELLS):
                raise FileTooLargeError.of_rows()
            yield row

    book, solved = load_workbook(io.BytesIO(content), read_only=True), None
    for tab in book.worksheets:
        rows = yield from rows_of(cells_of(tab, True))
        if any(text[0] == "=" for row in rows for text in row.texts):
            solved = solved or load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            written = {row.number: row for row in rows}
            cells = enumerate(cells_of(solved[tab.title], False), 1)
            saved = (_saved(row, written[n]) if n in written else () for n, row in cells)
            rows = yield from rows_of(saved)
        sheets.append(Sheet(tab.title, rows, tab.sheet_state != "visible", book.epoch.year == 1904))
    return sheets


def _saved(cells: Sequence[Any], written: Row) -> list[object]:
    """A formula stays if its value was not saved. One whose value is "" has the type "str"."""
    lacking = (cell.value is None and cell.data_type != "str" for cell in cells)
    return [written.at(n) if lacks else cells[n].value for n, lacks in enumerate(lacking)]
