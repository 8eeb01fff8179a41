"""The boxes of a scorecard."""

from dataclasses import dataclass
from functools import cached_property

from fivedice.rules.dice import ALL_ROLLS, Dice, is_five_alike
from fivedice.rules.errors import RuleError
from fivedice.rules.patterns import Alike, Anything, FullHouse, InARow, OfFace, Pattern, Sets
from fivedice.rules.words import one_of

_MOST_VALUES_LISTED = 6


@dataclass(frozen=True)
class Box:
    """One line of the card. It pays `fixed` points for its pattern, or else the dice that count."""

    id: str
    name: str
    needs: str
    example: Dice
    pattern: Pattern
    fixed: int | None = None
    aliases: tuple[str, ...] = ()

    @cached_property
    def face(self) -> int | None:
        """The face that an upper box counts. Lower boxes have none."""
        return self.pattern.face if isinstance(self.pattern, OfFace) else None

    @cached_property
    def upper(self) -> bool:
        return self.face is not None

    @property
    def pays(self) -> str:
        if self.fixed:
            return f"{self.fixed} points"
        if self.upper:
            return f"Add the {self.face}s"
        if isinstance(self.pattern, Sets):
            return f"Add those {self.pattern.size * self.pattern.count} dice"
        return "Add all dice"

    def points(self, dice: Dice) -> int:
        counted = self.pattern.add_up(dice)
        return self.fixed if counted and self.fixed else counted

    def joker_points(self, dice: Dice) -> int:
        """What five alike pay when they stand in for the pattern."""
        return self.fixed or self.points(dice)

    @cached_property
    def values(self) -> tuple[int, ...]:
        """Everything the box can hold, ascending. Any box may be scratched."""
        return tuple(sorted({0, *map(self.points, ALL_ROLLS)}))

    def only_five_alike(self, points: int) -> Dice | None:
        """The five alike that these points give away, as 20 in Fours gives away five 4s."""
        return self._giveaways.get(points)

    @cached_property
    def _giveaways(self) -> dict[int, Dice]:
        rolls: dict[int, list[Dice]] = {}
        for dice in ALL_ROLLS:
            rolls.setdefault(self.points(dice), []).append(dice)
        return {
            points: first
            for points, (first, *others) in rolls.items()
            if not others and is_five_alike(first)
        }

    def check(self, points: int) -> None:
        if type(points) is int and points in self.values:
            return
        if len(self.values) > _MOST_VALUES_LISTED:
            allowed = f"0, or {self.values[1]} to {self.values[-1]}"
        else:
            allowed = one_of(self.values)
        raise RuleError(
            "impossible_points", f"{self.name} cannot hold {points!r}. It takes {allowed}."
        )


def _upper(face: int, name: str, *aliases: str) -> Box:
    others = [other for other in (2, 5, 4) if other != face][:2]
    example = (face, face, face, *others)
    needs = f"As many {face}s as you can"
    return Box(name.lower(), name, needs, example, OfFace(face), aliases=aliases)


UPPER_BOXES = (
    _upper(1, "Ones", "aces", "ace"),
    _upper(2, "Twos", "deuces"),
    _upper(3, "Threes"),
    _upper(4, "Fours"),
    _upper(5, "Fives"),
    _upper(6, "Sixes"),
)

YAHTZEE_BOXES = (
    *UPPER_BOXES,
    Box(
        "three_of_a_kind",
        "Three of a Kind",
        "Three or more alike",
        (5, 5, 5, 2, 4),
        Alike(3),
        aliases=("3k", "3oak", "3x", "toak", "trips"),
    ),
    Box(
        "four_of_a_kind",
        "Four of a Kind",
        "Four or more alike",
        (4, 4, 4, 4, 3),
        Alike(4),
        aliases=("4k", "4oak", "4x", "foak", "quads"),
    ),
    Box(
        "full_house",
        "Full House",
        "Three of one face, two of another",
        (3, 3, 3, 6, 6),
        FullHouse(),
        25,
        ("fh", "house", "full", "f house"),
    ),
    Box(
        "small_straight",
        "Small Straight",
        "Four faces in a row",
        (2, 3, 4, 5, 5),
        InARow(4),
        30,
        ("ss", "small", "little straight", "low straight", "short straight"),
    ),
    Box(
        "large_straight",
        "Large Straight",
        "Five faces in a row",
        (2, 3, 4, 5, 6),
        InARow(5),
        40,
        ("ls", "large", "big straight", "high straight", "long straight"),
    ),
    Box(
        "yahtzee",
        "Yahtzee",
        "All five alike",
        (6, 6, 6, 6, 6),
        Alike(5),
        50,
        ("y", "yz", "5 of a kind", "5k", "yatzy", "yacht"),
    ),
    Box(
        "chance",
        "Chance",
        "Any dice at all",
        (6, 6, 5, 3, 2),
        Anything(),
        aliases=("c", "ch", "choice"),
    ),
)
