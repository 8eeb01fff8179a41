"""What a box looks for. Each pattern adds up the dice that count, and gives 0 for a miss."""

from dataclasses import dataclass
from itertools import permutations
from typing import Protocol

from fivedice.rules.pad.dice import Dice


class Pattern(Protocol):
    def add_up(self, dice: Dice) -> int: ...


@dataclass(frozen=True)
class OfFace:
    face: int

    def add_up(self, dice: Dice) -> int:
        return self.face * dice.count(self.face)


@dataclass(frozen=True)
class Alike:
    at_least: int

    def add_up(self, dice: Dice) -> int:
        return sum(dice) if max(map(dice.count, dice)) >= self.at_least else 0


@dataclass(frozen=True)
class FullHouse:
    """So many of one face, and two of another. Only the highest such dice count."""

    alike: int = 3

    def add_up(self, dice: Dice) -> int:
        pairs = [face for face in set(dice) if dice.count(face) >= 2]
        houses = ((a, b) for a, b in permutations(pairs, 2) if dice.count(a) >= self.alike)
        return max((self.alike * a + 2 * b for a, b in houses), default=0)


@dataclass(frozen=True)
class InARow:
    length: int

    def add_up(self, dice: Dice) -> int:
        faces = set(dice)
        found = any(faces.issuperset(range(low, low + self.length)) for low in faces)
        return sum(dice) if found else 0


@dataclass(frozen=True)
class Anything:
    def add_up(self, dice: Dice) -> int:
        return sum(dice)


@dataclass(frozen=True)
class Sets:
    """So many sets of so many alike, each of another face. Only the highest such dice count."""

    size: int
    count: int = 1

    def add_up(self, dice: Dice) -> int:
        faces = sorted(face for face in set(dice) if dice.count(face) >= self.size)
        return self.size * sum(faces[-self.count :]) if len(faces) >= self.count else 0


@dataclass(frozen=True)
class Exactly:
    """These different faces are among the dice, and only they count."""

    faces: Dice

    def add_up(self, dice: Dice) -> int:
        return sum(self.faces) if set(dice).issuperset(self.faces) else 0


@dataclass(frozen=True)
class Either:
    one: Pattern
    other: Pattern

    def add_up(self, dice: Dice) -> int:
        return self.one.add_up(dice) or self.other.add_up(dice)
