"""How large a file may be. fivedice's own exports may be far larger than other files."""

import re
import zlib
from contextlib import suppress
from typing import Self

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

LARGEST_FILE = 20 * 1024 * 1024
LARGEST_UNPACKED = 60 * 1024 * 1024
# A workbook's different texts are read all at once. A score sheet has few.
LARGEST_TEXTS = 3 * 1024 * 1024
LARGEST_EXPORT = 2000 * 1024 * 1024
# Cells count with the empty ones before the last of each row.
MOST_ROWS, MOST_COLUMNS, MOST_CELLS, MOST_CARDS = 320_000, 16_384, 6_000_000, 320_000
YEARS = range(1900, 2200)

GZIP_START, ZIP_START = b"\x1f\x8b", b"PK\x03\x04"
DATABASE_START = b"SQLite format 3\0"
# An exported workbook has this as its zip comment. A spreadsheet program drops it on saving.
WORKBOOK_MARK = b"fivedice export"
# It starts with this part, which no spreadsheet program puts first.
_FIRST_PART = b"docProps/app.xml"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
# An export shows itself in so many bytes at its start or, if it is a workbook, at its end.
TELLING_BYTES = 1024
EXPORT_MARKS = (
    r'^SQLite format 3|"format":\s*"fivedice"|Grand total.Rules.Bot.Hints'
    f"|{WORKBOOK_MARK.decode()}$"
)


class FileTooLargeError(FivediceError):
    def __init__(self, cause: str = "", most: int = LARGEST_FILE) -> None:
        cause = cause or Message("That file is over %(most)s MB.", most=most >> 20)
        super().__init__(
            "file_too_large", Message("%(cause)s Split it, and import the parts.", cause=cause)
        )

    @classmethod
    def of_unpacked(cls, most: int = LARGEST_UNPACKED) -> Self:
        return cls(Message("That file unpacks to over %(most)s MB.", most=most >> 20))

    @classmethod
    def of_rows(cls) -> Self:
        return cls(Message("That file has too many rows or columns, counting the empty ones."))

    @classmethod
    def of_scores(cls) -> Self:
        return cls(Message("That file has too many scores."))


def is_export(content: bytes | bytearray) -> bool:
    ends = content[:TELLING_BYTES] + content[-len(WORKBOOK_MARK) :]
    return bool(re.search(EXPORT_MARKS.encode(), ends))


def check_size(start: bytes | bytearray, size: int) -> None:
    """For a file that is still arriving. It is judged by how it starts."""
    if size > (most := LARGEST_EXPORT if _may_be_export(bytes(start)) else LARGEST_FILE):
        raise FileTooLargeError(most=most)


def _may_be_export(start: bytes) -> bool:
    if start.startswith(GZIP_START):
        with suppress(zlib.error):
            return is_export(zlib.decompressobj(_GZIP_WINDOW).decompress(start, TELLING_BYTES))
    if start.startswith(DATABASE_START):  # fivedice numbers its schemas, from 1.
        return 0 < int.from_bytes(start[60:64]) < 100
    return _FIRST_PART in start[:60] if start.startswith(ZIP_START) else is_export(start)
