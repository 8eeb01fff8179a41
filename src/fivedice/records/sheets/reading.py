"""A reading: what each row and column of one table is. Detectors propose it, and people change it.

A score stands where a row and a column of scores cross. Its player, date and game are in the rows
and columns with those roles, and its box is the role of its own row or column.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fivedice.records.exchange.settings import Answer, Problem
from fivedice.records.sheets.cells import Cell, Row, Sheet, column_name, place, points_in
from fivedice.records.sheets.words import FIELDS, is_name, is_numbered, label_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted

# A row with the role "start" holds scores, and is the first of a game.
SCORING = {"scores", "start", *FIELDS}
HEADINGS = ("heading", "player", "date", "game", "box")
ABOUT_A_CARD = ("rules", "bot", "hints", "left")
ROLES = {*SCORING, *HEADINGS, *ABOUT_A_CARD, "ignored"}
ROW_PER_CARD, TOTALS_ONLY = "a row per card", "totals only"


def is_an_export(sheet: Sheet) -> bool:
    """By its headings, since in most exports some of these columns are empty."""
    headings = " ".join(sheet.rows[0].texts).lower()
    return headings.startswith("game date player") and " ".join(ABOUT_A_CARD) in headings


@dataclass
class Reading:
    """`above` are the rows before the first scores, and `rows` and `columns` give the roles.

    `doubtful_names` has the names in each column that may be the players' or may not. `in_doubt`
    says that a question bears on all of the games, and not just on a row that is left out. Where a
    card has several columns, `pad_columns` says which of them each of the table's is.
    """

    sheet: Sheet
    above: list[Row]
    body: list[Row]
    dates_follow_games: bool = False
    rows: dict[int, str] = field(default_factory=dict)
    columns: dict[int, str] = field(default_factory=dict)
    doubtful_names: dict[int, list[str]] = field(default_factory=dict)
    pad_columns: dict[int, int] = field(default_factory=dict)
    questions: list[Problem] = field(default_factory=list)
    in_doubt: bool = False

    @property
    def layout(self) -> str:
        if self.columns_for("box"):
            return "a row per box" if self.columns_for("player") else "the paper grid"
        has_boxes = any(self.rows.get(row.number) == "box" for row in self.above)
        return ROW_PER_CARD if has_boxes else TOTALS_ONLY

    @property
    def is_export(self) -> bool:
        return is_an_export(self.sheet)

    @property
    def is_log(self) -> bool:
        return bool(self.columns_for("date", "game"))

    def columns_for(self, *roles: str) -> list[int]:
        return [column for column, role in self.columns.items() if role in roles]

    def column_for(self, role: str) -> int:
        return next(iter(self.columns_for(role)), -1)

    def heading(self, column: int) -> Cell:
        """The nearest cell above the column's scores. A title alone in its row is not one."""
        rows = [row for row in self.above if self.sheet.role_of(row) != "ignored"]
        rows = [r for r in [row for row in rows if row.texts[1:]] or rows[-1:] if r.at(column)]
        # Where a name stands over "Score", the name says more.
        if rows and len(rows[-1].texts) < 12 and label_of(rows[-1].at(column)) == "total":
            rows = [row for row in rows if is_name(row.at(column))] or rows
        if rows:
            return self.sheet.cell(rows[-1], column)
        return Cell(self.sheet.name, self.body[0].number, column, "")

    def label(self, column: int) -> str | None:
        text = self.heading(column).text
        return None if is_numbered(text) else self.sheet.label(text)

    def answer_for(self, column: int) -> str | None:
        """An answer that also names a row is only for the table with that row."""
        rows = range((self.above or self.body)[0].number, self.body[-1].number + 1)
        roles = reversed(self.sheet.roles.items())
        return next((role for (n, c), role in roles if c == column and (not n or n in rows)), None)

    def place_of(self, column: int) -> str:
        is_alone = len(self.above) + len(self.body) == len(self.sheet.rows)
        row = "" if is_alone else self.body[0].number
        return place(self.sheet.name, f"{column_name(column)}{row}")

    def ask(self, cell: Cell, message: str, setting: str, subject: str, *values: str) -> None:
        self.questions.append(
            cell.problem("unclear", message, *Answer.each(setting, subject, *values))
        )
        self.in_doubt |= self.rows.get(cell.row) != "ignored"

    def ask_about_column(self, column: int, message: str, *roles: str) -> None:
        if not self.answer_for(column):
            self.ask(self.heading(column), message, "role", self.place_of(column), *roles)

    def ask_about_row(self, number: int, message: str, *roles: str) -> None:
        name = self.sheet.name
        self.ask(Cell(name, number, -1, ""), message, "role", place(name, number), *roles)

    def ask_about_text(self, cell: Cell, message: str, *roles: str) -> None:
        if cell.text not in self.sheet.labels:
            self.ask(cell, message, "label", cell.text, *roles)

    def ask_if_unknown(self, label: Cell, figures: Iterable[str], is_in_card: bool) -> None:
        """Outside of the card, only figures as high as a bonus can matter."""
        matters = any((points_in(text) or 0) >= (1 if is_in_card else 35) for text in figures)
        if matters and label.text and not self.sheet.label(label.text):
            message = Message("%(text)s is no box that fivedice knows.", text=quoted(label.text))
            self.ask_about_text(label, message, "ignored")
