"""A rule set is a frozen value that describes a whole score pad."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from fivedice.rules.errors import NotationError
from fivedice.rules.pad import sums
from fivedice.rules.pad.boxes import Box, BoxLike, as_text
from fivedice.rules.pad.dice import USUAL_DICE
from fivedice.rules.pad.joker import Joker
from fivedice.rules.pad.spelling import spelling_key
from fivedice.rules.pad.sums import Sum
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted

# Each further box doubles the solver's tables, and each further die nearly doubles its work.
_MOST_BOXES_SOLVED, _MOST_DICE_SOLVED = 20, 6
_MOST_BOXES_IN_A_SMALL_TABLE = 16
LARGE_TABLES_KEPT = 2


class Row(NamedTuple):
    """One line of the pad. `box` is what it says of itself, and `boxes` has one for each column."""

    box: Box
    boxes: tuple[Box, ...]


class Section(NamedTuple):
    rows: tuple[Row, ...]
    sums: tuple[Sum, ...]


@dataclass(frozen=True)
class RuleSet:
    """`rows` are the boxes of one column, and `columns` has the weight of each in the total.

    `yahtzee_box` is the row for dice that are all alike. With `in_order`, boxes are filled from the
    top down. `bonus_with_a_zero` pays the Yahtzee bonus also for a Joker that scores 0. An edition
    names the game that it is an `edition_of`, and house rules the rule set that is their `origin`.
    """

    id: str
    name: Message = field(repr=False)
    summary: Message = field(repr=False)
    rows: tuple[Box, ...] = field(repr=False, hash=False)
    upper_target: int = field(default=63, repr=False)
    upper_bonus: int = field(default=35, repr=False)
    yahtzee_box: str = field(default="yahtzee", repr=False)
    yahtzee_bonus: int = field(default=100, repr=False)
    joker: Joker = field(default=Joker.FORCED, repr=False)
    dice: int = field(default=USUAL_DICE, repr=False)
    columns: tuple[int, ...] = field(default=(1,), repr=False)
    in_order: bool = field(default=False, repr=False)
    bonus_with_a_zero: bool = field(default=True, repr=False)
    edition_of: str | None = field(default=None, repr=False, compare=False)
    origin: "RuleSet | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """The upper and the lower one. The `total` comes after them."""
        upper_sums, lower_sums = [sums.UPPER_SUBTOTAL], [sums.LOWER_SUBTOTAL]
        if self.upper_bonus:
            race = sums.race_to(self.upper_target, self.dice_of_each)
            upper_sums = [race, *upper_sums, sums.upper_bonus(self.upper_bonus, self.upper_target)]
        if len(self.columns) > 1:
            lower_sums.append(sums.column_total(self.columns))
        if self.yahtzee_bonus:
            lower_sums.append(sums.yahtzee_bonus(self.yahtzee_bonus, self.game))
        return (
            Section(tuple(row for row in self._rows if row.box.upper), tuple(upper_sums)),
            Section(tuple(row for row in self._rows if not row.box.upper), tuple(lower_sums)),
        )

    @property
    def total(self) -> Sum:
        return sums.TOTAL

    @cached_property
    def all_sums(self) -> tuple[Sum, ...]:
        return (*(each for section in self.sections for each in section.sums), self.total)

    @cached_property
    def _rows(self) -> tuple[Row, ...]:
        columns = range(len(self.columns))
        return tuple(
            Row(box, tuple(map(box.in_column, columns)) if len(columns) > 1 else (box,))
            for box in (row.for_dice(self.dice) for row in self.rows)
        )

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """In card order: down each column in turn."""
        return tuple(box for column in self.boxes_by_column for box in column)

    @cached_property
    def box_ids(self) -> tuple[str, ...]:
        return tuple(box.id for box in self.boxes)

    @cached_property
    def boxes_by_column(self) -> tuple[tuple[Box, ...], ...]:
        return tuple(zip(*(row.boxes for row in self._rows), strict=True))

    @cached_property
    def yahtzee_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if box.row == self.yahtzee_box)

    @cached_property
    def dice_of_each(self) -> float:
        """So many of every face just earn the upper bonus."""
        return self.upper_target / (sum(row.face or 0 for row in self.rows) or 1)

    @property
    def can_be_solved(self) -> bool:
        fits = len(self.boxes) <= _MOST_BOXES_SOLVED and self.dice <= _MOST_DICE_SOLVED
        return fits and len(self.columns) == 1

    @property
    def has_a_large_table(self) -> bool:
        """Hundreds of megabytes: too large for a phone, for win chances, and to build unasked."""
        return len(self.boxes) > _MOST_BOXES_IN_A_SMALL_TABLE

    def box(self, name: BoxLike) -> Box:
        """The box with this id, or with a name that people use for it."""
        if type(name) is str and (known := self._spellings.get(name)):
            return known
        name = as_text(name)
        box = self.find_box(name) if isinstance(name, str) else None
        if box is None:
            ids = one_of(box.id for box in self.boxes)
            raise NotationError(
                "unknown_box",
                Message("There is no box %(given)s. Use %(ids)s.", given=quoted(name), ids=ids),
            )
        return box

    def find_box(self, name: str) -> Box | None:
        """Where there are several columns, a name must end in its own, as in "4s@2"."""
        if box := self._spellings.get(name):
            return box
        row, at, column = name.partition("@")
        return self._spellings.get(f"{spelling_key(row)}{at}{column.strip()}")

    @cached_property
    def _spellings(self) -> dict[str, Box]:
        return {
            spelling + box.id.removeprefix(row.id): box
            for row, boxes in self._rows
            for spelling in (row.id, *map(spelling_key, (row.id, row.name, *row.aliases)))
            for box in boxes
        }

    @property
    def game(self) -> str:
        """Each game is named after its box for dice that are all alike."""
        return next(row.name for row in self.rows if row.id == self.yahtzee_box)

    @property
    def base(self) -> "RuleSet":
        """The built-in rule set that these house rules change, or else this one."""
        return self.origin or self

    @property
    def title(self) -> str:
        """For a heading. The names of Yahtzee's rule sets do not say which game they are."""
        return self.game if self.id.startswith("yahtzee") else self.base.name

    @cached_property
    def highest_total(self) -> int:
        """No total can be higher. It may be out of reach itself."""
        weights = self.columns
        others = sum(weights[box.column] for box in self.boxes if box not in self.yahtzee_boxes)
        bonuses = self.upper_bonus * sum(weights) + self.yahtzee_bonus * others
        return bonuses + sum(box.values[-1] * weights[box.column] for box in self.boxes)
