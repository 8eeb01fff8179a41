"""Every keep of some dice, linked by adding or removing one die. A roll is a keep of them all.

Five dice have 462 keeps, of which 252 are rolls.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.pad.dice import FACES, ROLLS_PER_TURN, Dice, all_rolls

Indices = NDArray[np.integer[Any]]
Values = NDArray[np.float64]


class Lists(NamedTuple):
    """Lists of unequal length, end to end: list `n` is `items[starts[n]:starts[n + 1]]`."""

    items: Indices
    starts: Indices


def pack(lists: Iterable[Sequence[int]], kind: type[np.integer[Any]] = np.uint16) -> Lists:
    rows = list(lists)
    starts = np.cumsum([0, *map(len, rows)])
    return Lists(np.array([item for row in rows for item in row], kind), starts.astype(kind))


class Links(NamedTuple):
    """For each keep, those with one die more or fewer. For each roll, the keeps within it."""

    one_more: Indices
    one_fewer: Lists
    within: Lists
    ways: NDArray[np.float32]  # For each roll, how many of the throws give it.
    first_roll: int
    throws: int


class Lattice:
    """It also averages over throws and chooses keeps in NumPy, for one position at a time."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        # Smaller keeps first. Within a size, keeps with as many distinct faces are neighbours,
        # which makes the kernels' inner loops predictable.
        self.keeps: tuple[Dice, ...] = tuple(
            keep
            for size in range(dice + 1)
            for keep in sorted(all_rolls(size), key=lambda faces: len(set(faces)))
        )
        self.numbers = {keep: number for number, keep in enumerate(self.keeps)}
        self.first_roll = self.numbers[(1,) * dice]
        self.rolls = self.keeps[self.first_roll :]
        # End to end: the rolls that some keeps may become, their chances, and where each starts.
        self._thrown: dict[int | None, tuple[Indices, Values, Indices]] = {}

    def roll_number(self, dice: Iterable[int]) -> int:
        return self.numbers[tuple(sorted(dice))] - self.first_roll

    @cached_property
    def keeps_within(self) -> list[list[int]]:
        """Those of each roll, in the order that settles ties: most dice, then highest."""
        return [
            [
                self.numbers[keep]
                for size in reversed(range(self.dice))
                for keep in sorted(set(combinations(roll, size)), reverse=True)
            ]
            for roll in self.rolls
        ]

    @cached_property
    def links(self) -> Links:
        def adding(keep: Dice) -> list[int]:
            return [self.numbers[tuple(sorted((*keep, face)))] for face in FACES]

        def removing(keep: Dice) -> list[int]:
            return sorted({self.numbers[keep[:n] + keep[n + 1 :]] for n in range(len(keep))})

        throws, chances = len(FACES) ** self.dice, _throws_of(self.dice)
        return Links(
            np.array([*map(adding, self.keeps[: self.first_roll])], np.uint16),
            pack(map(removing, self.keeps)),
            pack(self.keeps_within),
            np.array([round(throws * chances[roll]) for roll in self.rolls], np.float32),
            self.first_roll,
            throws,
        )

    def keep_values(self, by_roll: Values, rolls_left: int) -> Values:
        """Each keep's value under best play, given what it is worth to stop on each roll."""
        by_keep = self.average(by_roll)
        for _ in range(rolls_left - 1):
            by_keep = self.average(self.with_a_choice(by_roll, by_keep))
        return by_keep

    def average(self, by_roll: Values, within: int | None = None) -> Values:
        """For each keep, or each `within` a roll, the mean over the rolls that it may become.

        It is no product of matrices, for which NumPy would start threads, or on a phone be slow.
        """
        if within not in self._thrown:
            keeps = slice(None) if within is None else self.keeps_within[within]
            lines, columns = np.nonzero(matrix := self._matrix[keeps])
            firsts = np.searchsorted(lines, range(len(matrix)))
            self._thrown[within] = columns.copy(), matrix[lines, columns], firsts
        rolls, chances, starts = self._thrown[within]
        return np.add.reduceat(by_roll.take(rolls) * chances, starts)

    def with_a_choice(self, by_roll: Values, by_keep: Values) -> Values:
        """For each roll, the better of stopping and of the best keep within it."""
        best: Values = np.maximum(by_roll, np.maximum.reduce(by_keep.take(self._choices_across)))
        return best

    def turn_value(self, by_roll: Values) -> float:
        """A whole turn's value before its first roll, given the same."""
        return float(self.keep_values(by_roll, ROLLS_PER_TURN)[self.numbers[()]])

    def best_keeps(self, by_keep: Values) -> Indices:
        """For each roll, the first keep within it that is worth the most."""
        best = by_keep[self.choices].argmax(axis=1)
        chosen: Indices = self.choices[range(len(self.rolls)), best]
        return chosen

    def outcomes(self, keep: int | Indices) -> Values:
        """The chance of each roll after this keep, or after each of these."""
        chances: Values = self._matrix[keep]
        return chances

    @cached_property
    def choices(self) -> Indices:
        """Each roll's keeps, repeated to rows of one length."""
        longest = max(map(len, self.keeps_within))
        return np.array([np.resize(keeps, longest) for keeps in self.keeps_within])

    @cached_property
    def _choices_across(self) -> Indices:
        return self.choices.T.astype(np.intp, order="C")

    @cached_property
    def _matrix(self) -> Values:
        """For each keep, the chance of each roll that it may become."""
        matrix = np.zeros((self.first_roll, len(self.rolls)))
        for number, keep in enumerate(self.keeps[: self.first_roll]):
            for faces, chance in _throws_of(self.dice - len(keep)).items():
                matrix[number, self.roll_number(keep + faces)] = chance
        matrix.flags.writeable = False
        return matrix


lattice_of = cache(Lattice)


@cache
def _throws_of(count: int) -> dict[Dice, float]:
    return {
        faces: factorial(count)
        / prod(factorial(faces.count(f)) for f in FACES)
        / len(FACES) ** count
        for faces in all_rolls(count)
    }
