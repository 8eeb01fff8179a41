"""The kernel that works out the distribution of the points still to come, under best play.

A state's distribution is a mixture of its successors', each shifted by the points that lead there.
"""

from typing import NamedTuple

import numpy as np

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import inlined, kernel
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Layout, Workspace
from fivedice.solver.kernels.passes import value_keeps
from fivedice.solver.kernels.policy import best_box, best_keep, fill
from fivedice.solver.lattice import FIRST_ROLL, Links, Values
from fivedice.solver.payoffs import Integers, Payoffs, Table

# Smaller chances would go on to become denormal floats, which are slow.
_NEGLIGIBLE = np.float32(1e-20)


class Index(NamedTuple):
    """Where distributions lie in a flat array. A row has one for each slot, side by side."""

    starts: Integers  # By row.
    lengths: Integers  # By row.
    slots: Integers  # See `slots_of`.


class TurnChances(NamedTuple):
    """One thread's scratch arrays, for following the chances through a turn."""

    keeps: Values
    rolls: Values
    endings: Values


@inlined
def slice_of(index: Index, rules: Payoffs, row: int, subtotal: int) -> slice:
    length = index.lengths[row]
    start = index.starts[row] + length * index.slots[row & rules.upper_boxes, subtotal]
    return slice(start, start + length)


@kernel
def mix_states(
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
                keep = best_keep(links, work, lane, roll, rolls_left, np.float32(1))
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
