"""The 462 keeps, linked by adding or removing one die. A roll is a keep of all five."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.pad.dice import DICE_COUNT, FACES, Dice

Indices = NDArray[np.integer[Any]]
Values = NDArray[np.float64]

# Smaller keeps first. Within a size, keeps with as many distinct faces are neighbours, which
# makes the kernels' inner loops predictable.
KEEPS: tuple[Dice, ...] = tuple(
    keep
    for size in range(DICE_COUNT + 1)
    for keep in sorted(combinations_with_replacement(FACES, size), key=lambda k: len(set(k)))
)
KEEP_NUMBERS = {keep: number for number, keep in enumerate(KEEPS)}
FIRST_ROLL = KEEP_NUMBERS[(1,) * DICE_COUNT]
ROLLS = KEEPS[FIRST_ROLL:]
THROWS = len(FACES) ** DICE_COUNT


class Lists(NamedTuple):
    """Lists of unequal length, end to end: list `n` is `items[starts[n]:starts[n + 1]]`."""

    items: Indices
    starts: Indices


def pack(lists: Iterable[Sequence[int]], kind: type[np.integer[Any]] = np.uint16) -> Lists:
    rows = list(lists)
    starts = np.cumsum([0, *map(len, rows)])
    return Lists(np.array([item for row in rows for item in row], kind), starts.astype(kind))


def roll_number(dice: Iterable[int]) -> int:
    return KEEP_NUMBERS[tuple(sorted(dice))] - FIRST_ROLL


@cache
def keeps_within(roll: int) -> tuple[int, ...]:
    """The keeps that a roll allows, in the order that settles ties: most dice, then highest."""
    sizes = range(DICE_COUNT - 1, -1, -1)
    keeps = (sorted(set(combinations(ROLLS[roll], size)), reverse=True) for size in sizes)
    return tuple(KEEP_NUMBERS[keep] for of_one_size in keeps for keep in of_one_size)


class Links(NamedTuple):
    """For each keep, those with one die more or fewer. For each roll, the keeps within it."""

    one_more: Indices
    one_fewer: Lists
    within: Lists
    ways: NDArray[np.float32]  # For each roll, how many of the throws of five dice give it.


@cache
def keep_links() -> Links:
    def adding(keep: Dice, face: int) -> int:
        return KEEP_NUMBERS[tuple(sorted((*keep, face)))]

    def removing(keep: Dice) -> list[int]:
        return sorted({KEEP_NUMBERS[keep[:n] + keep[n + 1 :]] for n in range(len(keep))})

    return Links(
        np.array([[adding(k, face) for face in FACES] for k in KEEPS[:FIRST_ROLL]], np.uint16),
        pack(map(removing, KEEPS)),
        pack(map(keeps_within, range(len(ROLLS)))),
        np.array([THROWS * _throws_of(DICE_COUNT)[roll] for roll in ROLLS])
        .round()
        .astype(np.float32),
    )


class Throws:
    """Averaging over throws and choosing keeps in NumPy, for one position at a time."""

    def __init__(self) -> None:
        rolls: list[list[int]] = []
        chances: list[float] = []
        for keep in KEEPS[:FIRST_ROLL]:
            thrown = _throws_of(DICE_COUNT - len(keep))
            rolls.append([roll_number(keep + faces) for faces in thrown])
            chances.extend(thrown.values())
        self._rolls = pack(rolls, np.intp)
        self._chances = np.array(chances)
        self._within = pack(map(keeps_within, range(len(ROLLS))), np.intp)

    def average(self, by_roll: Values) -> Values:
        """For each keep, the mean over the rolls that it may become."""
        weighted = by_roll.take(self._rolls.items) * self._chances
        return np.add.reduceat(weighted, self._rolls.starts[:-1])

    def best(self, by_keep: Values) -> Values:
        """For each roll, the most that any keep within it is worth."""
        return np.maximum.reduceat(by_keep.take(self._within.items), self._within.starts[:-1])

    def best_keeps(self, by_keep: Values) -> Indices:
        """For each roll, the first keep within it that is worth the most."""
        chosen: Indices = self._choices[range(len(ROLLS)), by_keep[self._choices].argmax(axis=1)]
        return chosen

    def outcomes(self, keep: int | Indices) -> Values:
        """The chance of each roll after this keep, or after each of these."""
        chances: Values = self._matrix[keep]
        return chances

    @cached_property
    def _choices(self) -> Indices:
        """Each roll's keeps, repeated to rows of one length."""
        longest = np.diff(self._within.starts).max()
        return np.array([np.resize(keeps_within(roll), longest) for roll in range(len(ROLLS))])

    @cached_property
    def _matrix(self) -> Values:
        matrix = np.zeros((FIRST_ROLL, len(ROLLS)))
        keeps = np.repeat(np.arange(FIRST_ROLL), np.diff(self._rolls.starts))
        matrix[keeps, self._rolls.items] = self._chances
        matrix.flags.writeable = False
        return matrix


throws = cache(Throws)


@cache
def _throws_of(count: int) -> dict[Dice, float]:
    return {
        faces: factorial(count)
        / prod(factorial(faces.count(f)) for f in FACES)
        / len(FACES) ** count
        for faces in combinations_with_replacement(FACES, count)
    }
