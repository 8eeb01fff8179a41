"""Importing sheets: the owner's answers go in, and the games and the reading come out."""

from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.records.sheets.answers import apply_answers
from fivedice.records.sheets.cells import Sheet, is_figure
from fivedice.records.sheets.preview import show_readings
from fivedice.records.sheets.reader import read_games, readings_of
from fivedice.records.sheets.reading import TOTALS_ONLY, Reading
from fivedice.records.sheets.words import hint_of, is_name
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps

_NO_GAMES = Message(
    "No games were found. A sheet needs the names of the boxes, or totals with the players' names."
)


def read_sheets(sheets: list[Sheet], settings: Settings, found: Findings) -> Steps[None]:
    """Whoever asks to be shown the sheets gets them even without games, and can then set roles."""
    apply_answers(sheets, settings)
    readings: list[tuple[Sheet, list[Reading]]] = []
    for sheet in filter(_has_figures, sheets):
        yield 0
        readings.append((sheet, [*readings_of(sheet, settings)]))
    left_out = {sheet.name: _why_left_out(sheet, own, len(readings)) for sheet, own in readings}
    wanted = [reading for sheet, own in readings for reading in own if not left_out[sheet.name]]
    used = yield from read_games(wanted, settings, found)
    if not used:
        if not (readings and settings.show):
            raise FivediceError("no_games", _NO_GAMES)
        found.note(_NO_GAMES)
    for name, why in left_out.items():
        if name and name not in used and not why:
            left_out[name] = Message("It has no games of these players.")
    # A question that one answer settles is asked once, however many tables it comes up in.
    distinct: dict[object, Problem] = {}
    for problem in found.problems:
        is_one_question = problem.code == "unclear" and problem.answers[0].setting != "odd"
        distinct.setdefault(problem.answers if is_one_question else problem, problem)
    found.problems = [*distinct.values()]
    show_readings(readings, left_out, settings, found)


def _has_figures(sheet: Sheet) -> bool:
    return any(is_figure(text) for row in sheet.rows for text in row.texts)


def _why_left_out(sheet: Sheet, readings: list[Reading], sheets: int) -> str | None:
    if answer := sheet.roles.get((None, None)):
        return Message("You left it out.") if answer == "ignored" else None
    if sheet.is_hidden:
        return Message("It is hidden.")
    is_totals = all(reading.layout == TOTALS_ONLY for reading in readings)
    is_summary = hint_of(sheet.name) == "summary" and (" " in sheet.name or not is_name(sheet.name))
    return (
        Message("It is named like a summary.") if sheets > 1 and is_totals and is_summary else None
    )
