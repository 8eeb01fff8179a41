"""Cells inside a table that have content, and that its reading did not use."""

import re
from itertools import islice

from fivedice.records.sheets.cells import Row, is_absence, is_total, mostly
from fivedice.records.sheets.dates import has_date
from fivedice.records.sheets.reading import SCORING, TOTALS_ONLY, Reading
from fivedice.records.sheets.words import is_name, is_numbered, label_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.store.results import player_key

_MOST_ASKED = 20


def ask_about_unused(reading: Reading, players: set[str]) -> None:
    scoring, sheet = reading.columns_for(*SCORING), reading.sheet
    headings = {text for row in reading.above for text in row.texts}

    def may_be_a_score(text: str) -> bool:
        is_told = text in headings or label_of(text) or is_numbered(text) or is_absence(text)
        return not is_told and len(text) < 8 and bool(re.search(r"\d\d", text))

    def is_a_lost_line(row: Row) -> bool:
        names = (row.at(column) for column in reading.columns_for("player"))
        has_a_player = any(player_key(name) in players for name in names if name)
        texts = [*filter(None, map(row.at, scoring))]
        return bool(has_a_player and texts) or (
            any(map(may_be_a_score, texts)) and not has_date(row)
        )

    unused = (
        r for r in reading.body if reading.rows[r.number] == "heading" and not sheet.role_of(r)
    )
    for row in islice(filter(is_a_lost_line, unused), _MOST_ASKED):
        message = Message("This row is among the scores, and is not used.")
        reading.ask_about_row(row.number, message, "scores", "ignored")
    has_names_across = reading.layout == TOTALS_ONLY and not reading.columns_for("player")
    for column in reading.columns_for("ignored") if has_names_across else ():
        heading = reading.heading(column).text
        texts = [text for row in reading.body[:200] if not is_absence(text := row.at(column))]
        if is_name(heading) and not reading.label(column) and mostly(is_total, texts):
            message = Message("The figures under %(text)s are not used.", text=quoted(heading))
            reading.ask_about_column(column, message, "scores", "ignored")
