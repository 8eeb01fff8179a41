"""Building a table: from full cards back to the empty one, a layer of rows at a time."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import core_count, ready
from fivedice.solver.kernels.layout import layout_of, new_bench
from fivedice.solver.kernels.rows import solve_rows
from fivedice.solver.lattice import Lists, links, pack
from fivedice.solver.payoffs import Integers, Payoffs, Table, payoffs_of
from fivedice.solver.tables import Progress

# Small enough that no thread waits long for another at the end of a layer.
_ROWS_PER_SHARE = 100


def compile_solver(rules: RuleSet) -> None:
    """Do now what the first `solve` would have to, so that it can be timed without."""
    payoffs = payoffs_of(rules)
    table, rows = np.zeros((0, 0), np.float32), np.zeros(0, np.int64)
    ready(solve_rows, table, rows, pack([]), payoffs, layout_of(rules), links(), new_bench(rules))


def solve(rules: RuleSet, progress: Progress | None = None, threads: int | None = None) -> Table:
    """For each place, the points still to come under best play."""
    compile_solver(rules)
    payoffs = payoffs_of(rules)
    table = np.zeros(payoffs.table_shape, np.float32)
    table[:, -1] = payoffs.upper_bonus
    rows = np.arange(len(table), dtype=np.int64)
    rows = rows[(rows & payoffs.bonus_row == 0) | (rows & payoffs.yahtzee_box > 0)]
    filled = np.bitwise_count(rows & ~payoffs.bonus_row)
    shared = (_subtotals_at_stake(payoffs), payoffs, layout_of(rules), links())
    threads = threads or core_count()

    def solve_share(share: Integers) -> None:
        solve_rows(table, share, *shared, new_bench(rules))

    # Numba's own parallel loops can abort the process when two threads use them.
    with ThreadPoolExecutor(threads) as pool:
        for count in reversed(range(len(rules.boxes))):
            layer = rows[filled == count]
            shares = max(threads, len(layer) // _ROWS_PER_SHARE)
            list(pool.map(solve_share, np.array_split(layer, shares)))
            if progress:
                progress(float(np.mean(filled >= count)))
    table[:, -1] -= payoffs.upper_bonus
    table.flags.writeable = False
    return table


def _subtotals_at_stake(payoffs: Payoffs) -> Lists:
    """For each set of filled upper boxes, the subtotals it can make that leave the bonus open."""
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
