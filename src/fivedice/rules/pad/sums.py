"""The rows of a card that are worked out, not filled in. Whatever shows a card loops over them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from fivedice.rules.text.messages import Message


class Column(NamedTuple):
    """What one column adds up to, before its weight. `pace` is its lead towards the bonus."""

    upper: int
    bonus: int
    lower: int
    pace: int
    bonus_is_possible: bool
    weight: int

    @property
    def total(self) -> int:
        return self.upper + self.bonus + self.lower


class Tally(NamedTuple):
    """All that the sums of one card are made from."""

    columns: tuple[Column, ...]
    yahtzee_bonus: int

    @property
    def total(self) -> int:
        return sum(column.total * column.weight for column in self.columns) + self.yahtzee_bonus


class Figure(NamedTuple):
    """`remark` stands in place of the points during play, where they alone say too little."""

    points: int
    remark: str | None = None
    tone: Literal["good", "quiet"] | None = None

    @property
    def text(self) -> str:
        return self.remark or str(self.points)


@dataclass(frozen=True)
class Sum:
    """It has a figure for each column, or one for the `whole_card`. A "race" is only for play."""

    id: str
    kind: Literal["race", "subtotal", "bonus", "total"]
    name: str
    note: str | None
    figures: Callable[[Tally], list[Figure]]
    whole_card: bool = False


NOTHING = Figure(0, "–", "quiet")


def _by_column(figure: Callable[[Column], Figure]) -> Callable[[Tally], list[Figure]]:
    return lambda tally: [*map(figure, tally.columns)]


def _bonus(points: int) -> Figure:
    return Figure(points, tone="good") if points else NOTHING


def _pace(column: Column) -> Figure:
    pace = column.pace
    if not column.bonus_is_possible:
        return NOTHING
    if column.bonus:
        # Translators: in a narrow column: the upper bonus has been earned.
        return Figure(pace, Message("made"), "good")
    if pace > 0:
        # Translators: in a narrow column: more than enough so far for the upper bonus.
        return Figure(pace, Message("%(points)s ahead", points=pace), "good")
    if pace < 0:
        # Translators: in a narrow column: too little so far for the upper bonus.
        return Figure(pace, Message("%(points)s behind", points=-pace))
    # Translators: in a narrow column: just enough so far for the upper bonus.
    return Figure(pace, Message("on pace"), "quiet")


def _upper_bonus(column: Column) -> Figure:
    # Translators: in a narrow column: the upper bonus can no longer be earned.
    missed = Figure(0, Message("missed"), "quiet")
    return _bonus(column.bonus) if column.bonus_is_possible else missed


UPPER_SUBTOTAL = Sum(
    "upper_subtotal",
    "subtotal",
    Message("Upper subtotal"),
    None,
    _by_column(lambda c: Figure(c.upper)),
)
LOWER_SUBTOTAL = Sum(
    "lower_subtotal",
    "subtotal",
    Message("Lower subtotal"),
    None,
    _by_column(lambda c: Figure(c.lower)),
)


def race_to(target: int, dice_of_each: float) -> Sum:
    # Translators: so many dice of each face just earn the upper bonus.
    note = Message("%(dice)s of each", dice=int(dice_of_each))
    if dice_of_each == 3:
        # Translators: three dice of each face just earn the upper bonus.
        note = Message("Three of each")
    # Translators: the row that shows the progress towards the upper bonus.
    name = Message("Bonus at %(target)s", target=target)
    return Sum("pace", "race", name, None if dice_of_each % 1 else note, _by_column(_pace))


def upper_bonus(bonus: int, target: int) -> Sum:
    # Translators: When the upper bonus is paid, as in "35 for 63 or more".
    note = Message("%(bonus)s for %(target)s or more", bonus=bonus, target=target)
    return Sum("upper_bonus", "bonus", Message("Upper bonus"), note, _by_column(_upper_bonus))


def bonus_name(game: str) -> Message:
    # Translators: as in "Yahtzee bonus" or "Kniffel bonus".
    return Message("%(yahtzee)s bonus", yahtzee=game)


def yahtzee_bonus(each: int, game: str) -> Sum:
    # Translators: What each further Yahtzee pays.
    note = Message("%(bonus)s each", bonus=each)
    name = bonus_name(game)
    return Sum("yahtzee_bonus", "bonus", name, note, lambda t: [_bonus(t.yahtzee_bonus)], True)


def column_total(weights: tuple[int, ...]) -> Sum:
    note = ", ".join(f"×{weight}" for weight in weights) if max(weights) > 1 else None
    figures = _by_column(lambda column: Figure(column.total * column.weight))
    return Sum("column_total", "subtotal", Message("Column total"), note, figures)


TOTAL = Sum("total", "total", Message("Total"), None, lambda tally: [Figure(tally.total)], True)
