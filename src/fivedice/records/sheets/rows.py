"""The detectors for rows: those above the scores, and those among them."""

from fivedice.records.sheets import words
from fivedice.records.sheets.cells import Row, is_absence, is_figure, mostly, ticks_in
from fivedice.records.sheets.dates import date_in, has_date
from fivedice.records.sheets.reading import SCORING, TOTALS_ONLY, Reading
from fivedice.records.sheets.splitting import REMARKS, has_scores
from fivedice.records.sheets.words import BOXES, FIELDS, is_name, is_numbered, label_of
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted


def read_headings(reading: Reading) -> None:
    roles, box, scoring = reading.rows, reading.column_for("box"), reading.columns_for(*SCORING)
    # Of two rows of names the nearer counts, unless it is labelled "Colour" or "Winner".
    for row in sorted(reading.above, key=lambda r: (label_of(r.at(box)) in REMARKS, -r.number)):
        over, has_names = [*filter(None, map(row.at, scoring))], "player" in roles.values()
        role = _heading(row, over, needs_names=not reading.columns_for("player"))
        if box >= 0 and not reading.pad_columns and _heads_three_columns(reading, over):
            reading.pad_columns = {column: place % 3 + 1 for place, column in enumerate(scoring)}
            role = "heading"
        # A different bare figure over each name is a seat or a die, and no game.
        are_seats = len({*filter(str.isdigit, over)}) == len(scoring)
        if has_names and role == "game" and are_seats and label_of(row.texts[0]) != "game":
            role = "heading"
        if has_names and role == "player" and row.number not in roles:
            role = "heading"
            if over[1:] and not label_of(row.at(box)):
                message = Message("This row seems to hold names, and is not used.")
                reading.ask_about_row(row.number, message, "player", "ignored")
        roles.setdefault(row.number, role)


def _heads_three_columns(reading: Reading, over: list[str]) -> bool:
    """Any three headings will do if the sheet is known to be of Triple Yahtzee."""
    if len(over) != len(reading.columns_for(*SCORING)) or len(over) % 3:
        return False
    if reading.sheet.named_rules == "triple-yahtzee":
        return len({*over}) == 3 and over == over[:3] * (len(over) // 3)
    return [*map(words.pad_column, over)] == [1, 2, 3] * (len(over) // 3)


def read_body(reading: Reading) -> None:
    sheet, roles, field = reading.sheet, reading.rows, ""
    box, game, scoring = *map(reading.column_for, ("box", "game")), reading.columns_for(*SCORING)
    for row in reading.body:
        scores = [*filter(None, map(row.at, scoring))]
        if box >= 0:
            role = sheet.role_of(row) or _beside_a_box(reading, row, box, scores, field)
        else:
            role = sheet.role_of(row) or _in_a_list(reading, row, scores, row.at(game))
        roles[row.number] = role or _heading(row, scores, needs_names=False)
        field = role if role in FIELDS else field
    first = next((row for row in reading.body if roles[row.number] in SCORING), reading.body[0])
    if game >= 0 and not first.at(game) and len(reading.columns_for("player")) == 1:
        message, reading.in_doubt = Message("This row has no game number."), True
        reading.questions.append(sheet.cell(first, game).problem("no_game", message))


def set_other_games_aside(reading: Reading) -> None:
    """Another game may be named in a row, in a title above it, or by the sheet."""
    sheet, rules, remarks = (
        reading.sheet,
        reading.column_for("rules"),
        reading.columns_for("ignored"),
    )
    title = sheet.name if words.names_other_game(sheet.name) else ""
    for row in (*reading.above, *reading.body) if reading.layout == TOTALS_ONLY else ():
        if reading.rows[row.number] not in SCORING:
            is_ours = any(map(words.names_our_game, row.texts[0].split()))
            title = (
                row.texts[0] if words.names_other_game(row.texts[0]) else "" if is_ours else title
            )
            continue
        named = (text for text in map(row.at, remarks) if " " not in text)
        game = row.at(rules) or next(filter(words.names_other_game, named), title)
        is_ours = words.names_our_game(game) or sheet.labels.get(game) == "scores"
        if game and not is_ours and not sheet.role_of(row):
            reading.rows[row.number] = "ignored"
            message = Message("%(text)s seems to be another game.", text=quoted(game))
            cell = sheet.cell(row, rules)._replace(text=game)
            reading.ask_about_text(cell, message, "scores", "ignored")


def _heading(row: Row, over: list[str], needs_names: bool) -> str:
    """`over` are its texts in the columns of scores."""
    corner, rest = label_of(row.texts[0]), row.texts[1:]
    if over and all(map(words.pad_column, over)):
        return "heading"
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
    label = "yahtzee" if row.at(box).lower() in words.YAHTZEE_ON_A_CARD else label
    if label == before == "full_house" and not reading.columns_for("player"):
        label = "villa"  # Nordic cards of Maxi Yatzy call it a house.
    is_filled = any(map(is_figure, scores)) or mostly(ticks_in, scores)
    is_box = label in BOXES and (label != "yahtzee" or before in BOXES)
    if label and label in FIELDS and (is_filled or is_box):
        return label
    if not has_scores(reading.sheet, row):
        return ""
    # Most cards end with Chance or with a total.
    is_in_card = before not in ("chance", "grand_total") and row is not reading.body[-1]
    reading.ask_if_unknown(reading.sheet.cell(row, box), scores, is_in_card)
    return "ignored"


def _in_a_list(reading: Reading, row: Row, scores: list[str], game: str) -> str:
    """Empty for a title or a repeated heading. Words in place of points stay, to be reported."""
    if len(row.texts) == 1 and not is_figure(text := row.texts[0]):
        is_own = reading.columns.get(min(row.columns)) == "player" or (scores and text[0].isdigit())
        return "scores" if is_own and not date_in(text) and not is_numbered(text) else ""
    unread = [text for text in scores if not is_figure(text) and not is_absence(text)]
    if not unread or game.isdigit():
        return "scores"
    # Under the headings may stand their units, or how each box is scored.
    is_help = all(map(label_of, scores)) or 2 * len(unread) > len(scores) > 6
    is_repeat = any(row.texts[1:] == old.texts[1:] for old in reading.above)
    return "" if is_help or is_repeat else "scores"
