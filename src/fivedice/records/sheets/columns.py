"""The detectors for columns. Each one settles what the one before it has left open."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, filterfalse, islice, pairwise

from fivedice.records.sheets import words
from fivedice.records.sheets.cells import Row, is_absence, is_figure, is_total, mostly, points_in
from fivedice.records.sheets.dates import date_in, days_in
from fivedice.records.sheets.reading import ABOUT_A_CARD, ROW_PER_CARD, Reading
from fivedice.records.sheets.words import BOXES, CALENDAR, FIELDS, TOTALS, is_name, key_of
from fivedice.rules.text.messages import Message

# The texts in each column, with their counts.
Texts = dict[int, Counter[str]]
_PARTS = ("upper_total", "lower_total", "subtotal", "bonus", "upper_bonus", "yahtzee_bonus")


def read_columns(table: Reading) -> Iterator[Reading]:
    """Gives a reading for each of the tables that stand side by side."""
    texts: Texts = defaultdict(Counter)
    rows = (row for row in table.body if any(map(is_figure, row.texts)))
    for (column, text), count in Counter(chain.from_iterable(map(Row.items, rows))).items():
        texts[column][text] = count
    is_low = not mostly(is_total, (t for row in table.body for t in row.texts if is_figure(t)))
    spans: list[dict[int, str]] = [{}]
    for column in sorted({column for row in table.body for column in row.columns}):
        kind = table.answer_for(column) or _kind(table, column, texts[column], is_low)
        is_key = kind in ("box", "date", "game") or (kind == "player" and column - 1 not in texts)
        if is_key and {kind, "figures"} <= {*spans[-1].values()}:
            spans.append({})
        spans[-1][column] = kind
    is_low &= "box" not in spans[0].values()
    boxes = {row.number: "box" for row in table.above if words.names_boxes(row.texts, is_low)}
    roles = boxes | {row.number: role for row in table.above if (role := table.sheet.role_of(row))}
    for span in spans:
        reading = replace(table, columns=span, rows={**roles}, questions=[], doubtful_names={})
        for detect in (_boxes_across, _players, _scores, _game_and_date):
            detect(reading, texts)
        yield reading


def _kind(table: Reading, column: int, texts: Counter[str], is_low: bool) -> str:
    """A role, or else "figures", "names", "opponent" or "number"."""
    heading, label = table.heading(column).text, table.label(column)
    written = [text for text in islice(texts, 500) if not is_absence(text)]
    has_totals = any(map(is_total, written))
    if label == "player" and heading.isalpha() and not mostly(is_figure, texts) and not is_low:
        return label  # Whatever they are called.
    if words.names_boxes((row.at(column) for row in table.body[:60]), is_low and label != "player"):
        return "box"
    if table.sheet.named_rules == "triple-yahtzee" and heading[-1:].isdigit() and is_low:
        return "figures"
    if label in (*ABOUT_A_CARD, "ignored", "aside") and not has_totals:
        return label.replace("aside", "ignored")
    if mostly(days_in, with_digits := [text for text in written if any(map(str.isdigit, text))]):
        return "date"
    has_games = any(words.names_our_game(text) or words.names_other_game(text) for text in written)
    if has_games and 2 * texts.total() >= len(table.body):
        return "rules"
    is_player = is_name(heading) and (mostly(is_total, written[:20]) or heading[-1].isdigit())
    if label in ("game", "number") and not is_player and heading != "G":
        return label
    if label in ("player", "opponent") and (heading.isalpha() or not mostly(is_figure, texts)):
        return label
    if has_totals or (mostly(is_figure, texts) and (label != "date" or is_name(heading))):
        return "figures"
    if (label == "date" and with_digits) or mostly(words.is_numbered, written):
        return "date" if label == "date" else "game"
    is_calendar = all(key_of(text) in CALENDAR for text in written)
    return "names" if not label and not is_calendar and mostly(is_name, written) else "ignored"


def _boxes_across(reading: Reading, texts: Texts) -> None:
    """With a row for each card, a column's heading says which box, bonus or total it holds."""
    if reading.layout != ROW_PER_CARD:
        return
    columns = reading.columns
    for column in sorted({*columns, *reading.above[-1].columns}):
        heading = reading.heading(column).text
        label = reading.answer_for(column) or reading.sheet.label(heading)
        if label in FIELDS and columns.get(column) not in ("date", "player"):
            columns[column] = label
        elif not heading and columns.get(column - 1) == "yahtzee_bonus":
            columns[column] = "yahtzee_bonus"  # Ticks run on under a merged heading.
    reading.columns, boxes = dict(sorted(columns.items())), sorted(reading.columns_for(*BOXES))
    for column in reading.columns_for("figures"):
        reading.columns[column] = "ignored"
        is_in_card = len(boxes) < 12 or boxes[0] < column < boxes[-1]
        reading.ask_if_unknown(reading.heading(column), texts[column], is_in_card)


def _players(reading: Reading, texts: Texts) -> None:
    """Whether the players stand in a column, in pairs with their scores, or in the headings."""
    names = reading.columns_for("player", "opponent", "names")
    figures, is_grid = reading.columns_for("figures", "scores"), bool(reading.columns_for("box"))
    scores = [column for column in figures if is_grid or mostly(is_total, texts[column])]
    across = {key_of(reading.heading(c).text) for c in scores if _heads_a_player(reading, c)}
    # A column that repeats the headings says who won, and not whose row it is.
    owners = [column for column in names if across.isdisjoint(map(key_of, texts[column]))]
    labelled = [column for column in owners if reading.columns[column] == "player"]
    full = (column for column in owners if 2 * texts[column].total() >= len(reading.body))
    guesses = [column for column in full if reading.columns[column] == "names"][:1]
    beside = [column - 1 for column in scores if column - 1 in owners]
    pairs = next((each for each in (beside, labelled) if len(each) == len(scores) > 1), [])
    chosen = [*filter(reading.answer_for, names), *filterfalse(reading.answer_for, labelled[:1])]
    repeats_dates = len(texts[reading.column_for("date")]) < len(reading.body)
    if pairs and not across and not is_grid:  # As in "Winner, Score, Loser, Score".
        chosen = pairs
        reading.columns.update(dict.fromkeys(scores, "scores"))
    elif guesses and not chosen and not across and (not is_grid or any(map(reading.label, scores))):
        chosen = guesses
    elif guesses and not chosen and not is_grid and repeats_dates:  # As in ", Easter, Whitsun".
        message = Message("Are the players in this column, or in the headings beside it?")
        reading.ask_about_column(guesses[0], message, "player", "ignored")
    for column in names:
        if reading.heading(column).text if column in guesses else column not in chosen:
            reading.doubtful_names[column] = [*filter(is_name, islice(texts[column], 200))]
        reading.columns[column] = "player" if column in chosen else "ignored"


def _heads_a_player(reading: Reading, column: int) -> bool:
    text = reading.heading(column).text
    is_when = date_in(text) or (key_of(text) in CALENDAR and text != "May")
    return is_name(text) and not is_when and reading.label(column) not in ("summary", *TOTALS)


def _scores(reading: Reading, texts: Texts) -> None:
    """Which of the columns of figures hold scores."""
    figures, box = reading.columns_for("figures"), reading.column_for("box")
    scores = [column for column in figures if any(map(is_total, texts[column]))]
    totals = [c for c in figures if reading.label(c) in TOTALS]
    totals = [c for c in totals if box >= 0 or scores[1:] or mostly(is_total, texts[c].elements())]
    if box >= 0 and not (reading.columns_for("player") and totals):
        # Beside the boxes may stand their numbers, or what the fixed ones pay.
        cards = [c for c in figures if texts[c].total() > 6 or _heads_a_player(reading, c)]
        scores = [column for column in cards if column > box] or cards
    elif reading.columns_for("player"):  # Either one "Score", or games and perhaps their sum.
        scores = [c for c in scores if reading.label(c) not in ("aside", "summary", *FIELDS)]
        are_games = any(not _heads_a_player(reading, column) for column in scores)
        if totals and not are_games and not (scores[1:] and _is_sum(reading, totals[0], scores)):
            totals.sort(key=lambda c: (reading.label(c) == "total") == (box < 0))
            scores, totals = totals[:1], totals[1:] + scores
            has_games = reading.columns_for("date", "game", "number", "box")
            if "summary" in map(reading.label, figures) and not has_games:
                scores = totals = []  # As in "Player, Wins, Total".
        for column in totals:
            if box >= 0 and reading.label(column):
                reading.columns[column] = "grand_total"
            elif not _is_sum(reading, column, scores):
                message = Message("This column is not used, and is not the sum of those that are.")
                reading.ask_about_column(column, message, "scores", "ignored")
    sections = {c for c in figures if " " in reading.heading(c).text and reading.label(c) in _PARTS}
    scores = [column for column in scores if column not in sections] or scores
    for column in reading.columns_for("figures"):
        reading.columns[column] = "scores" if column in scores else "ignored"


def _is_sum(reading: Reading, column: int, others: list[int]) -> bool:
    rows = (row for row in reading.body if words.hint_of(row.texts[0]) != "summary")
    sums = ((row, sum(points_in(row.at(other)) or 0 for other in others)) for row in rows)
    return all(points_in(row.at(column)) in (None, total) for row, total in sums)


def _game_and_date(reading: Reading, texts: Texts) -> None:
    """A plain number is the game's only if the rows of one game share it."""
    for column in reading.columns_for("number"):
        numbers = [row.at(column) for row in reading.body[:200]]
        is_shared = 2 * sum(after in ("", n) for n, after in pairwise(numbers)) >= len(numbers) - 1
        is_turn = reading.columns_for("game") and reading.columns_for("box")
        is_game = (is_shared and not is_turn) or not reading.columns_for("player", "box")
        reading.columns[column] = "game" if is_game else "ignored"
    for columns in map(reading.columns_for, ("date", "rules")):
        columns.sort(key=lambda c: (not reading.answer_for(c), not mostly(days_in, texts[c])))
        reading.columns.update(dict.fromkeys(columns[1:], "ignored"))
