"""Totals only: a row for each game and a column for each player, or the other way round."""

import re
from collections.abc import Iterator
from itertools import pairwise

from fivedice.records.reading import Reading
from fivedice.records.sheets.cells import Cell, Row, Sheet, is_score, points_in
from fivedice.records.sheets.dates import date_in_name, is_date
from fivedice.records.sheets.labels import SUMS, is_aside, is_footer, label_of
from fivedice.records.sheets.written import WrittenCard
from fivedice.rules.words import quoted

# A column with few figures in this range holds something other than scores.
_USUAL_TOTALS = range(60, 800)
_PLAIN_SCORE = re.compile(
    r"((winn|los)(er|ing)('s)? |p(layer)? ?\d )?(score|total|points) ?\d?", re.I
)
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
    titles: list[Row] = []
    rows: list[Row] = []
    for row in sheet.rows:
        if not _is_heading(row):
            heading = heading or max(reversed(titles), key=_width, default=None)
            rows += [row] * bool(heading)
        elif heading is None:
            titles.append(row)
        elif _names(row) & _names(heading):
            yield from _tables(sheet, heading, rows, reading)
            heading, rows = row, []
        elif _width(row) > 1:
            rows.append(row)  # If it has words where totals should be, that is reported.
    if heading:
        yield from _tables(sheet, heading, rows, reading)


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _names(row: Row) -> set[tuple[int, str]]:
    return {(column, text.casefold()) for column, text in enumerate(row.cells) if text}


def _tables(sheet: Sheet, heading: Row, rows: list[Row], reading: Reading) -> Iterator[WrittenCard]:
    """A heading that comes again further right starts another table."""
    width = max((len(row.cells) for row in rows), default=0)
    first = next(text for text in heading.cells if text)
    again = [
        n for n, text in enumerate(heading.cells) if text == first and label_of(text) not in SUMS
    ]
    for start, end in pairwise([0, *again[1:], width]):
        games = [row for row in rows if not any(map(is_footer, row.cells[start : start + 2]))]
        yield from _table(sheet, heading, games, range(start, end), reading)


def _table(
    sheet: Sheet, heading: Row, rows: list[Row], columns: range, reading: Reading
) -> Iterator[WrittenCard]:
    dated = [n for n in columns if any(is_date(row.at(n)) for row in rows[:20])]
    named = [n for n in columns if label_of(heading.at(n)) == "date"]
    date = next((n for n in (*(n for n in named if n in dated), *dated, *named)), None)
    scores = [n for n in columns if n != date and _holds_totals(heading.at(n), rows, n)]
    # As in "Player 1, Score 1, Player 2, Score 2".
    pairs = [
        n
        for n in scores
        if n - 1 not in (-1, date, *scores)
        and _PLAIN_SCORE.fullmatch(heading.at(n))
        and _holds_names(rows, n - 1)
    ]
    owners: dict[str, int] = {}
    for column in scores:  # "Ann total" beside "Ann" is a running sum.
        owners.setdefault(_owner(heading.at(column)).casefold(), column)
    # A lone column of scores is somebody's, whatever it is called.
    players = pairs or [n for name, n in owners.items() if name] or scores[:1]
    for column in columns:
        text, used = heading.at(column), (date, *players, *(n - 1 for n in pairs))
        if players and text and column not in used and label_of(text) != "game":
            reading.note(f"The column {quoted(text)} is not used.")

    if (
        len(rows) > 2
        and not rows[-1].at(date)
        and players
        and all(_adds_up(rows, n) for n in players)
    ):
        reading.note(f"Row {rows.pop().number} adds up the rows above it, and is not used.")
    for row in rows:
        day = date_in_name(sheet) if date is None else sheet.cell(row, date)
        for column in players:
            name = sheet.cell(row, column - 1) if pairs else sheet.cell(heading, column)
            if not pairs and name.text and not (name := name._replace(text=_owner(name.text))).text:
                name = name._replace(column=-1)
            if _played(total := sheet.cell(row, column), reading):
                yield WrittenCard(name, day, (columns.start, row.number), ("grand",), [total])


def _owner(heading: str) -> str:
    """Empty for a plain "Score"."""
    plain = label_of(heading) in SUMS
    return "" if plain else re.sub(r"(?i)(['’]s)?[ _](score|total|points)$", "", heading)


def _holds_names(rows: list[Row], column: int) -> bool:
    return all(re.search(r"[^\W\d]", row.at(column)) for row in rows[:20] if row.at(column + 1))


def _adds_up(rows: list[Row], column: int) -> bool:
    *above, last = (points_in(row.at(column)) or 0 for row in rows)
    return last == sum(above)


def _played(total: Cell, reading: Reading) -> bool:
    if points_in(total.text) == 0 or _ABSENT.fullmatch(total.text):
        reading.note(f"A total of {quoted(total.text)} is taken for a game not played.")
        return False
    return bool(total.text)


def _holds_totals(heading: str, rows: list[Row], column: int) -> bool:
    """Loosely, so that a cell such as "301*" is reported and not passed over."""
    texts = [text for row in rows if (text := row.at(column)) and not _ABSENT.fullmatch(text)]
    loose = (points_in(text) or re.fullmatch(r"(\d{2,4})\W{1,3}|=.*", text) for text in texts)
    figures = [n if isinstance(n, int) else int(n[1] or _USUAL_TOTALS.start) for n in loose if n]
    words = sum(not is_score(text) for text in texts)
    name = re.sub(r"(?i)[ _]total$|^total$|^max$", "", heading)
    if label_of(heading) == "game" or (is_aside(name) and not _PLAIN_SCORE.fullmatch(heading)):
        return False
    counts_rows = not heading and figures == [
        *range(min(figures, default=0), max(figures, default=0) + 1)
    ]
    return are_totals(figures) and 3 * len(figures) >= words and not counts_rows


def heads_games_across(row: Row) -> bool:
    """As in "Player, Game 1, Game 2", with a row for each player below."""
    others = [text for text in row.cells if text]
    named = label_of(others[0]) == "player"
    game = r"(?i)(game\s*)?#?\d+" if named else r"(?i)game\s*#?\d+"
    games = [text for text in others[named:] if is_date(text) or re.fullmatch(game, text)]
    return 2 * len(games) > len(others) - named and (named or (len(games) > 1 and not row.at(0)))


def totals_across(sheet: Sheet, reading: Reading) -> Iterator[WrittenCard]:
    at, heading = next(pair for pair in enumerate(sheet.rows) if heads_games_across(pair[1]))
    first, *columns = [column for column, text in enumerate(heading.cells) if text]
    if label_of(heading.at(first)) != "player":
        first, columns = first - 1, [first, *columns]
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
