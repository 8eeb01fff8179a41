"""Score sheets: the samples of each layout, and made-up ones of any size."""

import csv
import io
import random
import tempfile
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import openpyxl

from fivedice import Card, FivediceError
from fivedice.records.exchange.settings import Settings
from fivedice.steps import finish
from fivedice.store.history import Selection
from tests.support.whole import export, read_file

NAMES = ["Ann", "Bo", "Cy", "Zoë", "Grandma Jo", "Ed"]
SAMPLES = Path(__file__).parents[1] / "data" / "sheets"
LAYOUTS = ["row-per-card", "row-per-box", "paper-grid", "totals-only"]


def sample(layout):
    """As rows of cells."""
    text = (SAMPLES / f"{layout}.csv").read_text(encoding="utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))


def as_csv(rows, delimiter=",", line_end="\n", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(c) if isinstance(c, str) and c.isdigit() else c for c in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def random_card(chance):
    card = Card()
    for box in card.rules.boxes:
        rolls = [chance.choices(range(1, 7), k=5) for _ in range(8)]
        card = card.enter(box.id, max(box.points(tuple(roll)) for roll in rolls))
    return card


def big_sheet(games, seed=1):
    """A row per card, for 2 to 4 players. Ann is in every game."""
    chance = random.Random(seed)
    cards = [random_card(chance) for _ in range(300)]
    tails = [",".join(map(str, [*c.boxes.values(), c.yahtzee_bonus, c.total])) for c in cards]
    lines = [",".join(["Game", "Date", "Player", *cards[0].boxes, "Yahtzee bonus", "Total"])]
    for game in range(games):
        day = date(2000, 1, 1) + timedelta(game * 9000 // games)
        for name in ["Ann", *chance.sample(NAMES[1:], chance.randint(1, 3))]:
            lines.append(f"{game + 1},{day},{name},{chance.choice(tails)}")
    return "\n".join(lines).encode()


def read(content, **settings):
    return read_file(
        content if isinstance(content, bytes) else as_csv(content), Settings(**settings)
    )


def games_in(content, **settings):
    reading = read(content, **settings)
    assert reading.problems == [], reading.problems[0]
    return [(game.day, {p.name: p.total for p in game.players}) for game in reading.games]


def export_bytes(database, selection, form):
    with tempfile.TemporaryDirectory() as folder:
        export(database, selection, form, file := Path(folder, "export"))
        return file.read_bytes()


def exported_by(app, **how):
    with tempfile.TemporaryDirectory() as folder:
        finish(app.exchange.export(Selection(), "json", file := Path(folder, "export"), **how))
        return file.read_bytes()


def with_answer(settings, answer):
    subject, _, choice = answer.value.rpartition("=")
    field = {"role": "roles", "label": "labels", "set": "cells", "spelling": "names", "odd": "odd"}
    if name := field.get(answer.setting):
        return settings | {name: settings.get(name, {}) | {subject: choice}}
    return settings | {answer.setting: answer.value == "true" or answer.value}


def ways_to(games, content, most=5):
    """The fewest of the answers on offer that lead to these games, or None if none do."""

    def counted(all_of_them):
        return Counter((day, frozenset(totals.items())) for day, totals in all_of_them)

    tries = [{}]
    for answers in range(most + 1):
        readings = []
        for settings in tries:
            with suppress(FivediceError):  # An answer may leave no games.
                readings.append((settings, read(content, **settings)))
        for settings, found in readings:
            if not found.problems and counted(games_in(content, **settings)) == counted(games):
                return answers
        tries = [
            with_answer(settings, answer)
            for settings, found in readings
            for problem in found.problems[:1]
            for answer in problem.answers
        ]
    return None
