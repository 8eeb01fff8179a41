"""Telling a file's format from its content, since names and extensions are often wrong."""

import gzip
import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, cast

from fivedice.records.exchange.archive import is_in_lines, parse_json, parse_lines, read_archive
from fivedice.records.exchange.bg_stats import is_from_bg_stats, sheet_of_plays
from fivedice.records.exchange.exporting import export
from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.limits import (
    DATABASE_START,
    GZIP_START,
    LARGEST_EXPORT,
    LARGEST_FILE,
    LARGEST_TEXTS,
    LARGEST_UNPACKED,
    MOST_ROWS,
    TELLING_BYTES,
    ZIP_START,
    FileTooLargeError,
    check_size,
    is_export,
)
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.records.exchange.spool import needing_room
from fivedice.records.sheets.cells import Sheet
from fivedice.records.sheets.files import older_worksheets, text_sheet, worksheets
from fivedice.records.sheets.spreadsheets import read_sheets
from fivedice.rules import FivediceError
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.steps import Steps, part, watched
from fivedice.store.database import Database, StorageError
from fivedice.store.games import DamagedGameError
from fivedice.store.history import EVERY_STATUS, Selection

# With more to choose from, short files in Windows-1252 are taken for other code pages.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_XLS_START, _ODS_MARK = b"\xd0\xcf\x11\xe0", b"application/vnd.oasis.opendocument.spreadsheet"
# A larger file is first judged by so many rows of each sheet.
_READ_AT_ONCE, _ROWS_OF_A_SAMPLE = 100_000, 1000
_OTHER_FORMATS = {
    b"Index/Document.iwa": Message("That is a Numbers spreadsheet."),
    b"%PDF": Message("That is a PDF."),
}


def read_file(content: bytes | Path, settings: Settings) -> Steps[Findings]:
    """An export is never in memory as a whole. The phone app compresses a large one."""
    if settings.rules:
        rule_set(settings.rules)
    with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as given:
        start, size = given.read(TELLING_BYTES), given.seek(0, os.SEEK_END)
        check_size(start, size)
        given.seek(0)
        file = (
            cast(IO[bytes], gzip.GzipFile(fileobj=given)) if start.startswith(GZIP_START) else given
        )
        try:
            if is_in_lines(head := file.readline(LARGEST_FILE)):
                games = parse_lines(head, file, settings)
                document = yield from watched(games, lambda _: 0.99 * given.tell() / size)
                return (yield from part(read_archive(document, settings), 0.99, 1))
            if head.startswith(DATABASE_START):
                file.seek(0)
                return (yield from _read_backup(file, settings))
            file.seek(0)
            whole = file.read() if file is given else _unpacked(file)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            message = Message("That compressed file is damaged or cut off.")
            raise FivediceError("bad_file", message) from None
    return (yield from _read_whole(whole, settings))


def _unpacked(file: IO[bytes]) -> bytes:
    start = file.read(TELLING_BYTES)
    most = LARGEST_UNPACKED if is_export(start) else LARGEST_FILE
    if len(content := start + file.read(most)) > most:
        raise FileTooLargeError.of_unpacked(most)
    return content


def _read_whole(content: bytes, settings: Settings) -> Steps[Findings]:
    if len(content) > (most := LARGEST_EXPORT if is_export(content) else LARGEST_FILE):
        raise FileTooLargeError(most=most)
    for mark, cause in _OTHER_FORMATS.items():
        if mark in content[:100]:
            raise _not_a_sheet(cause)
    if content.startswith((ZIP_START, _XLS_START)):
        return (yield from _read_tables(partial(_worksheets, content), content, settings))
    text = _decoded(content, settings.encoding)
    if not text[:TELLING_BYTES].lstrip().startswith("{"):
        if not is_export(content) and max(text.count("\n"), text.count("\r")) > MOST_ROWS:
            raise FileTooLargeError.of_rows()
        load = partial(text_sheet, text, _separator(settings.separator), not is_export(content))
        return (yield from _read_tables(load, content, settings))
    if not is_from_bg_stats(document := parse_json(text)):
        return (yield from read_archive(document, settings))
    found = Findings()
    yield from read_sheets([sheet_of_plays(document, found)], settings, found)
    return found


def _read_tables(
    load: Callable[[int | None], Steps[list[Sheet]]], content: bytes, settings: Settings
) -> Steps[Findings]:
    """`load` takes the most rows to read of each sheet. A wrong file shows in its first ones."""
    if len(content) > _READ_AT_ONCE and not is_export(content):
        sample, trial = (yield from load(_ROWS_OF_A_SAMPLE)), Findings()
        if any(row.number >= _ROWS_OF_A_SAMPLE - 20 for each in sample for row in each.rows[-1:]):
            yield from part(read_sheets(sample, replace(settings, skip=False), trial), 0, 0)
        # The order of day and month may only show further down.
        trial.troubled *= not all(each.code == "date_order" for each in trial.problems[:20])
        if trial.troubled > 2 + len(trial.games) / 5 and not settings.skip:
            trial.note(Message("Only the start of this file was read."))
            return trial
        if trial.troubled and not trial.games:
            raise FivediceError("no_games", Message("The start of this file has no usable game."))
    found = Findings()
    yield from read_sheets((yield from load(None)), settings, found)
    return found


def _read_backup(file: IO[bytes], settings: Settings) -> Steps[Findings]:
    """It goes by way of an export, which leaves its keys and members behind."""
    with TemporaryDirectory(prefix="fivedice-") as folder:
        path, exported_to = Path(folder, "backup"), Path(folder, "export")
        with needing_room(), path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        try:
            with closing(Database(path, journal="MEMORY")) as backup:
                everything = export(backup, Selection(statuses=EVERY_STATUS), "json", exported_to)
                exported = yield from part(everything, 0, 0.4)
        except StorageError as error:
            message = Message("That database is no backup of fivedice, or it is damaged.")
            if error.code == "newer_database":
                message = Message("That file is from a newer fivedice. Upgrade to read it.")
            raise FivediceError("bad_file", message) from None
        found = yield from part(read_file(exported_to, settings), 0.4, 1)
    found.layouts = ["a fivedice backup"]
    for game_id in exported.damaged:
        found.add_trouble([Problem("damaged_game", game_id, DamagedGameError(game_id).message)])
    return found


def _not_a_sheet(cause: str) -> FivediceError:
    advice = Message("%(cause)s Save it as CSV or XLSX, without a password.", cause=cause)
    return FivediceError("bad_file", advice)


def _worksheets(content: bytes, most_rows: int | None) -> Steps[list[Sheet]]:
    try:
        if content.startswith(_XLS_START):
            return (yield from older_worksheets(content, most_rows))
        parts, is_limited = zipfile.ZipFile(io.BytesIO(content)).infolist(), not is_export(content)
        most = LARGEST_UNPACKED if is_limited else LARGEST_EXPORT
        if sum(each.file_size for each in parts if each.filename.endswith(".xml")) > most:
            raise FileTooLargeError.of_unpacked(most)
        if is_limited and any(
            "sharedStrings" in p.filename and p.file_size > LARGEST_TEXTS for p in parts
        ):
            raise FileTooLargeError(Message("That workbook has too much text for a score sheet."))
        if _ODS_MARK in content[:100]:
            return (yield from older_worksheets(content, most_rows))
        return (yield from worksheets(content, is_limited, most_rows))
    except (FivediceError, ModuleNotFoundError):  # A phone may still be fetching the library.
        raise
    except Exception:
        # A damaged workbook fails in the zip, the XML or the library, each in many ways.
        raise _not_a_sheet(Message("That workbook cannot be read.")) from None


def _decoded(content: bytes, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    try:
        guess = encoding or from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
        text = content.decode(guess) if isinstance(guess, str) else str(guess or "\0")
    except (LookupError, ValueError):
        message = Message("That file is not in the encoding %(name)s.", name=quoted(encoding))
        raise FivediceError("bad_file", message) from None
    text = text.rstrip("\0\x1a")
    if content and (not text or "\0" in text):
        raise _not_a_sheet(Message("That file is no text that fivedice can read."))
    return text.replace("\ufeff", "")


def _separator(given: str | None) -> str | None:
    separator = "\t" if given == "tab" else given
    if separator and (len(separator) > 1 or separator in '"\r\n '):
        raise FivediceError(
            "bad_request", Message('The separator must be one sign, or the word "tab".')
        )
    return separator
