"""Building the table of expected points, from full cards back to the empty one."""

from collections.abc import Callable

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import compile_for, inlined, kernel
from fivedice.solver.kernels.lanes import LANES, store
from fivedice.solver.kernels.layout import Layout, Workspace, layout_of, new_workspace
from fivedice.solver.kernels.passes import score_rolls, value_turn
from fivedice.solver.lattice import Links, Lists, lattice_of, pack
from fivedice.solver.payoffs import Integers, Payoffs, Table, payoffs_of
from fivedice.solver.states import layers, subtotals_at_stake
from fivedice.solver.table_file import Progress
from fivedice.solver.threads import core_count, thread_pool

# Small enough that no thread waits long for another at the end of a layer.
_ROWS_PER_CHUNK = 100


def compile_solver(rules: RuleSet) -> Callable[..., None]:
    """Compile ahead of time, so that `solve` can be timed by itself."""
    table, rows = np.zeros((0, 0), np.float32), np.zeros(0, np.int64)
    shared = (pack([]), payoffs_of(rules), layout_of(rules), lattice_of(rules.dice).links)
    return compile_for(_solve_rows, table, rows, *shared, new_workspace(rules))


def solve(rules: RuleSet, progress: Progress | None = None, threads: int | None = None) -> Table:
    """For each state, the points still to come under best play."""
    solve_rows, payoffs = compile_solver(rules), payoffs_of(rules)
    table = np.zeros(payoffs.table_shape, np.float32)
    table[:, -1] = payoffs.upper_bonus
    shared = (subtotals_at_stake(rules), payoffs, layout_of(rules), lattice_of(rules.dice).links)
    threads = threads or core_count()

    def solve_chunk(rows: Integers) -> None:
        solve_rows(table, rows, *shared, new_workspace(rules))

    with thread_pool(threads) as pool:
        for layer, done in layers(rules):
            chunks = max(threads, len(layer) // _ROWS_PER_CHUNK)
            list(pool.map(solve_chunk, np.array_split(layer, chunks)))
            if progress:
                progress(done)

    table.flags.writeable = False
    return table


@kernel
def _solve_rows(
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
    store(work.keeps, 0, value_turn(links, work))
    for lane in range(used):
        row, subtotal = work.rows[lane], work.subtotals[lane]
        table[row, subtotal] = work.keeps[0, lane]
        if subtotal == rules.upper_target:
            for column in range(subtotal):
                table[row, column] = work.keeps[0, lane] - np.float32(rules.upper_bonus)
