"""From sheets to games that have been checked, and to the questions that remain."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fivedice.records.exchange.duplicates import Book
from fivedice.records.exchange.findings import Findings
from fivedice.records.exchange.limits import MOST_CARDS, FileTooLargeError
from fivedice.records.exchange.settings import Answer, Problem, Settings
from fivedice.records.judging.judge import judge
from fivedice.records.judging.oddity import ReadGame
from fivedice.records.sheets import columns, rows, splitting, summaries, words
from fivedice.records.sheets.cards import WrittenCard, cards_in
from fivedice.records.sheets.cells import Sheet, is_figure, place
from fivedice.records.sheets.checking import CardCheck
from fivedice.records.sheets.dates import Calendar, date_in
from fivedice.records.sheets.games import Game, ask_about_names, games_of
from fivedice.records.sheets.reading import ROLES, SCORING, TOTALS_ONLY, Reading, is_an_export
from fivedice.records.sheets.shorthand import write_out
from fivedice.records.sheets.spelling import ask_about_spellings
from fivedice.records.sheets.unused import ask_about_unused
from fivedice.records.sheets.which_rules import rules_named, rules_of
from fivedice.rules import RuleSet
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.messages import Message
from fivedice.steps import Steps
from fivedice.store.results import Record, player_key

_LETTERS_LIKE_DIGITS = str.maketrans("OolIS", "00115")


def readings_of(sheet: Sheet, settings: Settings) -> Iterator[Reading]:
    if is_an_export(sheet):
        sheet.named_rules = settings.rules
        yield _reading_of_export(sheet)
        return
    if not sheet.is_from_a_program:
        write_out(sheet)
    titles = (row.texts[0] for row in sheet.rows[:3] if len(row.texts) == 1)
    named = filter(None, map(words.game_named_in, (*titles, sheet.name)))
    sheet.named_rules = settings.rules or next(named, None)
    for reading in (each for t in splitting.tables_in(sheet) for each in columns.read_columns(t)):
        summaries.set_columns_aside(reading)
        rows.read_headings(reading)
        rows.read_body(reading)
        rows.set_other_games_aside(reading)
        summaries.set_rows_aside(reading)
        yield reading


def _reading_of_export(sheet: Sheet) -> Reading:
    """No detector looks at it, so a player may have any name."""
    headings, *body = sheet.rows
    reading = Reading(sheet, [headings], body, rows={headings.number: "box"})
    reading.rows |= {row.number: sheet.role_of(row) or "scores" for row in body}
    for column, text in headings.items():
        role = reading.answer_for(column) or sheet.label(text)
        reading.columns[column] = role if role in ROLES else "ignored"
    return reading


def read_games(readings: list[Reading], settings: Settings, found: Findings) -> Steps[set[str]]:
    """Gives the sheets that have any. Cards come first, since totals often only repeat them."""
    dates = {row.at(c) for r in readings for c in r.columns_for("date") for row in r.body}
    dates |= {date_in(t) for r in readings for row in r.above for t in (*row.texts, r.sheet.name)}
    calendar, players, used = Calendar(dates, settings.dates), set[str](), set[str]()
    in_order = sorted(readings, key=lambda r: (r.layout == TOTALS_ONLY, not r.is_log))
    if sum(map(_most_cards, (r for r in readings if not r.is_export))) > MOST_CARDS:
        raise FileTooLargeError.of_scores()
    tables = []
    for reading in in_order:
        yield 0
        tables.append((reading, cards_in(reading, calendar)))
    ask_about_spellings(tables)
    is_workbook, read = len({reading.sheet.name for reading in readings}) > 1, list[ReadGame]()
    for number, (reading, groups) in enumerate(tables):
        is_misspelt = any(a.setting == "spelling" for q in reading.questions for a in q.answers)
        games = games_of(reading, groups, settings.game_ends or ("name" if is_misspelt else None))
        groups.clear()
        title = reading.sheet.name
        if is_workbook and title.isalpha() and words.is_name(title) and not settings.player:
            # Each player may have a sheet of their own.
            for game in (game for game in games if game[0].name.column < 0):
                game[0] = game[0]._replace(name=game[0].name._replace(text=title))
        names = {player_key(card.name.text) for game in games for card in game}
        if not _belongs(reading, names, players):
            continue
        players, used = players | names, used | {title}
        if not reading.is_export:
            ask_about_names(reading, games)
            ask_about_unused(reading, names)
        rules = rules_of(reading, games, settings)
        found.add_table(reading.layout, reading.questions, left_out=not reading.in_doubt)
        games.reverse()
        rules_column, count = reading.column_for("rules"), len(games)
        while games:  # Each is let go once it is read, which saves a large sheet's memory.
            yield (number + 1 - len(games) / count) / len(tables)
            first = next((game := games.pop())[0].cells(reading))[1].address
            own_rules = rules_named(game[0].rows[0].at(rules_column), settings) or rules
            if first in settings.leave_out:
                found.left_out.append(first)
            elif isinstance(each := _checked(reading, game, own_rules, calendar, settings), list):
                found.add_trouble(each)
            elif reading.in_doubt and settings.skip:
                found.add_trouble([])
            else:
                each.table, each.place = number, first
                read.append(each)
    for each in (yield from judge(_without_repeated_cards(read, found), settings, found)):
        found.add(each.record, each.place)
    return used


def _most_cards(reading: Reading) -> int:
    """A bare total counts for more, since it is judged in more ways."""
    cards = len(reading.body) * (len(reading.columns_for("scores")) or 1)
    if reading.layout == TOTALS_ONLY:
        return cards * 8 // 5
    return cards // 12 if reading.columns_for("box") else cards


def _without_repeated_cards(games: list[ReadGame], found: Findings) -> list[ReadGame]:
    """A workbook may have both the cards and a log of their totals."""
    with_cards = {game.table for game in games if game.has_boxes}
    if all(game.table in with_cards for game in games):
        return games
    cards = Book(game.record for game in games if game.table in with_cards)
    others = [g for g in games if g.table in with_cards or not cards.claim(g.record)]
    if len(others) < len(games):
        found.note(Message("Totals that repeat the cards on other sheets count once."))
    return others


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


def _checked(
    reading: Reading, game: Game, rules: RuleSet, calendar: Calendar, settings: Settings
) -> ReadGame | list[Problem]:
    checks = [CardCheck(card.name, [*card.cells(reading)], rules, settings) for card in game]
    first = game[0]
    day = first.date and calendar.read(first.date, reading.sheet.counts_from_1904)
    problems = [
        _with_ways_out(problem, reading, card)
        for card, check in zip(game, checks, strict=True)
        for problem in check.problems
    ]
    if isinstance(day, Problem) and not day.answers and reading.columns_for("date"):
        without_dates = Answer.each("role", reading.place_of(reading.column_for("date")), "ignored")
        day = replace(day, answers=without_dates)
    if isinstance(day, Problem) or problems:
        return [day, *problems] if isinstance(day, Problem) else problems
    results = tuple(check.result for check in checks)
    names = {player_key(result.name) for result in results}
    if not len(game) == len(names) <= MOST_PLAYERS or all(result.left for result in results):
        message = Message("A game needs 1 to %(most)s different players.", most=MOST_PLAYERS)
        return [first.name._replace(column=-1).problem("player_count", message)]
    roles = reading.sheet.roles
    is_vouched_for = reading.is_export or any(
        roles.get((card.rows[0].number, None)) in SCORING for card in game
    )
    if roles and len({card.columns for card in game}) == 1 and reading.columns_for("scores")[1:]:
        is_vouched_for |= reading.answer_for(first.columns[0]) == "scores"
    cells = tuple(check.total_cell for check in checks)
    is_adrift = any(card.is_adrift for card in game)
    record = Record("", day, rules.id, results)
    return ReadGame(record, cells, (day, first.gaps), first.is_marked, is_adrift, is_vouched_for)


def _with_ways_out(problem: Problem, reading: Reading, card: WrittenCard) -> Problem:
    """The likely causes: a line that is no card, a letter for a digit, or a player's absence."""
    name, text, answers = card.name, problem.value, list[Answer]()
    if problem.code == "no_name" and name.column >= 0:
        is_in_its_row = name.row == card.rows[0].number
        line = place(name.sheet, name.row) if is_in_its_row else reading.place_of(name.column)
        answers += Answer.each("role", line, "ignored")
    if problem.code == "bad_points" and problem.cell:
        mended = text.translate(_LETTERS_LIKE_DIGITS).rstrip("?!")
        if any(map(str.isdigit, text)) and is_figure(mended):
            answers += Answer.each("set", problem.cell, mended)
        elif re.fullmatch(r"\d+[.,]\d+", text) and len(card.rows) == 1:  # An average.
            answers += Answer.each("role", place(name.sheet, card.rows[0].number), "ignored")
        elif with_a_remark := re.fullmatch(r"(\d+) *[( ].*", text):
            answers += Answer.each("set", problem.cell, with_a_remark[1])
        elif reading.layout == TOTALS_ONLY:
            answers += Answer.each("label", text, "absent")
    return replace(problem, answers=(*problem.answers, *answers)) if answers else problem
