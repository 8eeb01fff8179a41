"""How large a file may be. fivedice's own exports may be far larger than other files."""

import re
from typing import Self

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

LARGEST_FILE = 20 * 1024 * 1024
LARGEST_UNPACKED = 200 * 1024 * 1024
LARGEST_EXPORT = 2000 * 1024 * 1024
# As many as a worksheet can have.
MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
# Of a workbook's cells, counting the empty ones before each row's last.
MOST_PADDING = 30_000_000
YEARS = range(1900, 2200)

GZIP_START, ZIP_START = b"\x1f\x8b", b"PK\x03\x04"
DATABASE_START = b"SQLite format 3\0"
# An exported workbook has this as its zip comment. A spreadsheet program drops it on saving.
WORKBOOK_MARK = b"fivedice export"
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


def is_export(content: bytes | bytearray) -> bool:
    ends = content[:TELLING_BYTES] + content[-len(WORKBOOK_MARK) :]
    return bool(re.search(EXPORT_MARKS.encode(), ends))


def check_size(start: bytes | bytearray, size: int) -> None:
    """For a file that is still arriving. What a zip or gzip file holds shows only later."""
    may_be_export = start.startswith((ZIP_START, GZIP_START)) or is_export(start)
    most = LARGEST_EXPORT if may_be_export else LARGEST_FILE
    if size > most:
        raise FileTooLargeError(most=most)
