"""What every roll and keep is worth in the next turn of one card."""

from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import compress

import numpy as np

from fivedice.rules import Box, Card, Keep, RuleSet, Score
from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import FACES
from fivedice.solver.lattice import Indices, Lattice, Values, lattice_of
from fivedice.solver.payoffs import (
    BARRED,
    Integers,
    Table,
    closed_boxes,
    joker_case,
    payoffs_of,
    state_of,
)


class _Arrays:
    """What is the same for all turns under one rule set. An outcome is a box with its points."""

    def __init__(self, rule_set: RuleSet) -> None:
        self.rules = rules = payoffs_of(rule_set)
        self.lattice = lattice_of(rule_set.dice)
        outcomes = [(n, points) for n, box in enumerate(rule_set.boxes) for points in box.values]
        boxes, paid = np.array(outcomes).T
        self.paid = paid.astype(float)
        self.numbers = np.zeros(rules.row_gains.shape, np.intp)  # By box and points.
        self.numbers[boxes, paid] = range(len(outcomes))
        self.points = rules.points.T.copy()  # By box and roll.
        self.outcomes = np.take_along_axis(self.numbers, self.points, axis=1)
        # By subtotal and outcome: how far on in the flattened table the next state lies.
        before = np.arange(rules.upper_target + 1)[:, None]
        subtotals = np.minimum(before + rules.subtotal_gains[boxes, paid], rules.upper_target)
        self.steps = rules.row_gains[boxes, paid] * rules.table_shape[1] + subtotals
        self.scores: list[Move] = [Score(box.id) for box in rule_set.boxes]


_arrays_of = lru_cache(maxsize=16)(_Arrays)


class Turn:
    """A value is the points still to come, as a player with the given foresight counts them.

    `numbers` are those of the boxes that it may fill. `points` and `by_box` are indexed by these,
    and by roll.
    """

    def __init__(self, table: Table, card: Card, foresight: Foresight = PERFECT_FORESIGHT) -> None:
        self._arrays = arrays = _arrays_of(card.rules)
        rules, self.lattice, self._card = arrays.rules, arrays.lattice, card
        row, subtotal = state_of(card)
        closed = closed_boxes(rules, row)
        self.numbers = numbers = [n for n in range(len(arrays.scores)) if not closed >> n & 1]
        self._scores = [arrays.scores[n] for n in numbers]
        self._jokers: Integers | None = None

        # Value each outcome once. Those of closed boxes lead anywhere, and no roll looks them up.
        later = table.take(arrays.steps[subtotal] + row * table.shape[1], mode="clip").astype(float)
        if subtotal == rules.upper_target:
            later -= rules.upper_bonus  # The card's total has it already.
        if foresight.later_turns != 1:
            later *= foresight.later_turns
        values = later + arrays.paid
        by_box = values.take(arrays.outcomes.take(numbers, axis=0))
        if row & rules.joker_bit:
            cases = [joker_case(rules, row, face) for face in range(len(FACES))]
            self._jokers = jokers = rules.joker_points[cases].T[numbers]
            as_joker = values[arrays.numbers[np.array(numbers)[:, None], jokers]]
            as_joker += card.next_yahtzee_bonus
            by_box[:, : len(FACES)] = np.where(jokers == BARRED, -np.inf, as_joker)
        self._value_by(by_box)

    def _value_by(self, by_box: Values) -> None:
        self.by_box = by_box
        self._by_keep: dict[int, Values] = {}
        self._by_roll: dict[int, Values] = {0: np.maximum.reduce(by_box)}

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self._card.boxes_in_turn

    @cached_property
    def points(self) -> Integers:
        points = self._arrays.points.take(self.numbers, axis=0)
        if self._jokers is not None:
            points[:, : len(FACES)] = self._jokers
        return points

    def with_endings(self, endings: Values) -> "Turn":
        """The same turn, with these values for its endings."""
        bonuses = (np.arange(self.points.shape[1]) < len(FACES)) * (
            self._card.next_yahtzee_bonus > 0
        )
        values = endings[bonuses.astype(int), np.array(self.numbers)[:, None], self.points]
        other = copy(self)
        other._value_by(np.where(self.points == BARRED, -np.inf, values))
        return other

    def moves(self, roll: int, rolls_left: int) -> list[tuple[Move, float]]:
        """Each legal move with its value, in the order that settles ties."""
        return [*zip(*self.moves_and_values(roll, rolls_left), strict=True)]

    def moves_and_values(self, roll: int, rolls_left: int) -> tuple[list[Move], list[float]]:
        moves, values = self._scores, self.by_box[:, roll].tolist()
        if roll < len(FACES) and self._jokers is not None:  # It may be barred from some boxes.
            allowed = self.points[:, roll] != BARRED
            moves, values = [*compress(moves, allowed)], [*compress(values, allowed)]
        if rolls_left:
            keeps, numbers = _keeps_of(self.lattice, roll)
            if rolls_left - 1 in self._by_roll:
                return moves + keeps, values + self.by_keep(rolls_left).take(numbers).tolist()
            # A turn has one first roll, so most often only its keeps are ever wanted.
            some = self.lattice.average(self._before_choosing(rolls_left - 1), roll)
            return moves + keeps, values + some.tolist()
        return moves.copy(), values

    @property
    def by_roll(self) -> Values:
        """Each roll's value in its best box."""
        return self._by_roll[0]

    def _before_choosing(self, rolls_left: int) -> Values:
        """Each roll's value with so many rolls left."""
        if rolls_left not in self._by_roll:
            by_keep = self.by_keep(rolls_left)
            self._by_roll[rolls_left] = self.lattice.with_a_choice(self.by_roll, by_keep)
        return self._by_roll[rolls_left]

    def by_keep(self, rolls_left: int) -> Values:
        if rolls_left not in self._by_keep:
            self._by_keep[rolls_left] = self.lattice.average(self._before_choosing(rolls_left - 1))
        return self._by_keep[rolls_left]

    def endings(self, keep: int, rolls_left: int) -> Values:
        """The chance that the turn ends on each roll, after this keep and then best play."""
        chances = self.lattice.outcomes(keep)
        ended = np.zeros_like(chances)
        for left in range(rolls_left - 1, 0, -1):
            by_keep = self.by_keep(left)
            best = self.lattice.best_keeps(by_keep)
            going_on = chances * (by_keep[best] > self.by_roll)
            ended += chances - going_on
            chances = going_on @ self.lattice.outcomes(best)
        return ended + chances


@cache
def _keeps_of(lattice: Lattice, roll: int) -> tuple[list[Move], Indices]:
    """The keeps that a roll allows, as moves and as numbers."""
    numbers = lattice.keeps_within[roll]
    return [Keep(lattice.keeps[keep]) for keep in numbers], np.array(numbers)
