"""What best play for the average does with a roll, for the state in one lane."""

import numpy as np

from fivedice.solver import payoffs
from fivedice.solver.kernels.compiling import inlined
from fivedice.solver.kernels.layout import Workspace
from fivedice.solver.kernels.passes import NEVER, joker_case
from fivedice.solver.lattice import Links
from fivedice.solver.payoffs import BARRED, Payoffs, Table

fill = inlined(payoffs.fill)
closed_boxes = inlined(payoffs.closed_boxes)


@inlined
def best_keep(links: Links, work: Workspace, lane: int, roll: int, rolls_left: int) -> int:
    """Gives the roll itself if it is best to stop."""
    keep = links.first_roll + roll
    values = work.keeps if rolls_left == 1 else work.earlier_keeps
    best = work.keeps[keep, lane]
    for at in range(links.within.starts[roll], links.within.starts[roll + 1]):
        other = links.within.items[at]
        if values[other, lane] > best:
            best, keep = values[other, lane], other
    return keep


@inlined
def points_line(rules: Payoffs, row: int, roll: int) -> tuple[int, int]:
    """The line of `rules.all_points` that scores a roll, and the Yahtzee bonus that it earns."""
    if roll < len(rules.face_bits) and row & rules.joker_bit:
        bonus = rules.yahtzee_bonus if row & rules.bonus_bit else 0
        return len(rules.points) + joker_case(rules, row, roll), bonus
    return roll, 0


@inlined
def best_box(
    table: Table, rules: Payoffs, row: int, subtotal: int, roll: int
) -> tuple[int, int, int]:
    """The box, its points, and the Yahtzee bonus."""
    line, bonus = points_line(rules, row, roll)
    paid = rules.all_points[line]
    best, chosen, closed = NEVER, 0, closed_boxes(rules, row)
    for box, points in enumerate(paid):
        if not closed >> box & 1 and points != BARRED:
            new_row, new_subtotal, _ = fill(rules, row, subtotal, box, points)
            value = np.float32(points) + table[np.uint64(new_row), np.uint64(new_subtotal)]
            if value > best:
                best, chosen = value, box
    return chosen, paid[chosen], bonus
