"""Which states in the table can occur, and the order in which they are solved."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.lattice import Lists, pack
from fivedice.solver.payoffs import Integers, payoffs_of


def layers(rules: RuleSet) -> Iterator[tuple[Integers, float]]:
    """The rows with one open box, then two, and so on, each with the progress once it is solved."""
    payoffs = payoffs_of(rules)
    rows = np.arange(payoffs.table_shape[0], dtype=np.int64)
    rows = rows[(rows & payoffs.bonus_bit == 0) | (rows & payoffs.yahtzee_bit > 0)]
    filled = np.bitwise_count(rows & ~payoffs.bonus_bit)
    for count in reversed(range(len(rules.boxes))):
        yield rows[filled == count], float(np.mean(filled >= count))


@lru_cache(maxsize=16)
def subtotals_at_stake(rules: RuleSet) -> Lists:
    """For each set of filled upper boxes, the subtotals it can make that leave the bonus open."""
    payoffs = payoffs_of(rules)
    boxes = [n for n in range(payoffs.points.shape[1]) if payoffs.upper_boxes >> n & 1]
    values = {box: set(payoffs.points[:, box].tolist()) | {0} for box in boxes}
    lists = []
    for filled in range(payoffs.upper_boxes + 1):
        made, most_to_come = {0}, 0
        for box in boxes:
            if filled >> box & 1:
                made = {subtotal + points for subtotal in made for points in values[box]}
            else:
                most_to_come += max(values[box])
        lists.append(sorted(s for s in made if s < payoffs.upper_target <= s + most_to_come))
    return pack(lists)


@lru_cache(maxsize=16)
def slots_of(rules: RuleSet) -> Integers:
    """By filled upper boxes and subtotal: its number from 1 among those at stake, or else 0."""
    items, starts = subtotals_at_stake(rules)
    slots = np.zeros((len(starts) - 1, rules.upper_target + 1), np.int64)
    for filled, row in enumerate(slots):
        at_stake = items[starts[filled] : starts[filled + 1]]
        row[at_stake] = np.arange(1, len(at_stake) + 1)
    return slots
