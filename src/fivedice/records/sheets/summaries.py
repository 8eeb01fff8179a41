"""The detectors for rows and columns that are worked out from the scores before them."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from fivedice.records.sheets.cells import USUAL_TOTALS, points_in
from fivedice.records.sheets.dates import date_in
from fivedice.records.sheets.reading import SCORING, TOTALS_ONLY, Reading
from fivedice.records.sheets.words import SUMS_UP, hint_of, is_name, is_numbered, label_of
from fivedice.rules.text.messages import Message

_MOST_COMPARED = 100
_HIGHEST_UPPER = [5, 10, 15, 20, 25, 30]
# By position and player, the figures of earlier lines. The player "" has everyone's.
_Earlier = defaultdict[tuple[int, str], list[int]]


class _Line(NamedTuple):
    """A row or a column. `marks` are what it has in place of a date and a game."""

    name: str
    marks: list[str]
    figures: dict[int, int]
    is_answered: bool
    follows_gap: bool = False
    repeats_a_name: bool = False


def set_columns_aside(reading: Reading) -> None:
    headings = {column: reading.heading(column).text for column in reading.columns_for("scores")}
    players, lines, seen = reading.columns_for("player"), dict[int, _Line](), set[str]()
    gaps = (c for c in reading.columns if c - 1 not in reading.columns and c > min(headings))
    if len(headings) < 2 or players[1:]:
        return
    first_gap, rows = next(gaps, max(headings) + 1), reading.body[:_MOST_COMPARED]
    titles = (text for row in reading.above for text in row.texts[1:])
    may_repeat = reading.layout != TOTALS_ONLY or any(map(_is_mark, titles))
    for column, text in headings.items():
        figures = {row.number: n for row in rows if (n := points_in(row.at(column))) is not None}
        line = _Line(text, [], figures, bool(reading.answer_for(column)))
        # "Ann total" beside "Ann" is no player, and nor is a "Total" in a table of its own.
        is_extra = (
            text.split()[0] in seen if " " in text else column >= first_gap and label_of(text)
        )
        is_the_score = players and not lines and reading.label(column) == "total"
        if players or is_numbered(text) or (is_extra and hint_of(text)):
            line = line._replace(name="", marks=[] if is_the_score else [text])
        lines[column] = line._replace(repeats_a_name=line.name in seen and not may_repeat)
        seen |= {line.name} - {""}
    for column, is_sure in _summaries(reading, lines):
        reading.columns[column] = "ignored"
        if not is_sure:
            message = Message("This column may sum up the others, or hold other figures.")
            reading.ask_about_column(column, message, "scores", "ignored")


def set_rows_aside(reading: Reading) -> None:
    scoring, lines, last = reading.columns_for(*SCORING), dict[int, _Line](), 0
    player, keys = reading.column_for("player"), reading.columns_for("date", "game")
    # Where there is no date and no game, a row's label stands in a column that is not used.
    spare = [c for c in reading.columns_for("ignored")[:1] if c not in reading.doubtful_names]
    for row in () if reading.columns_for("box") or reading.is_export else reading.body:
        marks = [*filter(None, map(row.at, keys))]
        marks = marks or [row.at(c) for c in spare if label_of(row.at(c)) and c == min(row.columns)]
        is_card = len(scoring) >= 12 and any(map(_is_mark, marks)) and is_name(row.at(player))
        if reading.rows[row.number] in SCORING and not is_card:
            figures = {c: n for c in scoring if (n := points_in(row.at(c))) is not None}
            is_answered, follows_gap = bool(reading.sheet.role_of(row)), row.number > last + 1
            lines[row.number] = _Line(row.at(player), marks, figures, is_answered, follows_gap)
        last = row.number
    for number, is_sure in _summaries(reading, lines):
        reading.rows[number] = "ignored"
        if not is_sure:
            message = Message("This row may sum up the others, or hold other figures.")
            reading.ask_about_row(number, message, "scores", "ignored")


def _is_mark(text: str) -> bool:
    return text.isdigit() or bool(date_in(text)) or is_numbered(text)


def _summaries(reading: Reading, lines: dict[int, _Line]) -> Iterator[tuple[int, bool]]:
    """Gives each line that is no game and no player, and whether that is sure."""
    everything, since_last_gap, date = _Earlier(list), _Earlier(list), ""
    marked = sum(any(map(_is_mark, line.marks)) for line in lines.values())
    are_marked, is_totals = marked > 1, reading.layout == TOTALS_ONLY
    for position, (key, line) in enumerate(lines.items()):
        answer = reading.sheet.labels.get(line.name)
        # Someone called Max who has had a score of their own is a player from then on.
        is_known = answer == "name" or any((at, line.name) in everything for at in line.figures)
        label = None if is_known else "aside" if answer else label_of(line.name)
        kinds = _kinds_of(line, label, (everything, since_last_gap), len(lines) - position)
        is_alone = len(lines) == 1 and [*map(hint_of, line.marks)] == ["total"]
        is_sure = (
            None
            if line.is_answered or is_alone
            else _verdict(line, label, kinds, is_totals, are_marked)
        )
        if is_sure is not None:
            yield key, is_sure
            continue
        if line.follows_gap or (line.marks and line.marks[0] != date and date_in(line.marks[0])):
            since_last_gap.clear()
        date = line.marks[0] if line.marks else date
        for at, figure in line.figures.items():
            for whose in {"", line.name} if figure else ():
                everything[at, whose].append(figure)
                since_last_gap[at, whose].append(figure)


def _verdict(
    line: _Line, label: str | None, kinds: set[str], is_totals: bool, are_marked: bool
) -> bool | None:
    """True for a line to leave out, False for one to ask about, and None for one to keep."""
    points, is_called_so = [*line.figures.values()], label in (*SUMS_UP, "grand_total")
    words = [hint_of(mark) for mark in line.marks if not _is_mark(mark)]
    is_marked, is_high = len(words) < len(line.marks), any(n in USUAL_TOTALS for n in points)
    could_play = is_high if is_totals else len(points) >= 12 and points[:6] != _HIGHEST_UPPER
    if {*words} & {*SUMS_UP} or label == "aside" or (is_called_so and not could_play):
        return True
    if kinds:
        is_labelled = (is_called_so and not is_name(line.name)) or (words and not is_marked)
        lacks_its_mark = are_marked and not (line.marks or line.name) and "sum" in kinds
        return bool((is_labelled or lacks_its_mark) and points[1:]) or bool(
            is_labelled and "sum" in kinds
        )
    # Such as "Brought forward" among numbered games, or a row of wins.
    is_odd = not is_marked and ((words and are_marked) or not is_high)
    return False if line.repeats_a_name or (is_totals and any(points) and is_odd) else None


def _kinds_of(
    line: _Line, label: str | None, earlier: tuple[_Earlier, ...], to_come: int
) -> set[str]:
    """The kinds of summary that the line is of some earlier ones, in each of its figures."""
    figures = {at: figure for at, figure in line.figures.items() if figure}
    is_marked, is_plain = any(map(_is_mark, line.marks)), len(figures) == 1 and not label
    found = set[str]()
    for each in (
        earlier if figures and (label or not is_marked or min(figures.values()) > 350) else ()
    ):
        above = [each.get((at, line.name if is_plain else ""), []) for at in figures]
        # Equal games do not sum each other up.
        is_comparable = all(above) and any(len({*others[:9]}) > 1 for others in above)
        if is_comparable and (to_come < 12 or len(above[0]) <= _MOST_COMPARED):
            pairs = [*zip(figures.values(), above, strict=True)]
            ways = (
                way for way in (sum, max, min, fmean) if all(abs(n - way(a)) < 1 for n, a in pairs)
            )
            found |= {way.__name__ for way in ways}
    # One figure is often an average or a best by chance.
    is_by_chance = is_plain and (to_come > 2 or is_marked or (line.name and not line.follows_gap))
    return found & {"sum"} if is_by_chance else found
