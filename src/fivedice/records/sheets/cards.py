"""From a reading to the cards that it has. Nothing here decides what a row or column is."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from fivedice.records.sheets.cells import Cell, Row, mostly, plain
from fivedice.records.sheets.dates import Calendar, date_in, has_date
from fivedice.records.sheets.reading import ABOUT_A_CARD, HEADINGS, SCORING, Reading
from fivedice.records.sheets.rows import owner_in
from fivedice.records.sheets.words import BOXES, FIELDS, is_name, label_of, name_in
from fivedice.store.results import player_key

_NO_ROW = Row.of(0, {})


class WrittenCard(NamedTuple):
    """`gaps` counts the blank rows above it that may end a game.

    One that `is_adrift` has something else in place of its game's number.
    """

    name: Cell
    date: Cell | None
    gaps: int
    columns: tuple[int, ...]
    rows: list[Row]
    is_marked: bool = False
    is_adrift: bool = False

    def cells(self, reading: Reading) -> Iterator[tuple[str, Cell]]:
        """Each with what it holds: a box, a bonus or a total."""
        for row in self.rows:
            own = role if (role := reading.rows[row.number]) in FIELDS else "grand_total"
            for column in self.columns:
                role = reading.columns[column]
                field = own if role == "scores" else role
                if column in reading.pad_columns and field != "yahtzee_bonus":
                    field = (
                        f"{field}@{reading.pad_columns[column]}" if field in BOXES else "any_sum"
                    )
                yield field, reading.sheet.cell(row, column)


class _Seat(NamedTuple):
    """What the columns of one card share. Its name is in a heading, or else in `name_column`."""

    name: Cell | None
    name_column: int
    game: Hashable
    date: Cell | None


def cards_in(reading: Reading, calendar: Calendar) -> dict[Hashable, list[WrittenCard]]:
    """By what marks their game, which is None if nothing does. A blank repeats the cell above."""
    sheet, roles, players = reading.sheet, reading.rows, reading.columns_for("player")
    box, date_column, rules = map(reading.column_for, ("box", "date", "rules"))
    named = sum(column in row.columns for row in reading.body for column in players)
    names_run_on = box >= 0 or (len(players) == 1 and 2 * named <= len(reading.body))
    groups = defaultdict[Hashable, list[WrittenCard]](list)
    latest, names = dict[Hashable, WrittenCard](), dict[int, Cell]()
    game_columns, own_date, starts, gaps, last = reading.columns_for("game"), None, 0, 0, 0
    game = ("",) * len(game_columns)
    numbered = [c for c in game_columns if _is_mostly_numbers(row.at(c) for row in reading.body)]
    for row, seats in _rows_of_scores(reading):
        before = game
        game = tuple(_game_id(row.at(c)) or old for c, old in zip(game_columns, game, strict=True))
        is_adrift = any(not re.search(r"\d", row.at(column) or "0") for column in numbered)
        gaps += row.number > last + 1 and (game != before or not game)
        starts, last = starts + (roles[row.number] == "start"), row.number
        # In what a program has written, a new game with a blank date has none.
        own_date = None if rules >= 0 and game != before else own_date
        own_date = sheet.cell(row, date_column) if row.at(date_column) else own_date
        names |= {c: sheet.cell(row, c) for c in players if row.at(c) or not names_run_on}
        for seat, columns in seats.items():
            name = seat.name or names.get(seat.name_column) or sheet.cell(row, seat.name_column)
            if name.text in sheet.spellings:
                name = name._replace(text=sheet.spellings[name.text])
            date = max(filter(None, (own_date, seat.date)), key=lambda c: c.row, default=None)
            is_whole_game = box < 0 and (seat.name is not None or len(players) > 1)
            day = date and (calendar.days(date.text, sheet.counts_from_1904) or date.text)
            marks = (starts, seat.game, game, day, (is_whole_game or is_adrift) and row.number)
            card = latest.get(key := (marks, columns, player_key(name.text)))
            role = roles[row.number]
            if not card or (role in BOXES and any(roles[r.number] == role for r in card.rows)):
                is_marked = (not is_adrift and any(map(row.at, numbered))) or bool(
                    date and date.row == row.number and re.search(r"\d", date.text)
                )
                card = WrittenCard(name, date, gaps, columns, [], is_marked, is_adrift)
                groups[marks if any(marks) or seat.name else None].append(card)
                latest |= {key: card} if box >= 0 else {}
            card.rows.append(row)
    return groups


def _is_mostly_numbers(texts: Iterable[str]) -> bool:
    return mostly(lambda text: re.search(r"\d", text), filter(None, texts))


def _game_id(text: str) -> str:
    """The same for 1, "01" and "1.0"."""
    return text and re.sub(r"^0+(?=\d)|[.,]0+$", "", plain(text)).casefold()


def _rows_of_scores(reading: Reading) -> Iterator[tuple[Row, dict[_Seat, tuple[int, ...]]]]:
    """Each with the seats that the headings in force give it."""
    rows = [(reading.rows[row.number], row) for row in (*reading.above, *reading.body)]
    dated = {
        r.number: r for role, r in rows if role == "date" or (role in HEADINGS and has_date(r))
    }
    dates, seats, names, games = iter(dated.values()), None, _NO_ROW, _NO_ROW
    date = next(dates, _NO_ROW) if reading.dates_follow_games else _NO_ROW
    date_columns = {*reading.columns_for("date"), *(min(r.columns) for r in dated.values())}
    is_a_grid = bool(reading.columns_for("box"))
    for place, (role, row) in enumerate(rows):
        if role == "heading" and _heads_an_evening(reading, row, date_columns):
            next_box = next((role for role, _ in rows[place : place + 9] if role in SCORING), None)
            if is_a_grid and next_box != "ones":  # It stands within a card.
                continue
            date, seats = row, None
        elif role in SCORING:
            yield row, (seats := seats or _seats(reading, names, games, date))
        elif role in HEADINGS:
            names, games = row if role == "player" else names, row if role == "game" else games
            date, seats = next(dates, _NO_ROW) if row.number in dated else date, None


def _heads_an_evening(reading: Reading, row: Row, date_columns: set[int]) -> bool:
    """Such as "Easter", where other evenings have their date. A remark is longer."""
    text, is_in_place = row.texts[0], len(row.texts) == 1 and min(row.columns) in date_columns
    is_a_word = (
        is_name(text) and len(text.split()) < 4 and text[-1] not in ".)" and not has_date(row)
    )
    is_below = row.number > reading.body[0].number and not reading.dates_follow_games
    return is_in_place and is_a_word and is_below


def _seats(reading: Reading, names: Row, games: Row, dates: Row) -> dict[_Seat, tuple[int, ...]]:
    """A heading stands for the columns after it too, as a merged cell does."""
    scoring, players = reading.columns_for(*SCORING), reading.columns_for("player")
    sheet, are_several = reading.sheet, len(reading.columns_for("scores")) > 1
    texts = {
        c: date_in(t) or t * ((t[0].isdigit() or len(dates.texts) == 1) and not has_date(dates))
        for c, t in dates.items()
    }
    days = [Cell(sheet.name, dates.number, column, text) for column, text in texts.items() if text]
    own_days = {cell.column: cell for cell in days if cell.column >= min(reading.columns)}
    day = next(iter([*own_days.values(), *days]), Cell(sheet.name, 0, -1, date_in(sheet.name)))
    owner = not any(names.at(c) and not date_in(names.at(c)) for c in scoring) and owner_in(names)
    name = Cell(sheet.name, names.number, *owner) if owner else None
    # Unless something else tells two columns apart, a blank heading is a missing name.
    names_run_on = games.texts[1:] or days[1:] or not are_several or reading.pad_columns
    seats, game = defaultdict[_Seat, list[int]](list), ""
    for place, column in enumerate(scoring):
        if names.texts and not owner and (names.at(column) or not names_run_on or not name):
            text = name_in(names.at(column))
            if are_several and not label_of(text):
                text = " ".join(w for w in re.split("[ _]", text) if label_of(w) != "total")
            name = Cell(sheet.name, names.number, column, text)
        own = name if not players or (name and name.text and not label_of(name.text)) else None
        nearest = place if len(players) == len(scoring) else max(0, bisect(players, column) - 1)
        name_column = players[nearest] if players else -1
        game, day = games.at(column) or game, own_days.get(column, day)
        first = scoring[place - reading.pad_columns.get(column, 1) + 1]  # Of its card's columns.
        mark = first + 1 if are_several and not own else _game_id(game)
        seat = _Seat(own, name_column, "" if players[1:] else mark, day if day.text else None)
        seats[seat].append(column)
    about = reading.columns_for(*ABOUT_A_CARD)
    return {seat: (*own, *about) for seat, own in seats.items()}
