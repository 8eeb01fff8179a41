"""Building a table: from full cards back to the empty one, a layer of rows at a time."""

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import core_count, ready
from fivedice.solver.kernels.layout import layout_of, new_bench
from fivedice.solver.kernels.rows import solve_rows
from fivedice.solver.lattice import links, pack
from fivedice.solver.payoffs import Integers, Table, payoffs_of
from fivedice.solver.states import layers, subtotals_at_stake
from fivedice.solver.tables import Progress
from fivedice.solver.workers import workers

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
    shared = (subtotals_at_stake(rules), payoffs, layout_of(rules), links())
    threads = threads or core_count()

    def solve_share(share: Integers) -> None:
        solve_rows(table, share, *shared, new_bench(rules))

    # Numba's own parallel loops can abort the process when two threads use them.
    with workers(threads) as pool:
        for layer, done in layers(rules):
            shares = max(threads, len(layer) // _ROWS_PER_SHARE)
            list(pool.map(solve_share, np.array_split(layer, shares)))
            if progress:
                progress(done)

    table[:, -1] -= payoffs.upper_bonus
    table.flags.writeable = False
    return table
