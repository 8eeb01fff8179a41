"""From a file of score sheets to games that have been checked."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache

from fivedice.records.duplicates import Book
from fivedice.records.reading import Reading
from fivedice.records.settings import Problem, ProblemError, Settings
from fivedice.records.sheets.cells import Row, Sheet, column_number
from fivedice.records.sheets.checking import CardCheck
from fivedice.records.sheets.dates import Calendar
from fivedice.records.sheets.files import sheets_in
from fivedice.records.sheets.labels import is_box
from fivedice.records.sheets.layouts import TOTALS_ONLY, games_by_sheet
from fivedice.records.sheets.written import WrittenCard, WrittenGame
from fivedice.rules import RULE_SETS, FivediceError, RuleSet
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.rulesets import rule_set
from fivedice.rules.words import quoted
from fivedice.store.results import Record, player_key


def read_sheets(content: bytes, settings: Settings) -> Reading:
    if settings.rules:
        rule_set(settings.rules)
    sheets = sheets_in(content)
    _replace_cells(sheets, settings.cells)
    reading = Reading()
    found = games_by_sheet(sheets, settings, reading)
    if not found:
        raise FivediceError(
            "no_games",
            "No games were found. A sheet needs the names of the boxes, or a column of totals "
            "under each player's name.",
        )
    dates = (card.date.text for _, games in found for game in games for card in game if card.date)
    calendar = Calendar(dates, settings.dates)
    with_cards: Book | None = None
    for layout, games in found:
        records = [r for game in games if (r := _record(game, calendar, settings, reading))]
        if layout == TOTALS_ONLY and found[0][0] != TOTALS_ONLY:
            # A workbook often sums its cards up on another sheet.
            with_cards = with_cards or Book(reading.games)
            fresh = [record for record in records if not with_cards.claim(record)]
            if len(fresh) < len(records):
                reading.note("Totals that repeat the cards on other sheets are counted once.")
            records = fresh
        reading.games += records
    if len({game.day is None for game in reading.games}) > 1:
        reading.note("Some games have no date, and are kept without one.")
    reading.layouts = [*dict.fromkeys(layout for layout, _ in found)]
    reading.problems = [*dict.fromkeys(reading.problems)]
    return reading


def _record(
    game: WrittenGame, calendar: Calendar, settings: Settings, reading: Reading
) -> Record | None:
    first, day = game[0], None
    problems: list[Problem] = []
    try:
        day = calendar.read(first.date) if first.date and first.date.text else None
    except ProblemError as error:
        problems.append(error.problem)
    if len(game) > MOST_PLAYERS:
        message = (
            f"This would be a game of {len(game)} players. Add a column that numbers the games."
        )
        problems.append(first.name._replace(column=-1).problem("player_count", message))
    rules = _rules_for(first, settings)
    checks = [CardCheck(card, rules, settings) for card in game]
    problems += [problem for check in checks for problem in check.problems]
    results = tuple(check.result for check in checks if check.result)
    names = {player_key(result.name) for result in results}
    if not problems and (len(names) < len(results) or all(result.left for result in results)):
        message = "This game has a player twice, or nobody who finished."
        problems.append(first.name.problem("player_count", message))
    if problems:
        reading.problems += problems
        reading.troubled += 1
        return None
    if any(check.recounted for check in checks):
        kept = "boxes were" if settings.totals == "boxes" else "written total alone was"
        reading.note(f"Where a card did not add up, the {kept} kept.")
    return Record("", day, rules.id, results)


def _rules_for(card: WrittenCard, settings: Settings) -> RuleSet:
    named = card.text("rules") if card.text("rules") in RULE_SETS else settings.rules
    if named:
        return RULE_SETS[named]
    return _best_fit(card.labels)


@cache
def _best_fit(headings: tuple[str, ...]) -> RuleSet:
    labels = {*filter(is_box, headings)}

    def misfits(rules: RuleSet) -> float:
        """Boxes that only one side has. A box under another game's name counts as most of one."""
        own = {f"box:{box.id}" for box in rules.boxes}
        renamed = {label for label in labels - own if rules.find_box(label.removeprefix("box:"))}
        return len(labels ^ own) - 1.4 * len(renamed) if labels else 0

    return min(RULE_SETS.values(), key=misfits)


def _replace_cells(sheets: list[Sheet], cells: Mapping[str, str]) -> None:
    for address, text in cells.items():
        name, _, place = address.rpartition("!")
        match = re.fullmatch(r"([A-Z]{1,3})([1-9]\d{0,6})", place.strip().upper())
        fitting = [
            sheet for sheet in sheets if sheet.name == name or (not name and len(sheets) == 1)
        ]
        if not match or not fitting:
            raise FivediceError(
                "bad_request", f"There is no cell {quoted(address)}. Write one like D5 or March!D5."
            )
        rows, number, column = fitting[0].rows, int(match[2]), column_number(match[1])
        at = bisect_left(rows, number, key=lambda row: row.number)
        if at == len(rows) or rows[at].number != number:
            rows.insert(at, Row(number, []))
        rows[at].cells.extend([""] * (column + 1 - len(rows[at].cells)))
        rows[at].cells[column] = text.strip()
        if not any(rows[at].cells):
            del rows[at]
