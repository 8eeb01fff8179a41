"""From sheets to games that have been checked, and to the questions that remain."""

from collections.abc import Iterator

from fivedice.records.exchange.duplicates import Book
from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.settings import Problem, Settings
from fivedice.records.sheets import columns, rows, splitting, summaries, words
from fivedice.records.sheets.cards import cards_in
from fivedice.records.sheets.cells import Sheet, place
from fivedice.records.sheets.checking import CardCheck, boxes_of
from fivedice.records.sheets.dates import Calendar, date_in
from fivedice.records.sheets.games import Game, ask_about_names, games_of
from fivedice.records.sheets.reading import TOTALS_ONLY, Reading
from fivedice.rules import RULE_SETS, RuleSet, rule_set
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps
from fivedice.store.results import Record, player_key

# A rule set for each game that can be told by its boxes.
_GAMES = [YAHTZEE, *(rules for rules in RULE_SETS.values() if rules.boxes != YAHTZEE.boxes)]


def readings_of(sheet: Sheet) -> Iterator[Reading]:
    for reading in (each for t in splitting.tables_in(sheet) for each in columns.read_columns(t)):
        summaries.set_columns_aside(reading)
        rows.read_headings(reading)
        rows.read_body(reading)
        rows.set_other_games_aside(reading)
        summaries.set_rows_aside(reading)
        yield reading


def read_games(readings: list[Reading], settings: Settings, found: Findings) -> Steps[set[str]]:
    """Gives the sheets that have any. Cards come first, since totals often only repeat them."""
    dates = {row.at(c) for r in readings for c in r.columns_for("date") for row in r.body}
    dates |= {date_in(t) for r in readings for row in r.above for t in (*row.texts, r.sheet.name)}
    calendar, players, used = Calendar(dates, settings.dates), set[str](), set[str]()
    is_workbook, cards = len({reading.sheet.name for reading in readings}) > 1, None
    in_order = sorted(readings, key=lambda r: (r.layout == TOTALS_ONLY, not r.is_log))
    for done, reading in enumerate(in_order):
        yield done / len(readings)
        games = games_of(reading, cards_in(reading, calendar), settings.game_ends)
        title = reading.sheet.name
        if is_workbook and title.isalpha() and words.is_name(title) and not settings.player:
            # Each player may have a sheet of their own.
            for game in (game for game in games if game[0].name.column < 0):
                game[0] = game[0]._replace(name=game[0].name._replace(text=title))
        names = {player_key(card.name.text) for game in games for card in game}
        if not _belongs(reading, names, players):
            continue
        players, used = players | names, used | {title}
        ask_about_names(reading, games)
        rules = _rules_of(reading, games, settings)
        found.add_table(reading.layout, reading.questions, left_out=not reading.in_doubt)
        if reading.layout == TOTALS_ONLY and found.layouts[0] != TOTALS_ONLY:
            cards = cards or Book(found.games)
        games.reverse()
        rules_column, count = reading.column_for("rules"), len(games)
        while games:  # Each is let go once it is read, which saves a large sheet's memory.
            yield (done + 1 - len(games) / count) / len(readings)
            first = next((game := games.pop())[0].cells(reading))[1].address
            own_rules = _rules_named(game[0].rows[0].at(rules_column), settings) or rules
            if first in settings.leave_out:
                found.left_out.append(first)
            elif isinstance(record := _record(reading, game, own_rules, calendar, settings), list):
                found.add_trouble(record)
            elif reading.in_doubt and settings.skip:
                found.add_trouble([])
            elif cards and cards.claim(record):
                found.note(Message("Totals that repeat the cards on other sheets count once."))
            else:
                found.add(record, first)
    return used


def _belongs(reading: Reading, names: set[str], players: set[str]) -> bool:
    """Any table of figures can look like totals, so one with other names or games is in doubt."""
    sheet, is_stranger = reading.sheet, bool(reading.sheet.name and players and not names & players)
    if reading.layout != TOTALS_ONLY or (None, None) in sheet.roles:
        return bool(names or reading.questions)
    is_bare_list = sheet.name and players and reading.columns_for("player") and not reading.is_log
    if names and (is_stranger or (is_bare_list and not reading.columns_for("scores")[1:])):
        message = Message("Are the figures on this sheet scores of this dice game?")
        cell = sheet.cell(reading.body[0], -1)
        reading.ask(cell, message, "role", place(sheet.name, "*"), "scores", "ignored")
    # Beside a sheet of games, a table with no dates, games or players in common is something else.
    is_unrelated = is_stranger and not reading.is_log and "ignored" in reading.columns.values()
    return bool(names or reading.questions) and not is_unrelated


def _rules_of(reading: Reading, games: list[Game], settings: Settings) -> RuleSet:
    """The game with the same boxes, or else the one under which the fewest cells are wrong."""
    cards = [(card.name, [*card.cells(reading)]) for game in games[:20] for card in game]
    fields = {field for _, cells in cards for field, _ in cells}
    if settings.rules or not fields & words.BOXES or reading.is_export:
        return rule_set(settings.rules or YAHTZEE)
    possible = [r for r in _GAMES if r.upper_bonus or not fields & {"bonus", "upper_bonus"}]
    alike = [rules for rules in possible if boxes_of(rules).keys() == fields & words.BOXES]
    if len(alike) == 1:
        return alike[0]
    checks = {r: [CardCheck(*card, r, settings) for card in cards] for r in alike or possible}
    faults = {rules: sum(len(check.problems) for check in each) for rules, each in checks.items()}
    best, fitting = min(faults, key=faults.__getitem__), [r for r in alike if not faults[r]]
    # The two Yachts differ in their bonus, which no card may gain unasked.
    results = (check.result for check in checks[best] if fitting and not fields & {*words.TOTALS})
    if fitting[1:] or any(r.points and r.total > sum(filter(None, r.points)) for r in results):
        message = Message("This sheet has no row for a bonus. Which rules did you play by?")
        reading.ask(cards[0][0], message, "rules", "", *(rules.id for rules in alike))
    return best


def _rules_named(text: str, settings: Settings) -> RuleSet | None:
    """An id says more than the rules that were given, and a game's name says less."""
    if text.partition(":")[0] in RULE_SETS:
        return rule_set(text)
    return None if settings.rules else RULE_SETS.get(text.lower())


def _record(
    reading: Reading, game: Game, rules: RuleSet, calendar: Calendar, settings: Settings
) -> Record | list[Problem]:
    checks = [CardCheck(card.name, [*card.cells(reading)], rules, settings) for card in game]
    first = game[0]
    day = first.date and calendar.read(first.date, reading.sheet.counts_from_1904)
    problems = [problem for check in checks for problem in check.problems]
    if isinstance(day, Problem) or problems:
        return [day, *problems] if isinstance(day, Problem) else problems
    results = tuple(check.result for check in checks)
    names = {player_key(result.name) for result in results}
    if not len(game) == len(names) <= MOST_PLAYERS or all(result.left for result in results):
        message = Message("A game needs 1 to %(most)s different players.", most=MOST_PLAYERS)
        return [first.name._replace(column=-1).problem("player_count", message)]
    return Record("", day, rules.id, results)
