"""What every roll and keep is worth in the next turn of one card."""

from copy import copy
from functools import cache, cached_property, lru_cache
from itertools import compress

import numpy as np

from fivedice.rules import Card, Keep, RuleSet, Score
from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import FACES
from fivedice.solver.lattice import Indices, Lattice, Values, lattice_of
from fivedice.solver.payoffs import BARRED, Table, closed_boxes, joker_case, payoffs_of, state_of


class _Arrays:
    """What is the same for all turns under one rule set."""

    def __init__(self, rule_set: RuleSet) -> None:
        self.rules = rules = payoffs_of(rule_set)
        self.paid = np.arange(rules.row_gains.shape[1], dtype=float)
        self.points = rules.points.T.copy()  # By box and roll.
        # Where those points lie in an array by box and points.
        self.places = self.points + len(self.paid) * np.arange(len(self.points))[:, None]
        # By subtotal, box and points: the next subtotal.
        before = np.arange(rules.upper_target + 1)[:, None, None]
        self.subtotals = np.minimum(before + rules.subtotal_gains, rules.upper_target)


_arrays_of = lru_cache(maxsize=16)(_Arrays)


class Turn:
    """A value is the points still to come, as a player with the given foresight counts them.

    `boxes` are those that it may fill. `points` and `by_box` are indexed by these, and by roll.
    """

    def __init__(self, table: Table, card: Card, foresight: Foresight = PERFECT_FORESIGHT) -> None:
        arrays = _arrays_of(card.rules)
        rules = arrays.rules
        row, subtotal = state_of(card)
        closed = closed_boxes(rules, row)
        self.numbers = numbers = [n for n in range(len(card.rules.boxes)) if not closed >> n & 1]
        self.lattice = lattice_of(card.rules.dice)
        self.boxes = card.boxes_in_turn
        self._scores: list[Move] = [_score_move(box.id) for box in self.boxes]
        self._by_keep: dict[int, Values] = {}
        self._bonus = card.next_yahtzee_bonus
        self.points = arrays.points.take(numbers, axis=0)

        # Value each number of points in each box once. The rolls then look theirs up.
        next_states = (row | rules.row_gains) * table.shape[1] + arrays.subtotals[subtotal]
        later = table.take(next_states).astype(float) - card.upper_bonus
        values = arrays.paid + foresight.later_turns * later
        self.by_box: Values = values.take(arrays.places.take(numbers, axis=0))

        if row & rules.joker_bit:
            cases = [joker_case(rules, row, face) for face in range(len(FACES))]
            self.points[:, : len(FACES)] = jokers = rules.joker_points[cases].T[numbers]
            as_joker = values[np.array(numbers)[:, None], jokers] + self._bonus
            self.by_box[:, : len(FACES)] = np.where(jokers == BARRED, -np.inf, as_joker)

    def with_endings(self, endings: Values) -> "Turn":
        """The same turn, with these values for its endings."""
        bonuses = (np.arange(self.points.shape[1]) < len(FACES)) * (self._bonus > 0)
        values = endings[bonuses.astype(int), np.array(self.numbers)[:, None], self.points]
        other = copy(self)
        other.by_box = np.where(self.points == BARRED, -np.inf, values)
        other._by_keep = {}
        vars(other).pop("by_roll", None)
        return other

    def moves(self, roll: int, rolls_left: int) -> list[tuple[Move, float]]:
        """Each legal move with its value, in the order that settles ties."""
        return [*zip(*self.moves_and_values(roll, rolls_left), strict=True)]

    def moves_and_values(self, roll: int, rolls_left: int) -> tuple[list[Move], list[float]]:
        moves, values = self._scores, self.by_box[:, roll].tolist()
        if roll < len(FACES):  # A Joker may be barred from some boxes.
            allowed = self.points[:, roll] != BARRED
            moves, values = [*compress(moves, allowed)], [*compress(values, allowed)]
        if rolls_left:
            keeps, numbers = _keeps_of(self.lattice, roll)
            return moves + keeps, values + self.by_keep(rolls_left).take(numbers).tolist()
        return moves.copy(), values

    @cached_property
    def by_roll(self) -> Values:
        """Each roll's value in its best box."""
        best: Values = self.by_box.max(axis=0)
        return best

    def by_keep(self, rolls_left: int) -> Values:
        if rolls_left not in self._by_keep:
            self._by_keep[rolls_left] = self.lattice.keep_values(self.by_roll, rolls_left)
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


_score_move = cache(Score)


@cache
def _keeps_of(lattice: Lattice, roll: int) -> tuple[list[Move], Indices]:
    """The keeps that a roll allows, as moves and as numbers."""
    numbers = lattice.keeps_within[roll]
    return [Keep(lattice.keeps[keep]) for keep in numbers], np.array(numbers)
