"""A turn of a bot that follows its habits."""

import numpy as np

from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver import habits
from fivedice.solver.habits import HabitTables
from fivedice.solver.kernels.compiling import inlined
from fivedice.solver.kernels.dice import throw
from fivedice.solver.kernels.policy import points_line
from fivedice.solver.lattice import Links
from fivedice.solver.payoffs import Payoffs

_keep = inlined(habits.habitual_keep)
_box = inlined(habits.habitual_box)


@inlined
def habitual_turn(
    key: np.uint64, first_throw: int, tables: HabitTables, rules: Payoffs, links: Links, row: int
) -> tuple[int, int, int]:
    """The box, its points, and the Yahtzee bonus."""
    keep = 0
    for number in range(ROLLS_PER_TURN):
        line, bonus = points_line(rules, row, throw(key, first_throw + number, links, keep))
        keep = _keep(tables, row, line, bonus, links.first_roll)
        if keep >= links.first_roll:
            break
    box = _box(tables, row, line)
    return box, rules.all_points[line, box], bonus
