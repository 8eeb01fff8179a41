"""A file's bytes as sheets of text cells, however it was saved."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime

from fivedice.records.settings import LARGEST_UNPACKED, FileTooLargeError
from fivedice.records.sheets.cells import Row, Sheet, is_score
from fivedice.records.sheets.labels import label_of
from fivedice.rules import FivediceError

# What a spreadsheet would take for a formula, a number or a date. An apostrophe keeps it text.
NEEDS_ESCAPE = r"[-=+@'\d]"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARACTERS_SAMPLED = 20_000
_MOST_CELLS = 30_000_000
_FORMULA_WITHOUT_VALUE = re.compile(rb'(?<!t="str")><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')
_SAVE_AS = "Save it as CSV or XLSX, without a password."


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def sheets_in(content: bytes) -> list[Sheet]:
    return _workbook(content) if is_zip(content) else [Sheet("", _rows(_records(decode(content))))]


def decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8")
    start = content[:200]
    if encoding == "utf-8" and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # Line by line, as a file that was added to by hand may have both.
        text = "".join(map(_utf8_or_windows, content.splitlines(keepends=True)))
    if "\0" in text.rstrip("\0") or text.startswith("%PDF"):
        raise FivediceError("bad_file", f"That file is no sheet that fivedice reads. {_SAVE_AS}")
    return text.replace("\ufeff", "").rstrip("\0\x1a")


def _utf8_or_windows(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _delimiter(text: str) -> str:
    """The one that leaves the most cells that mean something."""
    lines = text[:_CHARACTERS_SAMPLED].splitlines()

    def sense(mark: str) -> float:
        cells = [cell.strip(' "') for line in lines if mark in line for cell in line.split(mark)]
        meaningful = sum(bool(is_score(cell) or label_of(cell)) for cell in cells)
        # A decimal comma also splits into numbers, so the comma has to win clearly.
        return meaningful / 2.5 if mark == "," else meaningful

    return max(",\t;|", key=sense)


def _records(text: str) -> Iterator[list[str]]:
    delimiter, row = _delimiter(text), 1
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            if any(_runs_on(cell, delimiter) for cell in record if "\n" in cell or "\r" in cell):
                raise csv.Error
            yield [re.sub(f"^'(?={NEEDS_ESCAPE})", "", c) if c[:1] == "'" else c for c in record]
            row += 1
    except csv.Error:
        raise FivediceError(
            "bad_file", f"Row {row} has a quotation mark that is never closed. Remove it."
        ) from None


def _runs_on(cell: str, delimiter: str) -> bool:
    """Whether a cell has swallowed the rows below it."""
    return any(
        sum(map(is_score, line.split(delimiter))) > 0
        for line in cell.splitlines()[1:]
        if delimiter in line
    )


def _rows(records: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _workbook(content: bytes) -> list[Sheet]:
    cells = 0

    def counted(rows: Iterable[Sequence[object]]) -> Iterator[list[str]]:
        nonlocal cells
        for row in rows:
            cells += len(row)  # One far-off cell is a few bytes, yet pads its whole row.
            if cells > _MOST_CELLS:
                raise FileTooLargeError("has too many cells")
            yield [_text(value) for value in row]

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise FileTooLargeError(f"unpacks to over {LARGEST_UNPACKED >> 20} MB")
            unsolved = any(
                _FORMULA_WITHOUT_VALUE.search(archive.read(name))
                for name in archive.namelist()
                if name.startswith("xl/worksheets/")
            )
        with warnings.catch_warnings(action="ignore"):
            sheets = [Sheet(name, _rows(counted(rows))) for name, rows in _values(content, True)]
            if unsolved:  # Their text goes in, so that they are reported and not taken for empty.
                for sheet, (_, rows) in zip(sheets, _values(content, False), strict=True):
                    sheet.rows = _with_formulas(sheet.rows, _rows(counted(rows)))
            return sheets
    except FivediceError:
        raise
    except Exception:
        # A damaged workbook fails in the zip, the XML or openpyxl, each in many ways.
        raise FivediceError("bad_file", f"That workbook cannot be read. {_SAVE_AS}") from None


def _values(content: bytes, solved: bool) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=solved)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs get them wrong.
        yield sheet.title, sheet.iter_rows(values_only=True)


def _with_formulas(values: list[Row], formulas: list[Row]) -> list[Row]:
    solved = {row.number: row for row in values}
    return [
        Row(number, [solved.get(number, Row(0, [])).at(n) or text for n, text in enumerate(cells)])
        for number, cells in formulas
    ]


def _text(value: object) -> str:
    if isinstance(value, datetime) and not (value.hour or value.minute):
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
