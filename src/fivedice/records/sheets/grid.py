"""The paper grid: boxes down a column, and a card in each column beside it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from fivedice.records.reading import Reading
from fivedice.records.sheets.cells import Cell, Row, Sheet, is_score, points_in
from fivedice.records.sheets.dates import date_in_name, date_in_title, is_date
from fivedice.records.sheets.labels import (
    BONUSES,
    SUMS,
    is_aside,
    is_box,
    label_of,
    label_on_card,
    names_a_card,
)
from fivedice.records.sheets.written import WrittenCard
from fivedice.rules import RULE_SETS
from fivedice.rules.words import quoted

_GAME_NUMBER = re.compile(
    r"(game|round|match|g)?\s*(#|no\.?|nr\.?)?\s*\d{1,5}((st|nd|rd|th)( game)?)?", re.IGNORECASE
)
_NAME_AND_GAME = re.compile(r"(.+?)[ ,(-]+(?:game ?|g|#)(\d+)\)?", re.IGNORECASE)
# Rows with a word for each player that is not their name.
_REMARK = re.compile(
    r"(result|winner|won|colou?r|team|notes?|comments?|place|rank|start(s|ed)?|where|location)\W*",
    re.IGNORECASE,
)
_OWNER = re.compile(r"(?:name|player)\s*:\s*(\S.*)", re.IGNORECASE)
# A column of what each box pays has numbers only beside these.
_FIXED = {f"box:{box.id}" for rules in RULE_SETS.values() for box in rules.boxes if box.fixed}


@dataclass
class _Block:
    """One card's worth of rows, with those that stand between it and its neighbours."""

    above: list[Row]
    rows: list[tuple[str, Row]] = field(default_factory=list)
    below: list[Row] = field(default_factory=list)


def label_columns(sheet: Sheet) -> list[int]:
    width = max((len(row.cells) for row in sheet.rows), default=0)
    texts: list[set[str]] = [set() for _ in range(width)]
    for row in sheet.rows:
        for column, text in enumerate(row.cells):
            if text and not text.isdigit():
                texts[column].add(text)
    return [column for column in range(width) if names_a_card([*texts[column]])]


def paper_grid(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    starts = label_columns(sheet)
    ends = [*starts[1:], max(len(row.cells) for row in sheet.rows)]
    for start, end in zip(starts, ends, strict=True):
        blocks = _blocks(sheet, start, reading)
        span = range(0 if start == starts[0] else start, end)
        dates_below = not _dates(sheet, blocks[0].above, span) and _dates(
            sheet, blocks[-1].below, span
        )
        names: dict[int, Cell] = {}
        for number, block in enumerate(blocks):
            columns = _card_columns(block, range(start + 1, end), reading)
            if not columns and len(starts) == 1:
                columns = _card_columns(block, range(start), reading)
            names = _names(sheet, block, columns, span) or names
            dates = _dates(sheet, block.below if dates_below else block.above, span)
            dates = _dates(sheet, [block.rows[0][1]], range(span.start, start)) or dates
            games = _across(sheet, block.above, columns, _GAME_NUMBER.fullmatch)
            for column in columns:
                date = next((cell for cell in reversed(dates) if cell.column <= column), None)
                date = date or next(iter(dates), None) or date_in_name(sheet)
                game: tuple[object, ...] = (start, number, games.get(column), date and date.text)
                name = names.get(column, Cell(sheet.name, block.rows[0][1].number, -1, ""))
                if both := _NAME_AND_GAME.fullmatch(name.text):
                    name, game = name._replace(text=both[1]), (*game, both[2])
                labels = tuple(label for label, _ in block.rows)
                cells = [sheet.cell(row, column) for _, row in block.rows]
                yield WrittenCard(name, date, game, labels, cells)


def _blocks(sheet: Sheet, column: int, reading: Reading) -> list[_Block]:
    """A box that comes again starts the next game."""
    blocks: list[_Block] = []
    between: list[Row] = []
    for row in sheet.rows:
        label = label_on_card(row.at(column))
        if is_box(label) and (not blocks or any(own == label for own, _ in blocks[-1].rows)):
            if blocks:
                blocks[-1].below = between
            blocks.append(_Block(between))
        # "Upper section" over a row of names is a heading, and no sum.
        heading = "section" in row.at(column).lower() and "total" not in row.at(column).lower()
        if blocks and label and (is_box(label) or (label in (*SUMS, *BONUSES) and not heading)):
            blocks[-1].rows.append((label, row))
            between = []
        elif not _REMARK.fullmatch(row.at(column)):
            between.append(row)
            figures = any(points_in(text) for text in row.cells[column + 1 :])
            if blocks and figures and row.at(column) and label is None:
                reading.note(f"The row {quoted(row.at(column))} is not used.")
    blocks[-1].below = between
    return blocks


def _card_columns(block: _Block, columns: range, reading: Reading) -> list[int]:
    def holds_a_card(column: int) -> bool:
        texts = [
            row.at(column) for label, row in block.rows if is_box(label) and label not in _FIXED
        ]
        scores = sum(map(is_score, texts))
        if not any(texts):
            return any(label in SUMS and is_score(row.at(column)) for label, row in block.rows)
        heading = next((row.at(column) for row in reversed(block.above) if row.at(column)), "")
        # Max can be a player, and does not get the most in every upper box.
        perfect = texts[:6] == [str(5 * face) for face in range(1, 7)]
        aside = perfect if heading.lower() == "max" else is_aside(heading)
        if aside and scores:
            reading.note(f"The column {quoted(heading)} is not used.")
        return 2 * scores >= sum(map(bool, texts)) and not aside

    return [column for column in columns if holds_a_card(column)]


def _across(
    sheet: Sheet, rows: list[Row], columns: list[int], fits: Callable[[str], object]
) -> dict[int, Cell]:
    """The nearest row whose cells over these columns fit. One cell may stand for those after it."""
    for row in reversed(rows):
        written = [row.at(column) for column in columns if row.at(column)]
        if written and all(map(fits, written)):
            cells: dict[int, Cell] = {}
            for before, column in zip([None, *columns], columns, strict=False):
                cells[column] = (
                    sheet.cell(row, column) if row.at(column) or before is None else cells[before]
                )
            return cells
    return {}


def _names(sheet: Sheet, block: _Block, columns: list[int], span: range) -> dict[int, Cell]:
    def is_name(text: str) -> bool:
        known = label_of(text) in ("date", "player", *SUMS)
        return not (_GAME_NUMBER.fullmatch(text) or is_date(text) or known or _OWNER.match(text))

    if names := _across(sheet, block.above, columns, is_name):
        # Under games side by side, one name covers several. Otherwise a blank is a missing name.
        several_games = _across(sheet, block.above, columns, lambda text: not is_name(text))
        row = next(row for row in block.above if row.number == names[columns[0]].row)
        return names if several_games else {column: sheet.cell(row, column) for column in columns}
    for row in reversed(block.above):
        for column in span:
            cell = sheet.cell(row, column)
            if owner := _OWNER.match(cell.text):
                return dict.fromkeys(columns, cell._replace(text=owner[1]))
            if label_of(cell.text) == "player" and is_name(row.at(column + 1) or "1"):
                return dict.fromkeys(columns, sheet.cell(row, column + 1))
    return {}


def _dates(sheet: Sheet, rows: list[Row], span: range) -> list[Cell]:
    """Those of the nearest row that has any, from left to right."""
    for row in reversed(rows):
        cells = [sheet.cell(row, column) for column in span if row.at(column)]
        if cells and re.fullmatch(r"date:?", cells[0].text, re.IGNORECASE):
            dates = [cell for cell in cells[1:] if re.search(r"\d", cell.text)]
        else:
            dates = [date for cell in cells if (date := date_in_title(cell))]
        if dates:
            return dates
    return []
