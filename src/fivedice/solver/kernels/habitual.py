"""A turn of a bot that follows its habits."""

import numpy as np

from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver.habits import HabitTables
from fivedice.solver.kernels.compiling import inlined
from fivedice.solver.kernels.dice import throw
from fivedice.solver.kernels.policy import closed_boxes, points_line
from fivedice.solver.lattice import Links
from fivedice.solver.payoffs import Payoffs


@inlined
def habitual_turn(
    key: np.uint64, first_throw: int, tables: HabitTables, rules: Payoffs, links: Links, row: int
) -> tuple[int, int, int]:
    """The box, its points, and the Yahtzee bonus."""
    keep, closed = 0, closed_boxes(rules, row)
    for number in range(ROLLS_PER_TURN):
        line, bonus = points_line(rules, row, throw(key, first_throw + number, links, keep))
        keep = _keep(tables, closed, line, bonus, links.first_roll)
        if keep >= links.first_roll:
            break
    box = _box(tables, closed, line)
    return box, rules.all_points[line, box], bonus


@inlined
def _keep(tables: HabitTables, closed: int, line: int, bonus: int, first_roll: int) -> int:
    """A keep of all the dice is to stand, as anyone does on a Yahtzee bonus."""
    if bonus:
        return first_roll
    at = 0
    while not tables.wanted[line, at] & ~closed:
        at += 1
    return int(tables.keeps[line, at])


@inlined
def _box(tables: HabitTables, closed: int, line: int) -> int:
    at = 0
    while closed >> tables.boxes[line, at] & 1:
        at += 1
    return int(tables.boxes[line, at])
