"""One player's scorecard, and its one-line notation."""

import re
from dataclasses import dataclass
from functools import cached_property

from fivedice.rules.errors import NotationError, RuleError
from fivedice.rules.pad.boxes import Box, BoxLike
from fivedice.rules.pad.dice import DiceLike, is_five_alike, parse_dice
from fivedice.rules.pad.joker import JokerRuling, rule_on_joker
from fivedice.rules.pad.rulesets import YAHTZEE, Joker, RuleSet, rule_set
from fivedice.rules.pad.spelling import spelling_key
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import quoted

BONUS_KEY = "yahtzee_bonus"
PAR_DICE = 3
MOST_PARTS = 20  # More than any card has boxes.


@dataclass(frozen=True)
class Card:
    """The filled boxes and the Yahtzee bonus. Methods that fill a box return a new card."""

    rules: RuleSet = YAHTZEE
    filled: tuple[tuple[str, int], ...] = ()
    yahtzee_bonus: int = 0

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
        if self.yahtzee_bonus:
            self._check_yahtzee_bonus()

    @classmethod
    def parse(cls, text: str = "", rules: str | RuleSet = YAHTZEE) -> "Card":
        """Read a card such as "ones=3,fours=12,yahtzee=50,yahtzee_bonus=100"."""
        if not isinstance(text, str):
            raise _unreadable(text)
        filled = []
        bonuses = []
        for part in parts_of_card(text):
            match = re.fullmatch(r"([^=:]+)[=:]\s*(-?\d{1,6})", part.strip())
            if not match:
                raise _unreadable(part.strip())
            key = spelling_key(match[1])
            if key in ("bonus", "upperbonus"):
                raise _upper_bonus_given(rule_set(rules))
            if key == spelling_key(BONUS_KEY):
                bonuses.append(int(match[2]))
            else:
                filled.append((match[1].strip(), int(match[2])))
        if len(bonuses) > 1:
            raise NotationError(
                "bad_card", Message("The Yahtzee bonus is on the card twice. Give it once.")
            )
        return cls(rule_set(rules), tuple(filled), sum(bonuses))

    def __str__(self) -> str:
        bonus = [(BONUS_KEY, self.yahtzee_bonus)] if self.yahtzee_bonus else []
        return ",".join(f"{box}={points}" for box, points in (*self.filled, *bonus))

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r}, rules={self.rules.id!r})"

    @property
    def boxes(self) -> dict[str, int]:
        """The points in each filled box, by id, in card order."""
        return dict(self.filled)

    @cached_property
    def open_boxes(self) -> tuple[Box, ...]:
        filled = self.boxes
        return tuple(box for box in self.rules.boxes if box.id not in filled)

    @property
    def full(self) -> bool:
        return len(self.filled) == len(self.rules.boxes)

    @cached_property
    def upper_subtotal(self) -> int:
        upper = self.rules.upper_ids
        return sum(points for box, points in self.filled if box in upper)

    @property
    def upper_bonus(self) -> int:
        return self.rules.upper_bonus if self.upper_subtotal >= self.rules.upper_target else 0

    @property
    def upper_pace(self) -> int:
        """How far the filled upper boxes are ahead of three of each face; behind is negative."""
        faces = (self.rules.box(box).face or 0 for box, _ in self.filled)
        return self.upper_subtotal - PAR_DICE * sum(faces)

    @property
    def upper_bonus_possible(self) -> bool:
        most = sum(box.values[-1] for box in self.open_boxes if box.upper)
        return self.rules.upper_bonus > 0 and self.upper_subtotal + most >= self.rules.upper_target

    @cached_property
    def lower_subtotal(self) -> int:
        return sum(points for _, points in self.filled) - self.upper_subtotal

    @property
    def total(self) -> int:
        return self.upper_subtotal + self.upper_bonus + self.lower_subtotal + self.yahtzee_bonus

    @property
    def most_possible(self) -> int:
        """No final total can be higher. It may be out of reach itself."""
        rules, boxes = self.rules, self.open_boxes
        upper = rules.upper_bonus if self.upper_bonus_possible and not self.upper_bonus else 0
        extra = rules.yahtzee_bonus if self.boxes.get(rules.yahtzee_box) != 0 else 0
        bonuses = sum(extra for box in boxes if box.id != rules.yahtzee_box)
        return self.total + upper + bonuses + sum(box.values[-1] for box in boxes)

    @property
    def joker_ready(self) -> bool:
        """Whether five alike would now be a Joker."""
        return self.rules.joker is not Joker.NONE and self.rules.yahtzee_box in self.boxes

    @property
    def next_yahtzee_bonus(self) -> int:
        """What five alike would now earn on top of their box."""
        return self.rules.yahtzee_bonus if self.boxes.get(self.rules.yahtzee_box) else 0

    def bonus_for(self, dice: DiceLike) -> int:
        """The Yahtzee bonus that these dice earn, whichever box they fill."""
        return self.next_yahtzee_bonus if is_five_alike(parse_dice(dice)) and not self.full else 0

    def joker(self, dice: DiceLike) -> JokerRuling | None:
        """The ruling on these dice, if they are a Joker."""
        faces = parse_dice(dice)
        if self.joker_ready and is_five_alike(faces):
            return rule_on_joker(self.rules.joker, self.open_boxes, faces)
        return None

    def choices(self, dice: DiceLike) -> dict[str, int]:
        """The points in each box that these dice may fill, without the Yahtzee bonus."""
        faces = parse_dice(dice)
        if ruling := self.joker(faces):
            return ruling.choices
        return {box.id: box.points_of(faces) for box in self.open_boxes}

    def score(self, box: BoxLike, dice: DiceLike) -> "Card":
        """Fill a box with what the dice are worth, and add any Yahtzee bonus."""
        chosen, faces = self._open_box(box), parse_dice(dice)
        ruling = self.joker(faces)
        if ruling and chosen.id not in ruling.choices:
            raise RuleError(ruling.code, ruling.reason)
        points = ruling.choices[chosen.id] if ruling else chosen.points_of(faces)
        return self._fill(chosen, points, self.bonus_for(faces))

    def enter(self, box: BoxLike, points: int) -> "Card":
        """Fill a box by its points. Points that only five alike can make count as those dice."""
        chosen = self._open_box(box)
        points = chosen.check(points)
        if dice := chosen.only_five_alike(points):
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
        if box.id in self.boxes:
            raise RuleError(
                "box_filled",
                Message("%(box)s is already filled. Choose an open box.", box=box.name),
            )
        return box

    def _fill(self, box: Box, points: int, bonus: int) -> "Card":
        """It skips the checks of a new card, which took most of a move's time and cannot fail."""
        held, card = self.boxes | {box.id: points}, object.__new__(type(self))
        vars(card).update(
            {name: getattr(self, name) for name in self.__dataclass_fields__},
            filled=tuple(
                [(each.id, held[each.id]) for each in self.rules.boxes if each.id in held]
            ),
            yahtzee_bonus=self.yahtzee_bonus + bonus,
        )
        return card

    def _check_yahtzee_bonus(self) -> None:
        each, bonus = self.rules.yahtzee_bonus, self.yahtzee_bonus
        if not each:
            problem = Message(
                "The %(id)s rules have no Yahtzee bonus. Leave it out.", id=self.rules.id
            )
        elif not self.next_yahtzee_bonus:
            box = self.rules.box(self.rules.yahtzee_box)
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
        elif bonus // each >= len(self.filled):
            too_much = Message(
                "A Yahtzee bonus of %(bonus)s is too much: each extra Yahtzee also fills a box.",
                bonus=bonus,
            )
            problem = Joined([too_much, Message("Add those boxes, or lower the bonus.")])
        else:
            return
        raise RuleError("impossible_bonus", problem)


def _upper_bonus_given(rules: RuleSet) -> NotationError:
    if rules.upper_bonus:
        problem = Message(
            "Leave out the upper bonus, which follows from the boxes. "
            "Write Yahtzee bonuses as %(notation)s.",
            notation=BONUS_KEY + "=100",
        )
    else:
        problem = Message("The %(id)s rules have no upper bonus. Leave it out.", id=rules.id)
    return NotationError("bad_card", problem)


def parts_of_card(text: str) -> list[str]:
    parts = [*filter(str.strip, re.split(r"[,;\n]", text))]
    if len(parts) > MOST_PARTS:
        message = Message("A card can have up to %(most)s parts.", most=MOST_PARTS)
        raise NotationError("bad_card", message)
    return parts


def _unreadable(text: object) -> NotationError:
    return NotationError(
        "bad_card",
        Message(
            "Cannot read %(given)s. Write each filled box as box=points, as in %(notation)s.",
            given=quoted(text),
            notation="ones=3,fours=12",
        ),
    )
