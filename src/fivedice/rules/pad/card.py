"""One player's scorecard."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from fivedice.rules.errors import NotationError, RuleError
from fivedice.rules.pad.boxes import Box, BoxLike
from fivedice.rules.pad.card_notation import read_card, write_card
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import Dice, DiceLike, all_alike, parse_dice
from fivedice.rules.pad.joker import Joker, JokerRuling, rule_on_joker
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.pad.sums import Column, Figure, Sum, Tally
from fivedice.rules.text.messages import Joined, Message


@dataclass(frozen=True)
class Card:
    """The filled boxes and the Yahtzee bonus. Methods that fill a box return a new card."""

    rules: RuleSet = YAHTZEE
    filled: tuple[tuple[str, int], ...] = ()
    yahtzee_bonus: int = 0
    if TYPE_CHECKING:  # It is no field: the same as `filled`, to look boxes up in and never change.
        held: Mapping[str, int] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", rule_set(self.rules))
        points: dict[str, int] = {}
        for name, value in self.filled:
            box = self.rules.box(name)
            value = box.check(value)
            if box.id in points:
                raise NotationError(
                    "bad_card", Message("%(box)s is on the card twice. Give it once.", box=box.name)
                )
            points[box.id] = value
        in_order = tuple((box.id, points[box.id]) for box in self.rules.boxes if box.id in points)
        object.__setattr__(self, "filled", in_order)
        object.__setattr__(self, "held", points)
        if self.yahtzee_bonus:
            self._check_yahtzee_bonus()

    @classmethod
    def parse(cls, text: str = "", rules: str | RuleSet = YAHTZEE) -> "Card":
        """Read a card such as "ones=3,fours=12,yahtzee=50,yahtzee_bonus=100"."""
        chosen = rule_set(rules)
        return cls(chosen, *read_card(text, chosen))

    def __str__(self) -> str:
        return write_card(self.filled, self.yahtzee_bonus)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r}, rules={self.rules.id!r})"

    @property
    def boxes(self) -> dict[str, int]:
        """The points in each filled box, by id, in card order."""
        return dict(self.filled)

    @cached_property
    def open_boxes(self) -> tuple[Box, ...]:
        filled = self.held
        return tuple(box for box in self.rules.boxes if box.id not in filled)

    @property
    def full(self) -> bool:
        return len(self.filled) == len(self.rules.boxes)

    @property
    def boxes_in_turn(self) -> tuple[Box, ...]:
        """The open boxes that the order of play allows now."""
        return self.open_boxes[:1] if self.rules.in_order else self.open_boxes

    @cached_property
    def tally(self) -> Tally:
        return Tally(tuple(map(self._column, range(len(self.rules.columns)))), self.yahtzee_bonus)

    def _column(self, number: int) -> Column:
        rules, held = self.rules, self.held
        upper = lower = faces = most_to_come = 0
        for box in rules.boxes_by_column[number]:
            if not box.face:
                lower += held.get(box.id, 0)
            elif box.id in held:
                upper, faces = upper + held[box.id], faces + box.face
            else:
                most_to_come += box.values[-1]
        bonus = rules.upper_bonus if upper >= rules.upper_target else 0
        is_possible = rules.upper_bonus > 0 and upper + most_to_come >= rules.upper_target
        pace = upper - round(rules.dice_of_each * faces)
        return Column(upper, bonus, lower, pace, is_possible, rules.columns[number])

    def figures(self, row: Sum) -> list[Figure]:
        return row.figures(self.tally)

    # These count all columns, as written. Only the total has the weights.

    @property
    def upper_subtotal(self) -> int:
        return sum(column.upper for column in self.tally.columns)

    @property
    def upper_bonus(self) -> int:
        return sum(column.bonus for column in self.tally.columns)

    @property
    def upper_pace(self) -> int:
        """How far the filled upper boxes are ahead of just enough; behind is negative."""
        return sum(column.pace for column in self.tally.columns)

    @property
    def upper_bonus_possible(self) -> bool:
        return any(column.bonus_is_possible for column in self.tally.columns)

    @property
    def lower_subtotal(self) -> int:
        return sum(column.lower for column in self.tally.columns)

    @cached_property
    def total(self) -> int:
        return self.tally.total

    @property
    def most_possible(self) -> int:
        """No final total can be higher. It may be out of reach itself."""
        rules, held = self.rules, self.held
        is_scratched = any(held.get(box.id) == 0 for box in rules.yahtzee_boxes)
        extra = 0 if is_scratched else rules.yahtzee_bonus
        boxes = sum(
            (box.values[-1] + extra * (box.row != rules.yahtzee_box)) * rules.columns[box.column]
            for box in self.open_boxes
        )
        racing = (c for c in self.tally.columns if c.bonus_is_possible and not c.bonus)
        return self.total + boxes + rules.upper_bonus * sum(column.weight for column in racing)

    @property
    def joker_ready(self) -> bool:
        """Whether dice that are all alike would now be a Joker."""
        held, rules = self.held, self.rules
        if rules.joker is Joker.HIGHEST:
            return all(held.get(box.id) for box in rules.yahtzee_boxes)
        return rules.joker is not Joker.NONE and all(b.id in held for b in rules.yahtzee_boxes)

    @property
    def next_yahtzee_bonus(self) -> int:
        """What they would now earn on top of their box, before its column's weight."""
        held, rules = self.held, self.rules
        return rules.yahtzee_bonus * all(held.get(box.id) for box in rules.yahtzee_boxes)

    def read_dice(self, dice: DiceLike) -> Dice:
        return parse_dice(dice, self.rules.dice)

    def bonus_for(self, dice: DiceLike) -> int:
        """The Yahtzee bonus that these dice earn, before the weight of their box's column."""
        return self.next_yahtzee_bonus if all_alike(self.read_dice(dice)) and not self.full else 0

    def joker(self, dice: DiceLike) -> JokerRuling | None:
        """The ruling on these dice, if they are a Joker."""
        faces = self.read_dice(dice)
        if all_alike(faces) and self.joker_ready:
            return rule_on_joker(self.rules.joker, self.boxes_in_turn, faces)
        return None

    def choices(self, dice: DiceLike) -> dict[str, int]:
        """The points in each box that these dice may fill, without the Yahtzee bonus."""
        faces = self.read_dice(dice)
        if ruling := self.joker(faces):
            return ruling.choices
        return {box.id: box.points_of(faces) for box in self.boxes_in_turn}

    def score(self, box: BoxLike, dice: DiceLike) -> "Card":
        """Fill a box with what the dice are worth, and add any Yahtzee bonus."""
        chosen, faces = self._open_box(box), self.read_dice(dice)
        if not all_alike(faces):
            return self._fill(chosen, chosen.points_of(faces), 0)
        ruling = self.joker(faces)
        if ruling and chosen.id not in ruling.choices:
            raise RuleError(ruling.code, ruling.reason)
        points = ruling.choices[chosen.id] if ruling else chosen.points_of(faces)
        earns = points > 0 or self.rules.bonus_with_a_zero
        bonus = self.bonus_for(faces) * self.rules.columns[chosen.column] * earns
        return self._fill(chosen, points, bonus)

    def enter(self, box: BoxLike, points: int) -> "Card":
        """Fill a box by its points. Those that only dice all alike can make count as such dice."""
        chosen = self._open_box(box)
        points = chosen.check(points)
        if dice := chosen.only_all_alike(points):
            if (ruling := self.joker(dice)) and ruling.choices.get(chosen.id, points) != points:
                raise RuleError("impossible_points", ruling.reason)
            return self.score(chosen.id, dice)
        return self._fill(chosen, points, 0)

    def check_not_full(self) -> None:
        if self.full:
            raise RuleError(
                "card_full",
                Message("Every box on this card is filled. Give a card with an open box."),
            )

    def _open_box(self, name: BoxLike) -> Box:
        box = self.rules.box(name)
        if box.id in self.held:
            raise RuleError(
                "box_filled",
                Message("%(box)s is already filled. Choose an open box.", box=box.name),
            )
        if self.rules.in_order and box not in self.boxes_in_turn:
            message = Message(
                "The boxes are filled in order, and %(box)s is next.", box=self.open_boxes[0].name
            )
            raise RuleError("out_of_order", message)
        return box

    def _fill(self, box: Box, points: int, bonus: int) -> "Card":
        """It skips the checks of a new card, which took most of a move's time and cannot fail."""
        held, card = {**self.held, box.id: points}, object.__new__(type(self))
        filled = [(each, held[each]) for each in self.rules.box_ids if each in held]
        vars(card).update(
            {name: getattr(self, name) for name in self.__dataclass_fields__},
            filled=(*filled,),
            held=held,
            yahtzee_bonus=self.yahtzee_bonus + bonus,
        )
        return card

    def _check_yahtzee_bonus(self) -> None:
        each, bonus = self.rules.yahtzee_bonus, self.yahtzee_bonus
        filled = (self.rules.box(box) for box, _ in self.filled)
        others = (box for box in filled if box.row != self.rules.yahtzee_box)
        if not each:
            problem = Message(
                "The %(id)s rules have no Yahtzee bonus. Leave it out.", id=self.rules.id
            )
        elif not self.next_yahtzee_bonus:
            box = next(box for box in self.rules.yahtzee_boxes if not self.boxes.get(box.id))
            needs = Message(
                "A Yahtzee bonus needs %(points)s in the %(box)s box.",
                points=box.fixed,
                box=box.name,
            )
            notation = f"{box.id}={box.fixed}"
            remedy = Message("Add %(notation)s, or leave the bonus out.", notation=notation)
            problem = Joined([needs, remedy])
        elif bonus < 0 or bonus % each:
            problem = Message(
                "The Yahtzee bonus cannot be %(bonus)s. It is %(each)s for each extra Yahtzee.",
                bonus=bonus,
                each=each,
            )
        elif bonus // each > sum(self.rules.columns[box.column] for box in others):
            too_much = Message(
                "A Yahtzee bonus of %(bonus)s is too much: each extra Yahtzee also fills a box.",
                bonus=bonus,
            )
            problem = Joined([too_much, Message("Add those boxes, or lower the bonus.")])
        else:
            return
        raise RuleError("impossible_bonus", problem)
