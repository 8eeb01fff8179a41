"""The kernel that works out the distribution of the points still to come, under best play.

A place's distribution is a mixture of its successors', each shifted by the points that lead there.
"""

from typing import NamedTuple

import numpy as np

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import kernel, step
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Bench, Layout
from fivedice.solver.kernels.policy import best_box, best_keep, fill, value_keeps
from fivedice.solver.lattice import FIRST_ROLL, Links, Values
from fivedice.solver.payoffs import Integers, Payoffs, Table

# Smaller chances would go on to become denormal floats, which are slow.
_NEGLIGIBLE = np.float32(1e-20)


class Shelf(NamedTuple):
    """Where distributions lie in a flat array: a row's are side by side, one for each slot."""

    starts: Integers
    lengths: Integers
    slots: Integers


class Flow(NamedTuple):
    """One thread's work space."""

    keeps: Values
    rolls: Values
    endings: Values  # By Yahtzee bonus or none, box and points.


@step
def span_of(shelf: Shelf, rules: Payoffs, row: int, subtotal: int) -> slice:
    length = shelf.lengths[row]
    start = shelf.starts[row] + length * shelf.slots[row & rules.upper_boxes, subtotal]
    return slice(start, start + length)


@kernel
def spread_places(
    spreads: Table,
    later: Table,
    shelf: Shelf,
    places: Integers,
    table: Table,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    bench: Bench,
    flow: Flow,
) -> None:
    """`places` are pairs of row and subtotal, and `later` has their successors' distributions."""
    for start in range(0, len(places), LANES):
        lanes = min(LANES, len(places) - start)
        for lane in range(lanes):
            bench.rows[lane], bench.subtotals[lane] = (
                places[start + lane, 0],
                places[start + lane, 1],
            )
        value_keeps(table, rules, layout, links, bench)
        for lane in range(lanes):
            row, subtotal = bench.rows[lane], bench.subtotals[lane]
            _follow_rolls(links, bench, lane, flow)
            for roll, chance in enumerate(flow.rolls):
                if chance:
                    box, points, bonus = best_box(table, rules, row, subtotal, roll)
                    flow.endings[int(bonus > 0), box, points] += chance
                    flow.rolls[roll] = 0
            own = spreads[span_of(shelf, rules, row, subtotal)]
            _mix(own, later, shelf, rules, layout, row, subtotal, flow.endings)


@step
def _follow_rolls(links: Links, bench: Bench, lane: int, flow: Flow) -> None:
    """The chance that the turn ends on each roll."""
    keeps = flow.keeps
    keeps[0] = 1
    for rolls_left in range(ROLLS_PER_TURN - 1, -1, -1):
        for keep in range(FIRST_ROLL):
            share = keeps[keep] / 6
            if share:
                keeps[keep] = 0
                for more in links.one_more[keep]:
                    keeps[more] += share
        for roll in range(len(flow.rolls)):
            keep = FIRST_ROLL + roll
            chance, keeps[keep] = keeps[keep], 0
            if chance and rolls_left:
                keep = best_keep(links, bench, lane, roll, rolls_left, np.float32(1))
            if keep < FIRST_ROLL:
                keeps[keep] += chance
            else:
                flow.rolls[roll] += chance


@step
def _mix(
    own: Table,
    later: Table,
    shelf: Shelf,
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
                next_row, raised, gain = fill(rules, row, subtotal, box, points)
                source = later[span_of(shelf, rules, next_row, raised)]
                target = own[gain + bonuses * rules.yahtzee_bonus :]
                fits = min(len(source), len(target))
                for at in range(fits):
                    target[at] += chance * source[at]
                for at in range(fits, len(source)):
                    target[fits - 1] += chance * source[at]
    for at in range(len(own)):
        own[at] = own[at] if own[at] > _NEGLIGIBLE else np.float32(0)
