"""Where a sheet's tables are: a new one starts at each heading that differs from the last."""

from collections.abc import Iterator
from itertools import pairwise

from fivedice.records.sheets.cells import Row, Sheet, is_figure, mostly, points_in
from fivedice.records.sheets.dates import date_in, has_date
from fivedice.records.sheets.reading import HEADINGS, SCORING, Reading
from fivedice.records.sheets.words import BOXES, is_name, is_numbered, label_of, names_boxes

REMARKS = ("aside", "opponent", "summary")


def tables_in(sheet: Sheet) -> Iterator[Reading]:
    """They have no roles yet."""
    first = next((n for n, row in enumerate(sheet.rows) if has_scores(sheet, row)), 0)
    if first > 1 and _lacks_only_its_score(*sheet.rows[first - 2 : first]):
        first -= not sheet.role_of(sheet.rows[first - 1])
    last = next((r for r in sheet.rows[:-5:-1] if has_scores(sheet, r) or has_date(r)), None)
    ends_with_date = bool(last and not has_scores(sheet, last))
    dates_follow = ends_with_date and not any(map(has_date, sheet.rows[: first + 1]))
    table, between = Reading(sheet, sheet.rows[:first], [], dates_follow), list[Row]()
    for row in sheet.rows[first:]:
        if table.body and not has_scores(sheet, row):
            between.append(row)
            continue
        if any(_is_new_heading(table, each, row) for each in between[-9:]):
            table.body += [each for each in between if dates_follow and has_date(each)]
            above = [each for each in between if not (dates_follow and has_date(each))]
            yield table
            table, between = Reading(sheet, above, [], dates_follow), []
        table.body += [*between, row]
        between = []
    table.body += between
    yield table


def _lacks_only_its_score(heading: Row, row: Row) -> bool:
    keys = (row.at(c) for c, text in heading.items() if label_of(text) in ("date", "player"))
    return len(heading.texts) > 1 and any(is_name(text) or date_in(text) for text in keys)


def has_scores(sheet: Sheet, row: Row) -> bool:
    if (role := sheet.role_of(row)) in (*SCORING, *HEADINGS):
        return role in SCORING
    first, points = row.texts[0], [*map(points_in, filter(is_figure, row.texts))]
    if (figures := {*points}) and sheet.labels.get(first) in SCORING:
        return True
    if not figures:
        is_box = len(row.texts) < 4 and label_of(first) in BOXES - {"yahtzee"}
        return is_box and not (row.texts[1:] and is_name(first))
    label = None if first[0].isdigit() or is_name(first) or is_numbered(first) else label_of(first)
    if len(figures) <= 6 and len(row.texts) > 9 and names_boxes(row.texts):
        return False
    if len(figures) > 1 and _counts_up(points):  # These count the games.
        return row.at(0).isdigit() or any(label_of(t) in BOXES for t in row.texts if t[1:])
    return label not in ("player", "game", "date")


def _counts_up(points: list[int | None]) -> bool:
    """As 1, 2, 3, perhaps with each number once for each player."""
    return all(after in (1, before, (before or 0) + 1) for before, after in pairwise([0, *points]))


def _is_new_heading(table: Reading, row: Row, scores: Row) -> bool:
    if (role := table.sheet.role_of(row)) or not table.above:
        return role in ("player", "heading", "box", None)
    over = [row.at(column) for column, text in scores.items() if is_figure(text) and row.at(column)]
    rest = [*row.items()][len(over) < len(row.texts) :]
    old = max(table.above, key=lambda each: len(each.texts))
    is_repeat = any(all(each.at(column) == text for column, text in rest) for each in table.above)
    first, is_title = row.texts[0], len(row.texts) == 1 < len(old.texts)
    is_remark = label_of(first) in REMARKS and first != old.texts[0] and not is_name(first)
    if is_repeat or is_remark or is_title or _goes_on(table, row, scores):
        return False
    has_labels = {*map(label_of, row.texts)} & {"date", "player", "game"} or names_boxes(row.texts)
    return bool(has_labels) or mostly(lambda text: is_name(text) or date_in(text), over)


def _goes_on(table: Reading, row: Row, scores: Row) -> bool:
    """Whether it is one more line of the table, with a word in place of its score."""
    around = (*table.body[-30:], scores)
    beside = [(column, text) for column, text in row.items() if not is_figure(scores.at(column))]
    has_a_known_name = any(
        is_name(text) and any(other.at(column) == text for other in around)
        for column, text in beside
    )
    return has_a_known_name or (has_date(row) and has_date(scores))
