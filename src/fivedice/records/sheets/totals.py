"""Totals only: a row for each game and a column for each player, or the other way round."""

import re
from collections.abc import Iterator

from fivedice.records.reading import Reading
from fivedice.records.sheets.cells import Cell, Row, Sheet, is_score, points_in
from fivedice.records.sheets.dates import is_date
from fivedice.records.sheets.labels import SUMS, is_aside, is_footer, label_of
from fivedice.records.sheets.written import WrittenCard
from fivedice.rules.words import quoted

# A column with few figures in this range holds something other than scores.
_USUAL_TOTALS = range(60, 800)
_ABSENT = re.compile(r"n/?a|dnp|absent|away", re.IGNORECASE)


def are_totals(figures: list[int]) -> bool:
    return 3 * sum(figure in _USUAL_TOTALS for figure in figures) > len(figures)


def _is_heading(row: Row) -> bool:
    """Some words, and no score or date."""
    return not any(points_in(text) or is_date(text) for text in row.cells) and any(
        re.search(r"[^\W\d]", text) for text in row.cells
    )


def totals_only(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    heading: Row | None = None
    words: list[Row] = []
    rows: list[Row] = []
    for row in sheet.rows:
        if _is_heading(row):
            words.append(row)
            continue
        # The widest row of words is the heading. A remark between games does not replace one.
        widest = max(reversed(words), key=_width, default=None)
        if widest and (heading is None or _width(widest) >= min(2, _width(heading))):
            yield from _table(sheet, heading, rows, reading)
            heading, rows = widest, []
        words = []
        rows.append(row)
    yield from _table(sheet, heading, rows, reading)


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _table(
    sheet: Sheet, heading: Row | None, rows: list[Row], reading: Reading
) -> Iterator[WrittenCard]:
    if heading is None:
        return
    rows = [row for row in rows if not any(map(is_footer, row.cells[:2]))]
    columns = range(max((len(row.cells) for row in rows), default=0))
    dated = [n for n in columns if any(is_date(row.at(n)) for row in rows[:20])]
    named = [n for n in columns if label_of(heading.at(n)) == "date"]
    date = next((n for n in (*(n for n in named if n in dated), *dated, *named)), None)
    players = [n for n in columns if n != date and _holds_totals(heading.at(n), rows, n)]
    # A lone column of scores is somebody's, whatever it is called.
    players = [n for n in players if label_of(heading.at(n)) not in SUMS] or players[:1]
    for column in columns:
        text = heading.at(column)
        if players and text and column not in (date, *players) and label_of(text) != "game":
            reading.note(f"The column {quoted(text)} is not used.")

    day: Cell | None = None
    for row in rows:
        if date is not None and row.at(date):
            day = sheet.cell(row, date)
        elif day and any(row.at(column) for column in players):
            reading.note("A game with an empty date has the date of the game above it.")
        for column in players:
            name, total = sheet.cell(heading, column), sheet.cell(row, column)
            if label_of(name.text) in SUMS:
                name = name._replace(column=-1, text="")
            name = name._replace(
                text=re.sub(r"(?i)(['’]s)?[ _](score|total|points)$", "", name.text)
            )
            if _played(total, reading):
                yield WrittenCard(name, day, row.number, ("grand",), [total])


def _played(total: Cell, reading: Reading) -> bool:
    if points_in(total.text) == 0 or _ABSENT.fullmatch(total.text):
        reading.note(f"A total of {quoted(total.text)} is taken for a game not played.")
        return False
    return bool(total.text)


def _holds_totals(heading: str, rows: list[Row], column: int) -> bool:
    texts = [row.at(column) for row in rows if row.at(column)]
    totals = [points for text in texts if (points := points_in(text))]
    others = [t for t in texts if not is_score(t) and not _ABSENT.fullmatch(t)]
    name = re.sub(r"(?i)[ _]total$|^total$|^max$", "", heading)
    if label_of(heading) == "game" or is_aside(name) or 3 * len(totals) < len(others):
        return False
    counts_rows = len(totals) > 2 and totals == [*range(totals[0], totals[0] + len(totals))]
    return are_totals(totals) and not counts_rows


def heads_games_across(row: Row) -> bool:
    """As in "Player, Game 1, Game 2", with a row for each player below."""
    first, *others = [text for text in row.cells if text]
    games = [t for t in others if is_date(t) or re.fullmatch(r"(?i)(game\s*)?#?\d+", t)]
    return label_of(first) == "player" and 2 * len(games) > len(others)


def totals_across(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    at, heading = next(pair for pair in enumerate(sheet.rows) if heads_games_across(pair[1]))
    first, *columns = [column for column, text in enumerate(heading.cells) if text]
    for column in columns:
        title = sheet.cell(heading, column)
        if is_aside(title.text) or not re.search(r"\d", title.text):
            reading.note(f"The column {quoted(title.text)} is not used.")
            continue
        for row in sheet.rows[at + 1 :]:
            name, total = sheet.cell(row, first), sheet.cell(row, column)
            if not is_aside(name.text) and _played(total, reading):
                date = title if is_date(title.text) else None
                yield WrittenCard(name, date, column, ("grand",), [total])
