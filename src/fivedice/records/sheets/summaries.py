"""Rows and columns that are called summaries. Those that only look like it are judged later."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from fivedice.records.sheets.cells import USUAL_TOTALS, points_in
from fivedice.records.sheets.dates import date_in
from fivedice.records.sheets.reading import SCORING, TOTALS_ONLY, Reading
from fivedice.records.sheets.words import SUMS_UP, hint_of, is_name, is_numbered, label_of, name_in
from fivedice.rules.text.messages import Message

_Way = Callable[[list[int]], float]
_WAYS: Sequence[_Way] = (sum, max, min, fmean)
_MOST_COMPARED = 100
_HIGHEST_UPPER = [5, 10, 15, 20, 25, 30]


class _Line(NamedTuple):
    """A row or a column. `marks` are what it has in place of a date and a game."""

    name: str
    marks: list[str]
    figures: dict[int, int]
    is_answered: bool


def set_columns_aside(reading: Reading) -> None:
    headings = {column: reading.heading(column).text for column in reading.columns_for("scores")}
    players, lines, seen = reading.columns_for("player"), dict[int, _Line](), set[str]()
    gaps = (c for c in reading.columns if c - 1 not in reading.columns and c > min(headings))
    if len(headings) < 2 or players[1:] or _is_a_triple_card(reading):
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
        is_again = name_in(line.name) in seen and not line.name[-1].isdigit()
        if is_again and is_name(line.name) and not (may_repeat or line.is_answered):
            reading.columns[column] = "ignored"
            message = Message("This column may sum up the others, or hold other figures.")
            reading.ask_about_column(column, message, "scores", "ignored")
        lines[column], seen = line, seen | ({line.name} - {""})
    reading.columns.update(dict.fromkeys(_summaries(reading, lines), "ignored"))
    if sum(is_numbered(text) for text in headings.values()) > 1:  # As "Age" beside "Game 1".
        for column in (c for c in reading.columns_for("scores") if is_name(headings[c])):
            message = Message("This column may sum up the others, or hold other figures.")
            reading.ask_about_column(column, message, "scores", "ignored")


def _is_a_triple_card(reading: Reading) -> bool:
    return reading.sheet.named_rules == "triple-yahtzee" and bool(reading.columns_for("box"))


def set_rows_aside(reading: Reading) -> None:
    scoring, lines = reading.columns_for(*SCORING), dict[int, _Line]()
    player, keys = reading.column_for("player"), reading.columns_for("date", "game")
    # Where there is no date and no game, a row's label stands in a column that is not used.
    spare = [c for c in reading.columns_for("ignored")[:1] if c not in reading.doubtful_names]
    for row in () if reading.columns_for("box") else reading.body:
        marks = [*filter(None, map(row.at, keys))]
        marks = marks or [row.at(c) for c in spare if label_of(row.at(c)) and c == min(row.columns)]
        is_card = len(scoring) >= 12 and any(map(_is_mark, marks)) and is_name(row.at(player))
        if reading.rows[row.number] in SCORING and not is_card:
            figures = {c: n for c in scoring if (n := points_in(row.at(c))) is not None}
            lines[row.number] = _Line(
                row.at(player), marks, figures, bool(reading.sheet.role_of(row))
            )
    reading.rows.update(dict.fromkeys(_summaries(reading, lines), "ignored"))


def _is_mark(text: str) -> bool:
    return text.isdigit() or bool(date_in(text)) or is_numbered(text)


def _summaries(reading: Reading, lines: dict[int, _Line]) -> Iterator[int]:
    """Someone may be called Max or even Total, so a name alone is not enough."""
    players = {text for text, answer in reading.sheet.labels.items() if answer == "name"}
    earlier, start = defaultdict[int, list[int]](list), dict[int, int]()
    are_marked = sum(any(map(_is_mark, line.marks)) for line in lines.values()) > 1
    for key, line in lines.items():
        answer, points = reading.sheet.labels.get(line.name), [*line.figures.values()]
        label = None if line.name in players else "aside" if answer else label_of(line.name)
        words = {hint_of(mark) for mark in line.marks if not _is_mark(mark)}
        could_play = len(points) >= 12 and points[:6] != _HIGHEST_UPPER
        if reading.layout == TOTALS_ONLY:
            could_play = any(figure in USUAL_TOTALS for figure in points)
        is_summary = bool(words & {*SUMS_UP}) or label == "aside"
        if label in (*SUMS_UP, "grand_total"):
            adds_up = not is_name(line.name) and _sums_up(line, earlier, start, _WAYS)
            is_summary |= adds_up or not could_play
        elif are_marked and not line.name and not any(map(_is_mark, line.marks)) and points[1:]:
            ways = _WAYS if words else (sum,)
            is_summary |= min(map(len, earlier.values()), default=0) > 1 and _sums_up(
                line, earlier, start, ways
            )
        is_alone = len(lines) == 1 and words == {"total"}
        if is_summary and not line.is_answered and not is_alone:
            start = {at: len(figures) for at, figures in earlier.items()}
            yield key
            continue
        players |= {line.name} if is_name(line.name) else set()
        for at, figure in line.figures.items():
            earlier[at] += [figure] * (figure > 0)


def _sums_up(
    line: _Line, earlier: dict[int, list[int]], start: dict[int, int], ways: Sequence[_Way]
) -> bool:
    """Whether it does so for all the lines before it, or for those since the last summary."""
    if any(len(figures) > _MOST_COMPARED * 10 for figures in earlier.values()):
        return False  # It would take long, and the games are judged later anyway.
    return any(
        all(
            len(others := earlier.get(at, [])[since.get(at, 0) :]) > 0 and abs(way(others) - n) < 1
            for at, n in line.figures.items()
            if n
        )
        for since in (start, {})
        for way in ways
    )
