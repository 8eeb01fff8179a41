"""Building the table of distributions, a layer at a time. Only two layers are ever held in full."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import compile_for
from fivedice.solver.kernels.distributions import Index, TurnChances, mix_states
from fivedice.solver.kernels.layout import layout_of, new_workspace
from fivedice.solver.lattice import KEEPS, ROLLS, links
from fivedice.solver.payoffs import Integers, Table, payoffs_of
from fivedice.solver.states import layers, slots_of
from fivedice.solver.tables import Progress, for_kernels
from fivedice.solver.threads import core_count, thread_pool

# Room for this many more Yahtzee bonuses. The few games with more count as the highest score.
_MOST_BONUSES = 5
_ROWS_PER_CHUNK = 32


def build_distributions(
    rules: RuleSet, table: Table, pack_row: Callable[[Table], bytes], progress: Progress | None
) -> list[bytes]:
    """Every row of the table, as `pack_row` packs its chances by slot and points."""
    payoffs, lengths, slots = payoffs_of(rules), _lengths(rules), slots_of(rules)
    index = Index(np.zeros_like(lengths), lengths, slots)
    sizes = lengths * (slots.max(axis=1) + 1)[np.arange(len(lengths)) & payoffs.upper_boxes]
    shared = (for_kernels(table, rules), payoffs, layout_of(rules), links())
    subtotals = [[rules.upper_target, *np.flatnonzero(row).tolist()] for row in slots]
    packed = [b""] * len(lengths)

    def build_chunk(chances: Table, later: Table, rows: Integers) -> None:
        states = [(row, s) for row in rows.tolist() for s in subtotals[row & payoffs.upper_boxes]]
        endings = np.zeros(payoffs.endings_shape)
        turn = TurnChances(np.zeros(len(KEEPS)), np.zeros(len(ROLLS)), endings)
        arguments = (chances, later, index, np.array(states), *shared, new_workspace(rules), turn)
        compile_for(mix_states, *arguments)
        mix_states(*arguments)
        for row in rows:
            start = index.starts[row]
            packed[row] = pack_row(chances[start : start + sizes[row]].reshape(-1, lengths[row]))

    later = np.ones(1, np.float32)  # A full card has nothing to come.
    with thread_pool(core_count()) as pool:
        for layer, done in layers(rules):
            index.starts[layer] = sizes[layer].cumsum() - sizes[layer]
            chances = np.zeros(sizes[layer].sum(), np.float32)
            chunks = np.array_split(layer, -(-len(layer) // _ROWS_PER_CHUNK))
            list(pool.map(partial(build_chunk, chances, later), chunks))
            later = chances
            if progress:
                progress(done)
    return packed


def _lengths(rules: RuleSet) -> Integers:
    """For each row, one more than the most points that are counted as still to come."""
    payoffs = payoffs_of(rules)
    rows = np.arange(payoffs.table_shape[0], dtype=np.int64)
    is_open = (rows[:, None] >> np.arange(len(rules.boxes)) & 1) == 0
    most = is_open @ [box.values[-1] for box in rules.boxes]
    most += rules.upper_bonus * (~rows & payoffs.upper_boxes > 0)
    may_earn = (rows & payoffs.bonus_bit > 0) | (rows & payoffs.yahtzee_bit == 0)
    most += rules.yahtzee_bonus * may_earn * np.minimum(is_open.sum(axis=1), _MOST_BONUSES)
    return np.asarray(most + 1, np.int64)


if __name__ == "__main__":  # A server builds the table in a process of its own.
    from fivedice.solver.advice import Solver
    from fivedice.solver.distributions import Distributions

    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(KeyboardInterrupt):
        Distributions.load(Solver.load(sys.argv[1]))
