"""Writing games to a file. CSV and XLSX have a row for each card."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import IO, Literal, get_args

from fivedice.records.exchange.archive import START_OF_ARCHIVE, end_of_archive
from fivedice.records.exchange.archive_games import write_game
from fivedice.records.exchange.findings import Extras
from fivedice.records.exchange.limits import WORKBOOK_MARK
from fivedice.records.sheets.files import NEEDS_ESCAPE
from fivedice.rules import RULE_SETS, FivediceError, RuleError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps, batches
from fivedice.store.database import Database, StorageError, Transaction
from fivedice.store.games import DamagedGameError, NoSuchGameError
from fivedice.store.history import EVERY_STATUS, Selection, count_games
from fivedice.store.house_rules import remembered_rules
from fivedice.store.imports import deleted_games
from fivedice.store.players import link_names
from fivedice.store.practice import all_answers, practised_slips
from fivedice.store.renaming import renamed_players
from fivedice.store.results import Record
from fivedice.store.series import first_games
from fivedice.store.undamaged import UndamagedGames

_REPLAYED_AT_ONCE, _READ_AT_ONCE = 20, 500

Format = Literal["csv", "tsv", "xlsx", "json"]
FORMATS: tuple[str, ...] = get_args(Format)


def format_of(path: Path) -> str:
    if (suffix := path.suffix[1:].lower()) not in FORMATS:
        raise FivediceError("bad_file", "Give a name that ends in .csv, .tsv, .xlsx or .json.")
    return suffix


@dataclass(frozen=True)
class Exported:
    """`damaged` has the ids of the games that could not be read, and are not in the file."""

    games: int
    damaged: list[str]


def export(database: Database, selection: Selection, form: str, path: Path) -> Steps[Exported]:
    """Games are read a few at a time, so it starts again if someone is renamed meanwhile."""

    def renamings() -> object:
        with database.snapshot() as sql:
            return renamed_players(sql)

    while True:
        before = renamings()
        exported = yield from _write(database, selection, form, path)
        if renamings() == before:
            return exported


def _write(database: Database, selection: Selection, form: str, path: Path) -> Steps[Exported]:
    """A sheet has no way to say that a game was abandoned, so only JSON has those."""
    is_json = form == "json"
    selection = selection if is_json else replace(selection, statuses=("finished",))
    with database.snapshot() as sql:
        ids, series = UndamagedGames(sql).ids(selection), first_games(sql) if is_json else {}
    for_a_sheet, played, damaged, count = list[Record](), set[str](), list[str](), 0
    how = (not selection.is_filtered, "playing" in selection.statuses)
    with path.open("wb") as file:
        file.write(START_OF_ARCHIVE * is_json)
        for some, done in batches(ids, _REPLAYED_AT_ONCE if is_json else _READ_AT_ONCE):
            with database.snapshot() as sql:
                undamaged = UndamagedGames(sql)
                read = undamaged.results(replace(selection, ids=some))
                read = undamaged.with_logs(read) if is_json else read
            for game in read:
                if is_json:
                    file.write(b",\n"[not count :] + write_game(game, series.get(game.id), *how))
                else:
                    for_a_sheet.append(game)
                played.add(game.rules)
                count += 1
            damaged += undamaged.damaged
            yield done if is_json else done / 2
        with database.snapshot() as sql:
            if selection.game and not count:
                raise _why_not_exported(sql, selection.game, damaged)
            if is_json:
                file.write(end_of_archive(damaged, _extras(sql, selection, played)))
    if damaged and not count:
        raise StorageError(
            "bad_database", Message("Every one of these games is damaged, so no file was made.")
        )
    if not is_json:
        write = _write_workbook if form == "xlsx" else partial(_write_text, form=form)
        rows = sum(len(record.players) for record in for_a_sheet)
        with path.open("w+b") as file:
            for written in write(_rows(for_a_sheet), file):
                yield 0.5 + written / (rows + 1) / 2
    return Exported(count, damaged)


def _extras(sql: Transaction, selection: Selection, played: set[str]) -> Extras:
    named = [rules for rules in remembered_rules(sql) if rules.name]
    if selection.is_filtered:
        return Extras([rules for rules in named if rules.id in played])
    practice = all_answers(sql), practised_slips(sql)
    return Extras(
        named, renamed_players(sql), *practice, sorted(deleted_games(sql)), link_names(sql)
    )


def _why_not_exported(sql: Transaction, game_id: str, damaged: list[str]) -> FivediceError:
    if damaged:
        return DamagedGameError(game_id)
    if not count_games(sql, Selection(game=game_id, statuses=EVERY_STATUS)):
        return NoSuchGameError(game_id)
    return RuleError(
        "game_not_over",
        Message("That game is not finished, or is filtered out. An abandoned one fits only JSON."),
    )


def _rows(records: list[Record]) -> Iterator[list[object]]:
    played = {record.rule_set.base.id for record in records} or {next(iter(RULE_SETS))}
    rule_sets = [rules for rules in RULE_SETS.values() if rules.id in played]
    boxes: dict[str, str] = {}
    for rules in rule_sets:  # A column that two games name differently takes the first name.
        boxes |= {box.id: box.name for box in rules.boxes if box.id not in boxes}
    # Every file has every bonus, so that programs can rely on these columns.
    sums = (row for rules in RULE_SETS.values() for row in rules.all_sums)
    first_of_each = {row.id: row for row in reversed([*sums]) if row.kind == "bonus"}
    bonuses = {row.name: row for _, row in sorted(first_of_each.items())}
    about = ["Rules", "Bot", "Hints", "Left"]
    yield ["Game", "Date", "Player", *boxes.values(), *bonuses, "Grand total", *about]
    for number, record in enumerate(records, 1):
        day = record.day and date.fromisoformat(record.day)
        for player in record.players:
            card = player.card(record.rule_set)
            filled = card.boxes if card else {}
            paid = [card and sum(f.points for f in card.figures(row)) for row in bonuses.values()]
            yield [
                *(number, day, player.name, *map(filled.get, boxes), *paid, player.total),
                *(record.rules, player.bot, player.hints or None, "yes" if player.left else None),
            ]


def _write_text(rows: Iterable[list[object]], file: IO[bytes], form: str) -> Iterator[int]:
    """Like `_write_workbook`, it yields the number of each row that it has written."""

    def as_text(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and re.match(NEEDS_ESCAPE, value) else value

    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if form == "csv" else "\t")
    for number, row in enumerate(rows):
        writer.writerow(map(as_text, row))
        yield number
    file.write(text.getvalue().encode("utf-8-sig"))  # Without the mark, Excel garbles accents.


def _write_workbook(rows: Iterable[list[object]], file: IO[bytes]) -> Iterator[int]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Games")
    sheet.freeze_panes = "D2"
    for column in "BC":
        sheet.column_dimensions[column].width = 14

    def as_text(value: object) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # Or a name that starts with = would be a formula.
        return cell

    for number, row in enumerate(rows):
        sheet.append([as_text(value) for value in row])
        yield number
    book.save(file)
    with zipfile.ZipFile(file, "a") as archive:
        archive.comment = WORKBOOK_MARK
