"""The boxes of a scorecard."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from fivedice.rules.errors import RuleError
from fivedice.rules.pad.dice import USUAL_DICE, Dice, DiceLike, all_alike, all_rolls, parse_dice
from fivedice.rules.pad.patterns import Alike, Anything, FullHouse, InARow, OfFace, Pattern, Sets
from fivedice.rules.text.integers import whole_number
from fivedice.rules.text.messages import Message, Plural
from fivedice.rules.text.words import one_of

_MOST_VALUES_LISTED = 6


@dataclass(frozen=True)
class Box:
    """A place for one turn. It pays `fixed` points for its pattern, or else the dice that count.

    A rule set fills in the number of `dice`, and the box's `column`, from 0.
    """

    id: str
    name: str
    needs: Message
    example: Dice
    pattern: Pattern
    fixed: int | None = None
    aliases: tuple[str, ...] = ()
    dice: int = USUAL_DICE
    column: int = 0

    @property
    def row(self) -> str:
        """The id that it shares with the boxes beside it in other columns."""
        return self.id.partition("@")[0]

    def for_dice(self, count: int) -> "Box":
        """The same box in a game with so many dice. Its example stays as like as it can."""
        if count == self.dice == len(self.example):
            return self

        def likeness(dice: Dice) -> tuple[bool, int, int]:
            shared = Counter(dice) & Counter(self.example)
            return self.points_of(dice) > 0, shared.total(), len(set(dice))

        return replace(self, dice=count, example=max(all_rolls(count), key=likeness))

    def in_column(self, column: int) -> "Box":
        # Translators: a box on a card that has several columns, as in "Fours (column 2)".
        name = Message("%(box)s (column %(column)s)", box=self.name, column=column + 1)
        return replace(self, id=f"{self.id}@{column + 1}", name=name, column=column)

    @cached_property
    def face(self) -> int | None:
        """The face that an upper box counts. Lower boxes have none."""
        return self.pattern.face if isinstance(self.pattern, OfFace) else None

    @cached_property
    def upper(self) -> bool:
        return self.face is not None

    @cached_property
    def is_a_hand(self) -> bool:
        """Like a straight or a house, it takes different faces together, and most of the dice."""
        if isinstance(sets := self.pattern, Sets):
            return sets.count > 1 and sets.size * sets.count == self.dice
        return not isinstance(self.pattern, Alike | Anything | OfFace)

    @property
    def pays(self) -> Message:
        if self.fixed:
            return Plural("%(count)s point", "%(count)s points", self.fixed)
        if self.upper:
            # Translators: how a box is scored, as in "Add the 4s".
            return Message("Add the %(face)ss", face=self.face)
        match self.pattern:
            case Sets(size, count):
                dice = size * count
            case FullHouse(alike) if alike + 2 < self.dice:
                dice = alike + 2
            case _:
                return Message("Add all dice")
        return Plural("Add that %(count)s die", "Add those %(count)s dice", dice)

    def points(self, dice: DiceLike) -> int:
        return self.points_of(parse_dice(dice, self.dice))

    def points_of(self, dice: Dice) -> int:
        """The same for dice that are already checked."""
        if (points := self._points_by_dice.get(key := (*sorted(dice),))) is None:
            counted = self.pattern.add_up(key)
            points = self._points_by_dice[key] = self.fixed if counted and self.fixed else counted
        return points

    @cached_property
    def _points_by_dice(self) -> dict[Dice, int]:
        return {}

    def joker_points(self, dice: Dice) -> int:
        """What a Joker pays when it stands in for the pattern."""
        return self.fixed or self.points_of(dice)

    @cached_property
    def values(self) -> tuple[int, ...]:
        """Everything the box can hold, ascending. Any box may be scratched."""
        return tuple(sorted({0, *map(self.points_of, all_rolls(self.dice))}))

    def only_all_alike(self, points: int) -> Dice | None:
        """The dice all alike, if no others make these points: 20 in Fours is five 4s."""
        return self._all_alike_by_points.get(points)

    @cached_property
    def _all_alike_by_points(self) -> dict[int, Dice]:
        rolls: dict[int, list[Dice]] = {}
        for dice in all_rolls(self.dice):
            rolls.setdefault(self.points_of(dice), []).append(dice)
        return {
            points: first
            for points, (first, *others) in rolls.items()
            if not others and all_alike(first)
        }

    def check(self, points: int) -> int:
        """The points as a plain int, if the box can hold them."""
        number = whole_number(points)
        if number is not None and number in self.values:
            return number
        shown = repr(points) if number is None else number
        if len(self.values) > _MOST_VALUES_LISTED:
            refusal = Message(
                "%(box)s cannot hold %(points)s. It takes 0, or %(lowest)s to %(highest)s.",
                box=self.name,
                points=shown,
                lowest=self.values[1],
                highest=self.values[-1],
            )
        else:
            refusal = Message(
                "%(box)s cannot hold %(points)s. It takes %(allowed)s.",
                box=self.name,
                points=shown,
                allowed=one_of(self.values),
            )
        raise RuleError("impossible_points", refusal)


BoxLike = str | Box


def as_text(box: BoxLike) -> str:
    """For a fact or a move, which holds a box as text."""
    return box.id if isinstance(box, Box) else box


def _upper(face: int, box_id: str, name: Message, *aliases: str) -> Box:
    others = [other for other in (2, 5, 4) if other != face][:2]
    example = (face, face, face, *others)
    # Translators: what a box needs, as in "As many 4s as you can".
    needs = Message("As many %(face)ss as you can", face=face)
    return Box(box_id, name, needs, example, OfFace(face), aliases=aliases)


UPPER_BOXES = (
    # Translators: name the boxes as your country's score pads do. They reach sentences as %(box)s.
    _upper(1, "ones", Message("Ones"), "aces", "ace"),
    _upper(2, "twos", Message("Twos"), "deuces"),
    _upper(3, "threes", Message("Threes")),
    _upper(4, "fours", Message("Fours")),
    _upper(5, "fives", Message("Fives")),
    _upper(6, "sixes", Message("Sixes")),
)

YAHTZEE_BOXES = (
    *UPPER_BOXES,
    Box(
        "three_of_a_kind",
        Message("Three of a Kind"),
        Message("Three or more alike"),
        (5, 5, 5, 2, 4),
        Alike(3),
        aliases=("3k", "3oak", "3x", "toak", "trips"),
    ),
    Box(
        "four_of_a_kind",
        Message("Four of a Kind"),
        Message("Four or more alike"),
        (4, 4, 4, 4, 3),
        Alike(4),
        aliases=("4k", "4oak", "4x", "foak", "quads"),
    ),
    Box(
        "full_house",
        Message("Full House"),
        Message("Three of one face, two of another"),
        (3, 3, 3, 6, 6),
        FullHouse(),
        25,
        ("fh", "house", "full", "f house"),
    ),
    Box(
        "small_straight",
        Message("Small Straight"),
        Message("Four faces in a row"),
        (2, 3, 4, 5, 5),
        InARow(4),
        30,
        ("ss", "small", "little straight", "low straight", "short straight"),
    ),
    Box(
        "large_straight",
        Message("Large Straight"),
        Message("Five faces in a row"),
        (2, 3, 4, 5, 6),
        InARow(5),
        40,
        ("ls", "large", "big straight", "high straight", "long straight"),
    ),
    Box(
        "yahtzee",
        # Translators: both the box for five alike and the game.
        Message("Yahtzee"),
        Message("All five alike"),
        (6, 6, 6, 6, 6),
        Alike(5),
        50,
        ("y", "yz", "5 of a kind", "5k", "yatzy", "yacht"),
    ),
    Box(
        "chance",
        # Translators: the box that takes any dice.
        Message("Chance"),
        Message("Any dice at all"),
        (6, 6, 5, 3, 2),
        Anything(),
        aliases=("c", "ch", "choice"),
    ),
)
