"""A reading as its owner sees it: their own cells, with the role of each row and column."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from fivedice.records.exchange.findings import ColumnView, Findings, RowView, SheetView, TableView
from fivedice.records.exchange.settings import Settings
from fivedice.records.sheets.answers import find
from fivedice.records.sheets.cells import Sheet, column_name, place
from fivedice.records.sheets.reading import Reading
from fivedice.rules.text.messages import Message, Plural
from fivedice.rules.text.words import all_of, quoted

Item = TypeVar("Item")

_FIRST_ROWS, _LAST_ROWS, _ROWS_ASKED_FOR = 24, 6, 60
_FIRST_COLUMNS, _LAST_COLUMNS = 36, 4
_FIRST_TABLES, _LAST_TABLES = 8, 2
_SHEETS_IN_FULL = 30
_LONGEST_CELL = 60
_MOST_MARKED, _MOST_NAMED = 100, 20


def show_readings(
    readings: list[tuple[Sheet, list[Reading]]],
    left_out: dict[str, str | None],
    settings: Settings,
    found: Findings,
) -> None:
    """Adds the views, and says in words what is not used."""
    sheets = [sheet for sheet, _ in readings]
    troubled = [problem.cell for problem in found.problems[:_MOST_MARKED] if problem.cell]
    marked, wanted = (
        _rows_at(sheets, places) for places in ([*troubled, *settings.cells], settings.show)
    )
    for position, (sheet, own) in enumerate(readings):
        why = left_out[sheet.name]
        unused = [n for r in own for n, role in r.rows.items() if role == "ignored"][:_MOST_MARKED]
        rows = {
            *marked[sheet.name],
            *(n for n, _ in sheet.roles),
            *unused * (position < _SHEETS_IN_FULL),
        }
        found.sheets.append(_sheet(sheet, position, own, why, rows, wanted[sheet.name]))
        if why:
            found.note(
                Message("The sheet %(name)s is not used. %(why)s", name=quoted(sheet.name), why=why)
            )
    _note_unused([r for sheet, own in readings for r in own if not left_out[sheet.name]], found)


def _note_unused(readings: list[Reading], found: Findings) -> None:
    headings = {
        r.heading(column).text: None for r in readings for column in r.columns_for("ignored")
    }
    if columns := [*map(quoted, filter(None, headings))]:
        found.note(
            Plural(
                "The column %(list)s is not used.",
                "The columns %(list)s are not used.",
                len(columns),
                list=_some_of(columns),
            )
        )
    roles = ((r.sheet.name, number, role) for r in readings for number, role in r.rows.items())
    if rows := [place(sheet, number) for sheet, number, role in roles if role == "ignored"]:
        found.note(
            Plural(
                "Row %(list)s is not used.",
                "Rows %(list)s are not used.",
                len(rows),
                list=_some_of(rows),
            )
        )
    if len({game.day is None for game in found.games}) > 1:
        found.note(Message("Some games have no date, and are kept without one."))
    if any(r.columns_for("player") and not r.is_log for r in readings) and any(
        len(game.players) == 1 and not game.day for game in found.games
    ):
        found.note(Message("A card with no game and no date counts as a game played alone."))


def _some_of(items: Sequence[str]) -> Message:
    more = len(items) - _MOST_NAMED
    rest = [Plural("%(count)s more", "%(count)s more", more)] if more > 0 else []
    return all_of([*items[:_MOST_NAMED], *rest])


def _rows_at(sheets: list[Sheet], places: Iterable[str]) -> dict[str, set[int | None]]:
    rows = defaultdict(set)
    for sheet, row, _ in (each for where in places if where for each in find(sheets, where)):
        rows[sheet.name].add(row)
    return rows


def _sheet(
    sheet: Sheet,
    position: int,
    readings: list[Reading],
    left_out: str | None,
    marked: Collection[int | None],
    wanted: Collection[int | None],
) -> SheetView:
    """A long table shows its two ends, the `marked` rows, and those that follow a `wanted` one.

    In a long workbook, only the first sheets and those with such rows show their tables.
    """
    ends = [*map(id, _ends(readings, _FIRST_TABLES, _LAST_TABLES))]
    rows = {*marked, *filter(None, wanted)}
    shown = [
        reading
        for reading in readings
        if (id(reading) in ends and position < _SHEETS_IN_FULL)
        or None in wanted
        or not rows.isdisjoint(reading.rows)
    ]
    tables = [_table(reading, marked, wanted) for reading in shown]
    return SheetView(
        sheet.name, place(sheet.name, "*"), left_out, tables, len(readings) - len(shown)
    )


def _ends(items: Sequence[Item], first: int, last: int) -> list[Item]:
    return [*items[:first], *items[first:][-last:]]


def _table(
    reading: Reading, marked: Collection[int | None], wanted: Collection[int | None]
) -> TableView:
    rows = [*reading.above, *reading.body]
    shown = {*_ends(range(len(rows)), _FIRST_ROWS, _LAST_ROWS)}
    for at, row in enumerate(rows):
        if row.number in marked or row.number in wanted:
            shown.update(range(at, len(rows))[: _ROWS_ASKED_FOR if row.number in wanted else 1])
    # Titles may stand over empty columns. Those of a neighbouring table are left to that one.
    titled = {column for row in reading.above for column in row.columns}
    filled = {column for at in shown for column in rows[at].columns if at >= len(reading.above)}
    columns = _ends(sorted({*reading.columns, *(titled - filled)}), _FIRST_COLUMNS, _LAST_COLUMNS)
    positions = sorted(shown)
    return TableView(
        reading.layout,
        [
            ColumnView(column_name(c), reading.place_of(c), reading.columns.get(c, "ignored"))
            for c in columns
        ],
        [
            RowView(
                rows[at].number,
                place(reading.sheet.name, rows[at].number),
                reading.rows[rows[at].number],
                [rows[at].at(column)[:_LONGEST_CELL] for column in columns],
                following - at - 1,
            )
            for at, following in zip(positions, [*positions[1:], len(rows)], strict=True)
        ],
    )
