"""The layouts with headings on top: a row for each card, each box, or each player's total."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache

from fivedice.records.reading import Reading
from fivedice.records.sheets.cells import Cell, Row, Sheet, is_score, plain, points_in
from fivedice.records.sheets.dates import date_in_name, date_in_title, is_date, without_time
from fivedice.records.sheets.labels import (
    BONUSES,
    SUMS,
    is_box,
    is_footer,
    label_of,
    label_on_card,
    names_a_card,
)
from fivedice.records.sheets.totals import are_totals
from fivedice.records.sheets.written import WrittenCard
from fivedice.rules.words import quoted
from fivedice.store.results import player_key

_ROWS_SAMPLED = 40
_ABOUT_A_CARD = ("rules", "bot", "hints", "left")


@lru_cache(maxsize=64)
def _game_id(text: str) -> str:
    """The same for 1, "01" and "1.0"."""
    return re.sub(r"^0+(?=\d)|[.,]0+$", "", text if text.isascii() else plain(text)).casefold()


def _labels(row: Row) -> list[str | None]:
    return [None if text.isdigit() else label_of(text) for text in row.cells]


def heads_cards(row: Row) -> bool:
    words = [text for text in row.cells if not text.isdigit()]
    return len(words) > 3 and names_a_card(words)


def heads_boxes(row: Row) -> bool:
    labels = _labels(row)
    return "box" in labels and "sum" in labels


def heads_totals(row: Row) -> bool:
    labels = _labels(row)
    which_game = "date" in labels or "game" in labels
    summary = any(is_footer(text) and label_of(text) not in SUMS for text in row.cells)
    return "player" in labels and bool({"sum", "grand"} & {*labels}) and (which_game or not summary)


class _Columns:
    def __init__(self, heading: Row, below: list[Row]) -> None:
        self.heading = heading
        self.labels = [label_on_card(text) for text in heading.cells]
        for column in range(1, len(self.labels)):  # Ticks may run on under a merged heading.
            if not heading.at(column) and self.labels[column - 1] == "yahtzee_bonus":
                self.labels[column] = "yahtzee_bonus"
        self.game, self.date, self.player, self.box = map(
            self._find, ("game", "date", "player", "box")
        )
        # Under an unknown heading, a column of dates is still the date.
        for column, text in enumerate(below[0].cells if below else ()):
            unknown = column >= len(self.labels) or self.labels[column] is None
            if self.date is None and unknown and is_date(text):
                self.date = column
        if not re.search("game|match", heading.at(self.game), re.IGNORECASE):
            numbers = [row.at(self.game) for row in below]
            counts_rows = len({*numbers}) == len(numbers) and self.date is not None
            if counts_rows or (self.box is not None and len({*numbers[:3]}) == 3):
                self.game = None

    def _find(self, label: str) -> int | None:
        """Of several, "Game" beats a row's "No.", and "Date" the "Day" of the week."""
        columns = [column for column, own in enumerate(self.labels) if own == label]
        return max(columns, key=lambda n: label in self.heading.at(n).lower(), default=None)


def _lines(
    sheet: Sheet, is_heading: Callable[[Row], bool], reading: Reading
) -> Iterator[tuple[_Columns, Row, Cell | None, Hashable | None]]:
    """Each row under a heading, with its date and what marks its game.

    Within a game, a blank game or date continues the one above, as merged cells do.
    """
    columns: _Columns | None = None
    game, date, part, new_part = "", date_in_name(sheet), 0, False
    for at, row in enumerate(sheet.rows):
        if is_heading(row):
            columns, new_part = _Columns(row, sheet.rows[at + 1 : at + _ROWS_SAMPLED]), True
            if columns.date is not None:
                date = None
            continue
        written = [column for column, text in enumerate(row.cells) if text]
        if len(written) == 1 and not is_score(title := row.at(written[0])):
            date = date_in_title(sheet.cell(row, written[0])) or date
            game = title if re.match(r"game\s*#?\d", title, re.IGNORECASE) else game
            continue
        if columns is None:
            continue
        own_game = _game_id(row.at(columns.game))
        who = (row.at(column) for column in (0, columns.game, columns.date, columns.player))
        if not own_game.isdigit() and columns.box is None and any(map(is_footer, who)):
            continue
        new_game = own_game not in ("", game)
        part += new_part and (new_game or columns.game is None)
        game, new_part = own_game or game, False
        if columns.date is not None and (row.at(columns.date) or new_game):
            date = sheet.cell(row, columns.date)
        day = without_time(date.text) if date else ""
        if not game and columns.player is not None:
            reading.note(
                "No column numbers the games, so cards with the same date count as one game."
                if day
                else "No column gives the game or the date, so each card counts as a game alone."
            )
        yield columns, row, date, (part, game, day) if game or day else None


def _name(sheet: Sheet, row: Row, columns: _Columns) -> Cell:
    if columns.player is None:
        return Cell(sheet.name, row.number, -1, "")
    return sheet.cell(row, columns.player)


def _rows_as_cards(
    sheet: Sheet, is_heading: Callable[[Row], bool], reading: Reading
) -> Iterator[WrittenCard]:
    seen: _Columns | None = None
    wanted: list[tuple[int, str]] = []
    labels: tuple[str, ...] = ()
    for columns, row, date, game in _lines(sheet, is_heading, reading):
        if columns is not seen:
            seen = columns
            wanted = [
                (column, label)
                for column, label in enumerate(columns.labels)
                if label and (is_box(label) or label in (*SUMS, *BONUSES, *_ABOUT_A_CARD))
            ]
            labels = tuple(label for _, label in wanted)
            used = {column for column, _ in wanted} | {columns.game, columns.date, columns.player}
            for column, text in enumerate(columns.heading.cells):
                if text and column not in used:
                    reading.note(f"The column {quoted(text)} is not used.")
        cells = [Cell(sheet.name, row.number, column, row.at(column)) for column, _ in wanted]
        if not row.at(columns.game).isdigit() and _is_help([cell.text for cell in cells]):
            reading.note(f"Row {row.number} has words in place of points, and is not used.")
        else:
            yield WrittenCard(_name(sheet, row, columns), date, game, labels, cells)


def _is_help(texts: list[str]) -> bool:
    return sum(map(bool, texts)) > 2 * sum(map(is_score, texts)) + 3


def row_per_card(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    return _rows_as_cards(sheet, heads_cards, reading)


def row_per_total(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    cards = list(_rows_as_cards(sheet, heads_totals, reading))
    sums = (points_in(card.text("grand") or card.text("sum")) for card in cards)
    return iter(cards if are_totals([points for points in sums if points]) else ())


def row_per_box(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    cards: list[WrittenCard] = []
    latest: dict[Hashable, WrittenCard] = {}
    name = None
    for columns, row, date, game in _lines(sheet, heads_boxes, reading):
        if name is None or row.at(columns.player):
            name = _name(sheet, row, columns)
        label, points = (
            label_on_card(row.at(columns.box)),
            sheet.cell(row, columns.labels.index("sum")),
        )
        if label is None or not (is_box(label) or label in (*SUMS, *BONUSES)):
            if points.text:
                reading.note(f"Rows for {quoted(row.at(columns.box))} are not used.")
            continue
        card = latest.get(key := (game, player_key(name.text)))
        if card is None or (is_box(label) and label in card.labels):
            cards.append(card := WrittenCard(name, date, game))
            latest[key] = card
        card.labels += (label,)
        card.cells.append(points)
    return iter(cards)
