"""Building a table: from full cards back to the empty one, a layer of rows at a time."""

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import compile_for
from fivedice.solver.kernels.layout import layout_of, new_workspace
from fivedice.solver.kernels.rows import solve_rows
from fivedice.solver.lattice import links, pack
from fivedice.solver.payoffs import Integers, Table, payoffs_of
from fivedice.solver.states import layers, subtotals_at_stake
from fivedice.solver.tables import Progress
from fivedice.solver.threads import core_count, thread_pool

# Small enough that no thread waits long for another at the end of a layer.
_ROWS_PER_CHUNK = 100


def compile_solver(rules: RuleSet) -> None:
    """Compile ahead of time, so that `solve` can be timed by itself."""
    payoffs = payoffs_of(rules)
    table, rows = np.zeros((0, 0), np.float32), np.zeros(0, np.int64)
    compile_for(
        solve_rows, table, rows, pack([]), payoffs, layout_of(rules), links(), new_workspace(rules)
    )


def solve(rules: RuleSet, progress: Progress | None = None, threads: int | None = None) -> Table:
    """For each state, the points still to come under best play."""
    compile_solver(rules)
    payoffs = payoffs_of(rules)
    table = np.zeros(payoffs.table_shape, np.float32)
    table[:, -1] = payoffs.upper_bonus
    shared = (subtotals_at_stake(rules), payoffs, layout_of(rules), links())
    threads = threads or core_count()

    def solve_chunk(rows: Integers) -> None:
        solve_rows(table, rows, *shared, new_workspace(rules))

    with thread_pool(threads) as pool:
        for layer, done in layers(rules):
            chunks = max(threads, len(layer) // _ROWS_PER_CHUNK)
            list(pool.map(solve_chunk, np.array_split(layer, chunks)))
            if progress:
                progress(done)

    table[:, -1] -= payoffs.upper_bonus
    table.flags.writeable = False
    return table
