"""The detectors for rows: those above the scores, and those among them."""

from fivedice.records.sheets import words
from fivedice.records.sheets.cells import Row, is_absence, is_figure, mostly, ticks_in
from fivedice.records.sheets.dates import date_in, has_date
from fivedice.records.sheets.reading import SCORING, Reading
from fivedice.records.sheets.tables import REMARKS, has_scores
from fivedice.records.sheets.words import BOXES, FIELDS, is_name, is_numbered, label_of
from fivedice.rules.messages import Message


def read_rows(reading: Reading) -> None:
    sheet, roles, box = reading.sheet, reading.rows, reading.column_for("box")
    scoring, needs_names = reading.columns_for(*SCORING), not reading.columns_for("player")
    # Of two rows of names the nearer counts, unless it is labelled "Colour" or "Winner".
    for row in sorted(reading.above, key=lambda r: (label_of(r.at(box)) in REMARKS, -r.number)):
        over = [*filter(None, map(row.at, scoring))]
        role = _heading(row, over, needs_names)
        is_seats = (
            len({*filter(str.isdigit, over)}) == len(scoring) and label_of(row.texts[0]) != "game"
        )
        if role == "game" and is_seats and "player" in roles.values():
            role = "heading"
        if role == "player" and "player" in roles.values() and row.number not in roles:
            role = "heading"
            if over[1:] and not label_of(row.at(box)):
                message = Message("This row seems to hold names, and is not used.")
                reading.ask_about_row(row.number, message, "player", "ignored")
        roles.setdefault(row.number, role)
    role, rules = "", reading.column_for("rules")
    for row in reading.body:
        scores = [*filter(None, map(row.at, scoring))]
        own = (
            _beside_a_box(reading, row, box, scores, role)
            if box >= 0
            else _in_a_list(reading, row, scores)
        )
        roles[row.number] = sheet.role_of(row) or own or _heading(row, scores, needs_names=False)
        game = row.at(rules) if roles[row.number] in SCORING and not sheet.role_of(row) else ""
        if game and not words.names_our_game(game) and sheet.labels.get(game) != "scores":
            roles[row.number], message = "ignored", Message("This row seems to be of another game.")
            reading.ask_about_text(sheet.cell(row, rules), message, "scores", "ignored")
        role = roles[row.number] if roles[row.number] in FIELDS else role
    first = next((row for row in reading.body if roles[row.number] in SCORING), reading.body[0])
    cell = sheet.cell(first, reading.column_for("game"))
    if cell.column >= 0 and not cell.text and len(reading.columns_for("player")) == 1:
        reading.questions.append(cell.problem("no_game", Message("This row has no game number.")))
        reading.in_doubt = True


def _heading(row: Row, over: list[str], needs_names: bool) -> str:
    """`over` are its texts in the columns of scores."""
    corner, rest = label_of(row.texts[0]), row.texts[1:]
    if needs_names and corner == "player" and owner_in(row) and not mostly(is_numbered, over):
        return "player"
    if all(map(is_numbered, over or row.texts)):
        return "game"
    if needs_names and mostly(lambda text: is_name(text) and not date_in(text), over):
        return "player"
    is_dated = corner == "date" and rest and all(text[0].isdigit() for text in rest)
    return "date" if is_dated or has_date(row) else "heading"


def owner_in(row: Row) -> tuple[int, str] | None:
    """The column and the name in a title such as "Name: Ann"."""
    texts = ((column, text.rpartition(":")[2].strip()) for column, text in row.items())
    return next(((c, text) for c, text in texts if is_name(text) and not date_in(text)), None)


def _beside_a_box(reading: Reading, row: Row, box: int, scores: list[str], before: str) -> str:
    """Empty for a heading, such as "Lower section" over the names, or the title "Yahtzee"."""
    label = reading.sheet.label(row.at(box))
    is_filled = any(map(is_figure, scores)) or mostly(ticks_in, scores)
    is_box = label in BOXES and (label != "yahtzee" or before in BOXES)
    if label and label in FIELDS and (is_filled or is_box):
        return label
    if not has_scores(reading.sheet, row):
        return ""
    if not reading.sheet.role_of(row):
        # Most cards end with Chance or with a total.
        is_in_card = before not in ("chance", "grand_total") and row is not reading.body[-1]
        reading.ask_if_unknown(reading.sheet.cell(row, box), scores, is_in_card)
    return "ignored"


def _in_a_list(reading: Reading, row: Row, scores: list[str]) -> str:
    """Empty for a title or a repeated heading. Words in place of points stay, to be reported."""
    if len(row.texts) == 1 and not is_figure(text := row.texts[0]):
        is_own = reading.columns.get(min(row.columns)) == "player" or (scores and text[0].isdigit())
        return "scores" if is_own and not date_in(text) and not is_numbered(text) else ""
    unread = [text for text in scores if not is_figure(text) and not is_absence(text)]
    if not unread or row.at(reading.column_for("game")).isdigit():
        return "scores"
    # Under the headings may stand their units, or how each box is scored.
    is_help = all(map(label_of, scores)) or 2 * len(unread) > len(scores) > 6
    is_repeat = any(row.texts[1:] == old.texts[1:] for old in reading.above)
    return "" if is_help or is_repeat else "scores"
