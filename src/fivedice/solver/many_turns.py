"""One turn for many states at once, in NumPy alone. The states lie along the last axis.

A phone has no kernels, so it builds its tables with this.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules import RuleSet
from fivedice.rules.pad.dice import FACES
from fivedice.solver.lattice import Indices, lattice_of
from fivedice.solver.payoffs import BARRED, Integers, Table, closed_boxes, payoffs_of

Values = NDArray[np.float32]


class BoxValues(NamedTuple):
    """What filling one box is worth: by the number of its points, and for each face all alike."""

    box: int
    by_points: Values
    alike_points: Integers
    alike: Values


class ManyTurns:
    def __init__(self, rules: RuleSet) -> None:
        self.payoffs, self.lattice = payoffs_of(rules), lattice_of(rules.dice)
        self._paid = [np.array(box.values) for box in rules.boxes]
        # By box and points, their number among those that the box can hold.
        points = np.arange(self.payoffs.row_gains.shape[1])
        self.numbers = [np.searchsorted(paid, points) for paid in self._paid]
        self._of_roll = [each[self.payoffs.points[:, n]] for n, each in enumerate(self.numbers)]
        keeps, links = self.lattice.keeps, self.lattice.links
        sizes = [[*size] for _, size in groupby(range(len(keeps)), lambda n: len(keeps[n]))]
        self._adding = [
            (_span(size), links.one_more[size].T.astype(np.intp)) for size in sizes[:-1]
        ]
        self._removing: list[tuple[slice, Indices]] = []
        fewer, counts = links.one_fewer, np.diff(links.one_fewer.starts)
        for size in sizes:  # Within a size, the keeps with the most faces come last.
            for nth in range(counts[size].max()):
                some = [keep for keep in size if counts[keep] > nth]
                self._removing.append((_span(some), fewer.items[fewer.starts[some] + nth]))

    def boxes(self, table: Table, rows: Integers, subtotals: Integers) -> Iterator[BoxValues]:
        """Each box that is open in any of these states. Where it is not, it is worth -inf."""
        rules, faces = self.payoffs, np.arange(len(FACES))[:, None]
        is_joker, places = rows & rules.joker_bit > 0, np.arange(len(rows))
        cases = (
            4 * faces + 2 * (rules.face_bits[:, None] & ~rows > 0) + (rules.lower_boxes & ~rows > 0)
        )
        bonus = ((rows & rules.bonus_bit > 0) * rules.yahtzee_bonus).astype(np.float32)
        closed = closed_boxes(rules, rows)
        for box, paid in enumerate(self._paid):
            if (is_closed := closed >> box & 1 > 0).all():
                continue
            # Most boxes lead to the same state whatever they pay.
            leads_apart = (rules.upper_boxes | rules.yahtzee_bit) >> box & 1
            told_apart = (paid if leads_apart else paid[:1])[:, None]
            reached = np.minimum(
                subtotals + rules.subtotal_gains[box, told_apart], rules.upper_target
            )
            later = table.take((rows | rules.row_gains[box, told_apart]) * table.shape[1] + reached)
            later[:, is_closed] = -np.inf
            by_points = later + paid[:, None].astype(np.float32)
            usual = rules.points[: len(FACES), box, None]
            points = np.where(is_joker, rules.joker_points[:, box].take(cases), usual)
            alike = (
                by_points.take(self.numbers[box].take(points.clip(0)) * len(rows) + places) + bonus
            )
            alike[points == BARRED] = -np.inf
            yield BoxValues(box, by_points, points, alike)

    def keeps_and_rolls(self, boxes: list[BoxValues]) -> Values:
        """A line for each keep. Only those of whole rolls are filled in, with their best box."""
        values = np.empty((len(self.lattice.keeps), boxes[0].alike.shape[1]), np.float32)
        rolls = values[self.lattice.first_roll :]
        rolls.fill(-np.inf)
        for each in boxes:
            np.maximum(rolls, each.by_points.take(self._of_roll[each.box], axis=0), out=rolls)
        rolls[: len(FACES)] = np.max([each.alike for each in boxes], axis=0)
        return values

    def throw(self, values: Values) -> None:
        """Each smaller keep becomes the average of the rolls that it can lead to."""
        for keeps, by_face in reversed(self._adding):
            total = values.take(by_face[0], axis=0)
            for larger in by_face[1:]:
                total += values.take(larger, axis=0)
            np.multiply(total, np.float32(1 / len(FACES)), out=values[keeps])

    def choose(self, values: Values) -> None:
        """Each keep and roll becomes the best of itself and the keeps within it."""
        for keeps, smaller in self._removing:
            np.maximum(values[keeps], values.take(smaller, axis=0), out=values[keeps])

    def before_the_first_roll(self, values: Values) -> NDArray[np.floating[Any]]:
        links = self.lattice.links
        chances = (links.ways / np.float32(links.throws))[:, None]
        average: Values = (values[links.first_roll :] * chances).sum(axis=0)
        return average


def _span(numbers: list[int]) -> slice:
    return slice(numbers[0], numbers[-1] + 1)
