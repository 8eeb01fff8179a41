"""The kernel that fills in rows of the table."""

import numpy as np

from fivedice.solver.kernels.compiling import inlined, kernel
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Layout, Workspace
from fivedice.solver.kernels.passes import score_rolls, value_turn
from fivedice.solver.lattice import Links, Lists
from fivedice.solver.payoffs import Integers, Payoffs, Table


@kernel
def solve_rows(
    table: Table,
    rows: Integers,
    at_stake: Lists,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: Workspace,
) -> None:
    """Solve rows whose successors are solved, for the subtotals at which the bonus is at stake.

    Play is the same with the bonus won as with it out of reach. That case is solved once, first,
    and fills the row.
    """
    used = 0
    for number, row in enumerate(rows):
        upper = row & rules.upper_boxes
        first, end = np.int64(at_stake.starts[upper]), np.int64(at_stake.starts[upper + 1])
        for at in range(first - 1, end):
            work.rows[used] = row
            work.subtotals[used] = rules.upper_target if at < first else at_stake.items[at]
            used += 1
            if used == LANES or (number == len(rows) - 1 and at == end - 1):
                _solve_lanes(table, used, rules, layout, links, work)
                used = 0


@inlined
def _solve_lanes(
    table: Table, used: int, rules: Payoffs, layout: Layout, links: Links, work: Workspace
) -> None:
    score_rolls(table, rules, layout, work)
    value_turn(links, work)
    for lane in range(used):
        row, subtotal = work.rows[lane], work.subtotals[lane]
        table[row, subtotal] = work.keeps[0, lane]
        if subtotal == rules.upper_target:
            for column in range(subtotal):
                table[row, column] = work.keeps[0, lane] - np.float32(rules.upper_bonus)
