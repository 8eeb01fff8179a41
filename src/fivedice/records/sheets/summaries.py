"""The detectors for rows and columns that are worked out from the scores before them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fivedice.records.sheets.cells import USUAL_TOTALS, points_in
from fivedice.records.sheets.dates import date_in
from fivedice.records.sheets.reading import SCORING, TOTALS_ONLY, Reading
from fivedice.records.sheets.words import SUMS_UP, hint_of, is_name, is_numbered, label_of
from fivedice.rules.messages import Message

_MOST_COMPARED = 100
_HIGHEST_UPPER = [5, 10, 15, 20, 25, 30]


class _Line(NamedTuple):
    """A row or a column. `marks` are what it has in place of a date and a game."""

    name: str
    marks: list[str]
    figures: dict[int, int]
    follows_gap: bool
    is_answered: bool


def set_columns_aside(reading: Reading) -> None:
    headings = {column: reading.heading(column).text for column in reading.columns_for("scores")}
    players, lines, texts = reading.columns_for("player"), dict[int, _Line](), {*headings.values()}
    gaps = [
        c for c in reading.columns if c - 1 not in reading.columns and c > min(headings, default=c)
    ]
    for column, text in headings.items() if len(headings) > 1 >= len(players) else ():
        rows = reading.body[:_MOST_COMPARED]
        figures = {row.number: n for row in rows if (n := points_in(row.at(column))) is not None}
        # "Ann total" beside "Ann" is no player, and nor is a "Total" in a table of its own.
        is_extra = (" " in text and text.split()[0] in texts) or (
            gaps[:1] and column >= gaps[0] and label_of(text)
        )
        is_mark = players or is_numbered(text) or (is_extra and hint_of(text))
        name, marks = (
            ("", [text] * (reading.label(column) != "total" or not players))
            if is_mark
            else (text, [])
        )
        lines[column] = _Line(name, marks, figures, False, bool(reading.answer_for(column)))
    for column, is_sure in _summaries(reading, lines):
        reading.columns[column] = "ignored"
        if not is_sure:
            message = Message("This column seems to sum up the columns before it.")
            reading.ask_about_column(column, message, "scores", "ignored")


def set_rows_aside(reading: Reading) -> None:
    scoring, lines, last = reading.columns_for(*SCORING), dict[int, _Line](), 0
    player, date, game = map(reading.column_for, ("player", "date", "game"))
    # Where there is no date and no game, a row's label stands in a column that is not used.
    spare = [c for c in reading.columns_for("ignored")[:1] if c not in reading.doubtful_names]
    for row in () if reading.columns_for("box") or reading.is_export else reading.body:
        marks = [*filter(None, map(row.at, (date, game)))]
        marks = marks or [row.at(c) for c in spare if label_of(row.at(c)) and c == min(row.columns)]
        is_card = len(scoring) >= 12 and any(map(_is_mark, marks)) and is_name(row.at(player))
        if reading.rows[row.number] in SCORING and not is_card:
            figures = {c: n for c in scoring if (n := points_in(row.at(c))) is not None}
            follows_gap, is_answered = row.number > last + 1, bool(reading.sheet.role_of(row))
            lines[row.number] = _Line(row.at(player), marks, figures, follows_gap, is_answered)
        last = row.number
    for number, is_sure in _summaries(reading, lines):
        reading.rows[number] = "ignored"
        if not is_sure:
            message = Message("This row seems to sum up the rows above it.")
            reading.ask_about_row(number, message, "scores", "ignored")


def _is_mark(text: str) -> bool:
    return text.isdigit() or bool(date_in(text)) or is_numbered(text)


def _summaries(reading: Reading, lines: dict[int, _Line]) -> Iterator[tuple[int, bool]]:
    """Gives each line that is no game and no player, and whether that is sure."""
    # The figures so far, and those since the last gap or date: everyone's, and each player's own.
    everything, recent = (defaultdict[tuple[int, str], list[int]](list) for _ in range(2))
    is_totals, date = reading.layout == TOTALS_ONLY, ""
    for position, (key, (name, marks, figures, follows_gap, is_answered)) in enumerate(
        lines.items()
    ):
        points, answer, to_come = (
            [*figures.values()],
            reading.sheet.labels.get(name),
            len(lines) - position,
        )
        is_marked, is_single = any(map(_is_mark, marks)), len(points) == 1
        # Someone called Max who has had a score of their own is a player from then on.
        is_known = answer == "name" or any(everything.get((at, name)) for at in figures)
        is_called_so = label_of(name) in (*SUMS_UP, "grand_total") and not is_known
        kinds = set[str]()
        if points and (is_called_so or not is_marked or min(points) > 350):
            for before in (everything, recent):
                above = [before[at, name * (is_single and not is_called_so)] for at in figures]
                if to_come < 12 or len(above[0]) <= _MOST_COMPARED:
                    kinds |= _kinds_of_summary(points, above)
        if (
            is_single
            and not is_called_so
            and (to_come > 2 or is_marked or (name and not follows_gap))
        ):
            kinds &= {"sum"}  # One figure is often an average or a best by chance.
        is_high = any(figure in USUAL_TOTALS for figure in points)
        could_play = is_high if is_totals else len(points) >= 12 and points[:6] != _HIGHEST_UPPER
        words = [hint_of(mark) for mark in marks if not _is_mark(mark)]
        words = [] if words == ["total"] and len(lines) == 1 else words
        is_no_player = is_called_so and (not could_play or label_of(name) == "aside")
        if not is_answered and (answer == "summary" or is_no_player or {*words} & {*SUMS_UP}):
            yield key, True
        elif not is_answered and (
            kinds or (is_totals and any(points) and not (is_high or is_marked))
        ):
            is_labelled = (is_called_so and not is_name(name)) or (words and not is_marked)
            lacks_date = date and not (marks or name or is_single) and "sum" in kinds
            yield (
                key,
                bool(lacks_date or (is_labelled and ("sum" in kinds if is_single else kinds))),
            )
        else:
            if follows_gap or (marks and marks[0] != date and date_in(marks[0])):
                recent.clear()
            date = marks[0] if marks else date
            for at, whose in ((at, whose) for at in figures if figures[at] for whose in {"", name}):
                everything[at, whose].append(figures[at])
                recent[at, whose].append(figures[at])


def _kinds_of_summary(figures: list[int], above: list[list[int]]) -> set[str]:
    """Those that each figure is of the ones above it. Equal games do not sum each other up."""
    kinds = {"sum", "best", "worst", "average"} if any(len({*a[:9]}) > 1 for a in above) else set()
    for figure, others in zip(figures, above, strict=True):
        values = (
            [sum(others), max(others), min(others), sum(others) / len(others)] if others else []
        )
        named = zip(("sum", "best", "worst", "average"), values, strict=False)
        kinds &= {kind for kind, value in named if abs(figure - value) < 1}
    return kinds
