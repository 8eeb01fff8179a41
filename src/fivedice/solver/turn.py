"""What every roll and keep is worth in the next turn of one card."""

from copy import copy
from functools import cache, cached_property

import numpy as np

from fivedice.rules import Card, Keep, Score
from fivedice.rules.dice import FACES, ROLLS_PER_TURN
from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.rules.moves import Move
from fivedice.solver.lattice import KEEP_NUMBERS, KEEPS, Values, keeps_within, throws
from fivedice.solver.payoffs import BARRED, Table, joker_case, payoffs_of, state_of


class Turn:
    """A value is the points still to come, as a player with the given foresight counts them.

    `boxes` are the card's open boxes. `points` and `by_box` are indexed by open box and roll.
    """

    def __init__(self, table: Table, card: Card, foresight: Foresight = PERFECT_FORESIGHT) -> None:
        rules = payoffs_of(card.rules)
        row, subtotal = state_of(card)
        self.numbers = numbers = [n for n in range(len(card.rules.boxes)) if not row >> n & 1]
        self.boxes = card.open_boxes
        self._bonus = card.next_yahtzee_bonus
        self.points = points = rules.points.T[numbers]
        if row & rules.yahtzee_bit:
            jokers = rules.joker_points[[joker_case(rules, row, n) for n in range(len(FACES))]]
            points[:, : len(FACES)] = jokers.T[numbers]

        # Value each number of points in each box once. The rolls then look theirs up.
        paid = np.arange(rules.row_gains.shape[1])
        rows = row | rules.row_gains.take(numbers, axis=0)
        subtotals = np.minimum(
            subtotal + rules.subtotal_gains.take(numbers, axis=0), rules.upper_target
        )
        later = table.take(rows * table.shape[1] + subtotals).astype(float)
        if subtotal < rules.upper_target:
            later[subtotals == rules.upper_target] += rules.upper_bonus
        values = paid + foresight.later_turns * later

        self.by_box: Values = values.take(points + np.arange(0, values.size, len(paid))[:, None])
        if row & rules.yahtzee_bit:
            five_alike = self.by_box[:, : len(FACES)]
            five_alike += card.next_yahtzee_bonus
            five_alike[points[:, : len(FACES)] == BARRED] = -np.inf

    def with_endings(self, endings: Values) -> "Turn":
        """The same turn, with these values for its endings."""
        bonuses = (np.arange(self.points.shape[1]) < len(FACES)) * (self._bonus > 0)
        values = endings[bonuses.astype(int), np.array(self.numbers)[:, None], self.points]
        other = copy(self)
        other.by_box = np.where(self.points == BARRED, -np.inf, values)
        vars(other).pop("by_roll", None)
        return other

    def moves(self, roll: int, rolls_left: int) -> list[tuple[Move, float]]:
        """Each legal move with its value, in the order that settles ties."""
        scores = zip(
            self.boxes, self.points[:, roll].tolist(), self.by_box[:, roll].tolist(), strict=True
        )
        moves: list[tuple[Move, float]] = [
            (_score_move(box.id), value) for box, points, value in scores if points != BARRED
        ]
        if rolls_left:
            values = self.by_keep(rolls_left).take(keeps_within(roll))
            moves += zip(_keep_moves(roll), values.tolist(), strict=True)
        return moves

    @cached_property
    def by_roll(self) -> Values:
        """Each roll's value in its best box."""
        best: Values = self.by_box.max(axis=0)
        return best

    def by_keep(self, rolls_left: int) -> Values:
        return keep_values(self.by_roll, rolls_left)

    def endings(self, keep: int, rolls_left: int) -> Values:
        """The chance that the turn ends on each roll, after this keep and then best play."""
        chances = throws().outcomes(keep)
        ended = np.zeros_like(chances)
        for left in range(rolls_left - 1, 0, -1):
            by_keep = self.by_keep(left)
            best = throws().best_keeps(by_keep)
            going_on = chances * (by_keep[best] > self.by_roll)
            ended += chances - going_on
            chances = going_on @ throws().outcomes(best)
        return ended + chances


_score_move = cache(Score)


@cache
def _keep_moves(roll: int) -> tuple[Keep, ...]:
    return tuple(Keep(KEEPS[keep]) for keep in keeps_within(roll))


def keep_values(by_roll: Values, rolls_left: int) -> Values:
    """Each keep's value under best play, given what it is worth to stop on each roll."""
    by_keep = throws().average(by_roll)
    for _ in range(rolls_left - 1):
        by_keep = throws().average(np.maximum(by_roll, throws().best(by_keep)))
    return by_keep


def turn_value(by_roll: Values) -> float:
    """A whole turn's value before its first roll, given what it is worth to stop on each roll."""
    return float(keep_values(by_roll, ROLLS_PER_TURN)[KEEP_NUMBERS[()]])
