"""Dice, cards and results for the terminal. Names always go in as `Text`, never as markup."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich import box as borders
from rich.columns import Columns
from rich.console import Group
from rich.table import Table
from rich.text import Text

from fivedice.app.play.sentences import entry_sentence, result_sentence
from fivedice.coach import Hint
from fivedice.rules import Box, Game, Seat
from fivedice.rules.pad.rule_set import RuleSet, Section
from fivedice.rules.pad.sums import Sum
from fivedice.rules.play.seat import Roll
from fivedice.rules.text.words import all_of
from fivedice.steps import batches

ACCENT = "bold green"

_PIPS = {
    1: ("   ", " o ", "   "),
    2: ("  o", "   ", "o  "),
    3: ("  o", " o ", "o  "),
    4: ("o o", "   ", "o o"),
    5: ("o o", " o ", "o o"),
    6: ("o o", "o o", "o o"),
}
_PLAIN = str.maketrans("╭╮╰╯─│●", "++++-|o")
_ALTERNATIVES = 3
_WIDE_CARDS_ACROSS = 4


def dice_picture(roll: Roll, plain: bool) -> Text:
    def drawn(place: int, face: int) -> list[str]:
        rows = [f"│ {' '.join(row).replace('o', '●')} │" for row in _PIPS[face]]
        label = f"{face} kept" if place in roll.held else str(face)
        return ["╭───────╮", *rows, "╰───────╯", label.center(9)]

    dice = [drawn(place, face) for place, face in enumerate(roll.dice)]
    picture = "\n".join((" " + " ".join(line)).rstrip() for line in zip(*dice, strict=True))
    return Text(picture.translate(_PLAIN) if plain else picture, no_wrap=True)


def _side_by_side(texts: Iterable[Text]) -> Text:
    """The figures of one row, which has one for each column of the pad."""
    figures = [*texts]
    for text in figures if len(figures) > 1 else ():
        text.pad_left(4 - len(text))
    return Text(" ").join(figures)


def _weights(rules: RuleSet) -> list[str]:
    return [f"x{weight}" for weight in rules.columns]


def one_card(seat: Seat) -> Table:
    """The two sections side by side, with what the dice would pay in brackets."""
    card = seat.card
    choices = card.choices(seat.dice) if seat.dice else {}

    def cell(box: Box) -> Text:
        if box.id in card.boxes:
            return Text(str(card.boxes[box.id]))
        if box.id not in choices:
            return Text(".", "dim")
        return Text(f"({choices[box.id]})", ACCENT if choices[box.id] else "dim")

    def lines(section: Section) -> Iterator[tuple[Text, Text]]:
        if len(card.rules.columns) > 1:
            yield Text(), _side_by_side(Text(each, "dim") for each in _weights(card.rules))
        for box, boxes in section.rows:
            is_done = all(each.id in card.boxes for each in boxes)
            yield Text(box.name, "dim" * is_done), _side_by_side(map(cell, boxes))
        for row in section.sums:
            figures = (Text(str(each.text).replace("–", "-")) for each in card.figures(row))
            yield Text(row.name, "dim"), _side_by_side(figures)

    table = Table(box=borders.ROUNDED, show_header=False, border_style="dim")
    for width in (14, 9, 15, 4):
        table.add_column(min_width=width, justify="left" if width > 9 else "right")
    for left, right in zip_longest(*map(lines, card.rules.sections), fillvalue=(Text(), Text())):
        table.add_row(*left, *right)
    return table


def all_cards(game: Game) -> Group:
    """Cards with several columns are too wide for more than a few side by side."""
    across = len(game.seats) if len(game.rules.columns) == 1 else _WIDE_CARDS_ACROSS
    return Group(*(_cards(game, seats) for seats, _ in batches(game.seats, across)))


def _cards(game: Game, seats: Sequence[Seat]) -> Table:
    cards = [seat.card for seat in seats]
    crowded = len(cards) * len(game.rules.columns) > 5
    table = Table(box=borders.ROUNDED, border_style="dim", padding=(0, 0 if crowded else 1))
    blank = "." if len(game.rules.columns) > 1 else ""  # Trailing spaces would be cut off.
    table.add_column(no_wrap=True)
    for seat in seats:
        table.add_column(Text(seat.name), justify="right", min_width=4, overflow="ellipsis")

    def add_row(name: str, by_card: Iterable[Iterable[object]], style: str = "") -> None:
        cells = (_side_by_side(Text(str(each)) for each in figures) for figures in by_card)
        table.add_row(name, *cells, style=style)

    def add_sum(row: Sum, style: str) -> None:
        add_row(row.name, ([each.points for each in card.figures(row)] for card in cards), style)

    if len(game.rules.columns) > 1:
        add_row("", [_weights(game.rules)] * len(cards), "dim")
    for section in game.rules.sections:
        for box, boxes in section.rows:
            add_row(
                box.name, ([card.boxes.get(each.id, blank) for each in boxes] for card in cards)
            )
        for row in (row for row in section.sums if row.kind != "race"):
            add_sum(row, "dim")
        table.add_section()
    add_sum(game.rules.total, "bold")
    return table


def heading(game: Game, seat: Seat) -> Group:
    seats = (game.seats[number] for number in game.playing)
    totals = [Text(f"{other.name}: {other.card.total}", "dim") for other in seats]
    round_ = f"Round {game.round} of {len(game.rules.boxes)}"
    title = Text.assemble("\n", (f"{seat.name}'s turn", ACCENT), f"  {round_}")
    return Group(title, Columns(totals, padding=(0, 3)))


def latest_entry(before: Seat, after: Seat) -> Text:
    entry = after.entries[-1]
    scored = entry_sentence(after.name, entry, after.card.rules.box(entry.box).name)
    upper = after.card.upper_bonus - before.card.upper_bonus
    bonus = f" That earns the {upper} upper bonus." if upper else ""
    return Text(f"{scored}{bonus} Total {after.card.total}.", "bold")


def hint_text(hint: Hint) -> Group:
    others = hint.options[1 : 1 + _ALTERNATIVES]
    costs = (
        Text(f"  {option.words:<28}costs {option.cost:.1f} points", "dim") for option in others
    )
    return Group(
        Text(hint.reason, ACCENT), *costs, *([Text(hint.to_win, "bold")] if hint.to_win else [])
    )


def result(game: Game) -> Text:
    hinted = [f"{seat.name} ({seat.hints})" for seat in game.seats if seat.hints]
    hints = f"\nHints used by {all_of(hinted)}." if hinted else ""
    return Text.assemble((str(result_sentence(game)), ACCENT), hints)


def help_table(rows: list[tuple[str, str]]) -> Table:
    table = Table(box=None, show_header=False)
    table.add_column(style="bold", no_wrap=True)
    for row in rows:
        table.add_row(*row)
    return table
