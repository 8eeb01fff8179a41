"""Building the table of distributions, a layer at a time. Only two layers are ever held in full.

A state's distribution is a mixture of its successors', each shifted by the points that lead there.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from fivedice.rules import RuleSet
from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import compile_for, inlined, kernel
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import (
    Index,
    Layout,
    Workspace,
    layout_of,
    new_workspace,
    slice_of,
)
from fivedice.solver.kernels.passes import value_keeps
from fivedice.solver.kernels.policy import best_box, best_keep, fill
from fivedice.solver.lattice import FIRST_ROLL, KEEPS, ROLLS, Links, Values, keep_links
from fivedice.solver.payoffs import Integers, Payoffs, Table, payoffs_of
from fivedice.solver.states import layers, slots_of
from fivedice.solver.tables import Progress, for_kernels
from fivedice.solver.threads import core_count, thread_pool

# Smaller chances would go on to become denormal floats, which are slow.
_NEGLIGIBLE = np.float32(1e-20)
# Room for this many more Yahtzee bonuses. The few games with more count as the highest score.
_MOST_BONUSES = 5
_ROWS_PER_CHUNK = 32


class TurnChances(NamedTuple):
    """One thread's scratch arrays, for following the chances through a turn."""

    keeps: Values
    rolls: Values
    endings: Values


def build_distributions(
    rules: RuleSet, table: Table, pack_row: Callable[[Table], bytes], progress: Progress | None
) -> list[bytes]:
    """Every row of the table, as `pack_row` packs its chances by slot and points."""
    payoffs, lengths, slots = payoffs_of(rules), _lengths(rules), slots_of(rules)
    index = Index(np.zeros_like(lengths), lengths, slots)
    sizes = lengths * (slots.max(axis=1) + 1)[np.arange(len(lengths)) & payoffs.upper_boxes]
    shared = (for_kernels(table, rules), payoffs, layout_of(rules), keep_links())
    subtotals = [[rules.upper_target, *np.flatnonzero(row).tolist()] for row in slots]
    packed = [b""] * len(lengths)

    def build_chunk(chances: Table, later: Table, rows: Integers) -> None:
        states = [(row, s) for row in rows.tolist() for s in subtotals[row & payoffs.upper_boxes]]
        endings = np.zeros(payoffs.endings_shape)
        turn = TurnChances(np.zeros(len(KEEPS)), np.zeros(len(ROLLS)), endings)
        arguments = (chances, later, index, np.array(states), *shared, new_workspace(rules), turn)
        compile_for(_mix_states, *arguments)
        _mix_states(*arguments)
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


@kernel
def _mix_states(
    layer: Table,
    next_layer: Table,
    index: Index,
    states: Integers,
    table: Table,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: Workspace,
    chances: TurnChances,
) -> None:
    """Fill in `layer` for these pairs of row and subtotal, from their successors' layer."""
    for start in range(0, len(states), LANES):
        lanes = min(LANES, len(states) - start)
        for lane in range(lanes):
            work.rows[lane] = states[start + lane, 0]
            work.subtotals[lane] = states[start + lane, 1]
        value_keeps(table, rules, layout, links, work)
        for lane in range(lanes):
            row, subtotal = work.rows[lane], work.subtotals[lane]
            _follow_rolls(links, work, lane, chances)
            for roll, chance in enumerate(chances.rolls):
                if chance:
                    box, points, bonus = best_box(table, rules, row, subtotal, roll)
                    chances.endings[int(bonus > 0), box, points] += chance
                    chances.rolls[roll] = 0
            own = layer[slice_of(index, rules, row, subtotal)]
            _mix(own, next_layer, index, rules, layout, row, subtotal, chances.endings)


@inlined
def _follow_rolls(links: Links, work: Workspace, lane: int, chances: TurnChances) -> None:
    """Add to `chances.rolls` the chance that the turn ends on each roll."""
    keeps = chances.keeps
    keeps[0] = 1
    for rolls_left in range(ROLLS_PER_TURN - 1, -1, -1):
        for keep in range(FIRST_ROLL):
            share = keeps[keep] / 6
            if share:
                keeps[keep] = 0
                for more in links.one_more[keep]:
                    keeps[more] += share
        for roll in range(len(chances.rolls)):
            keep = FIRST_ROLL + roll
            chance, keeps[keep] = keeps[keep], 0
            if chance and rolls_left:
                keep = best_keep(links, work, lane, roll, rolls_left)
            if keep < FIRST_ROLL:
                keeps[keep] += chance
            else:
                chances.rolls[roll] += chance


@inlined
def _mix(
    own: Table,
    next_layer: Table,
    index: Index,
    rules: Payoffs,
    layout: Layout,
    row: int,
    subtotal: int,
    endings: Values,
) -> None:
    for bonuses in range(2):
        for outcome, box in enumerate(layout.outcome_boxes):
            points = int(layout.outcome_points[outcome])
            chance = np.float32(endings[bonuses, box, points])
            if chance:
                endings[bonuses, box, points] = 0
                new_row, new_subtotal, gain = fill(rules, row, subtotal, box, points)
                source = next_layer[slice_of(index, rules, new_row, new_subtotal)]
                target = own[gain + bonuses * rules.yahtzee_bonus :]
                fits = min(len(source), len(target))
                for at in range(fits):
                    target[at] += chance * source[at]
                for at in range(fits, len(source)):
                    target[fits - 1] += chance * source[at]
    for at in range(len(own)):
        own[at] = own[at] if own[at] > _NEGLIGIBLE else np.float32(0)
