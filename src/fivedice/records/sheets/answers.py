"""Putting the owner's answers into their sheets."""

import re

from fivedice.records.exchange.settings import Settings
from fivedice.records.sheets.cells import Row, Sheet
from fivedice.records.sheets.reading import ABOUT_A_CARD, ROLES
from fivedice.rules import FivediceError
from fivedice.rules.text.words import one_of, quoted


def find(sheets: list[Sheet], place: str) -> list[tuple[Sheet, int | None, int | None]]:
    """The sheet, row and column of "March!D5", "D", "5" or "*". No sheet means every one."""
    name, _, within = place.rpartition("!")
    match = re.fullmatch(r"\*|(?=.)([A-Z]{0,3})([1-9]\d{0,6})?", within.strip().upper())
    if not match or not (named := [sheet for sheet in sheets if name in ("", sheet.name)]):
        message = f"There is no place {quoted(place)}. Write one like D5, D, 5 or March!D5."
        raise FivediceError("bad_request", message)
    column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate((match[1] or "")[::-1]))
    return [(sheet, int(match[2] or 0) or None, column - 1 if column else None) for sheet in named]


def apply_answers(sheets: list[Sheet], settings: Settings) -> None:
    labels = {*settings.labels.values()} - {"name", "summary", "absent"}
    if unknown := {*settings.roles.values(), *labels} - ROLES:
        message = f"There is no role {quoted(min(unknown))}. Use {one_of(sorted(ROLES))}."
        raise FivediceError("bad_request", message)
    for sheet in sheets:
        sheet.labels, sheet.spellings = settings.labels, settings.names
        if absent := {text for text, label in settings.labels.items() if label == "absent"}:
            sheet.rows = [
                row._replace(texts=(*("-" if text in absent else text for text in row.texts),))
                for row in sheet.rows
            ]
    for place, role in settings.roles.items():
        for sheet, row, column in find(sheets, place):
            is_row = column is None and row is not None
            if role in (ABOUT_A_CARD if is_row else ("start", "heading")):
                raise FivediceError("bad_request", f"{quoted(place)} cannot have the role {role}.")
            sheet.roles[row, column] = role
    for place, text in settings.cells.items():
        (sheet, number, column), *others = find(sheets, place)
        if others or number is None or column is None:
            raise FivediceError(
                "bad_request", f"Give the sheet of {quoted(place)}, as in March!D5."
            )
        rows = {row.number: row for row in sheet.rows}
        cells = dict(rows[number].items() if number in rows else ()) | {column: text.strip()}
        rows[number] = Row.of(number, {c: cells[c] for c in sorted(cells) if cells[c]})
        sheet.rows = [rows[n] for n in sorted(rows) if rows[n].texts]
