"""The kernel that plays the last few turns exactly, for a prize that depends on the final total.

A node is a row, an upper subtotal, and the points gained since the start. One sweep marks the nodes
that can be reached, and a second values them from the end back, a lane for each.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.solver.kernels.compiling import kernel, step
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Bench, Layout
from fivedice.solver.kernels.passes import NEVER, choose_boxes, value_turn
from fivedice.solver.kernels.policy import fill, pay_for
from fivedice.solver.lattice import FIRST_ROLL, Links, Values
from fivedice.solver.payoffs import BARRED, Integers, Payoffs, Table


class Tree(NamedTuple):
    """Nodes are numbered by level, subtotal and gain. A level is a place in `rows`."""

    rows: Integers  # Those that can follow, the start first, and fuller ones later.
    levels: Integers  # By row.
    upper_to_come: Integers  # By level.
    prizes: Table  # By gain. Greater gains win the last, which is not the first.
    reached: NDArray[np.bool_]
    chances: Table
    waiting: Integers  # The node in each lane.


@step
def _after(
    tree: Tree, rules: Payoffs, row: int, subtotal: int, gained: int, box: int, points: int
) -> int:
    next_row, raised, gain = fill(rules, row, subtotal, box, points)
    level = tree.levels[next_row]
    if raised + tree.upper_to_come[level] < rules.upper_target:
        raised = rules.upper_target  # Either way, no bonus is still to come.
    gains = len(tree.prizes)
    return int((level * (rules.upper_target + 1) + raised) * gains + min(gained + gain, gains - 1))


@kernel
def chase(
    endings: Values,
    subtotal: int,
    tree: Tree,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    bench: Bench,
) -> None:
    """Fill `endings`, by Yahtzee bonus or none, box and points, with the prize to expect."""
    gains = len(tree.prizes)
    per_level = (rules.upper_target + 1) * gains
    tree.reached[subtotal * gains] = True
    for level, row in enumerate(tree.rows):
        for at in range(per_level):
            if tree.reached[level * per_level + at] and at % gains < gains - 1:
                _mark(tree, rules, layout, row, at // gains, at % gains)

    for level in range(len(tree.rows) - 1, 0, -1):
        row, used = tree.rows[level], 0
        full = not ~row & (rules.upper_boxes | rules.lower_boxes)
        for node in range(level * per_level, (level + 1) * per_level):
            if not tree.reached[node]:
                continue
            if full or node % gains == gains - 1:
                tree.chances[node] = tree.prizes[node % gains]
                continue
            tree.waiting[used] = node
            used += 1
            if used == LANES:
                _value(tree, rules, layout, links, bench, row, used)
                used = 0
        if used:
            _value(tree, rules, layout, links, bench, row, used)

    row = tree.rows[0]
    for bonuses in range(2):
        for outcome, box in enumerate(layout.outcome_boxes):
            if not row >> box & 1:
                points = int(layout.outcome_points[outcome])
                node = _after(
                    tree, rules, row, subtotal, bonuses * rules.yahtzee_bonus, box, points
                )
                endings[bonuses, box, points] = tree.chances[node]


@step
def _mark(tree: Tree, rules: Payoffs, layout: Layout, row: int, subtotal: int, gained: int) -> None:
    for outcome, box in enumerate(layout.outcome_boxes):
        if not row >> box & 1:
            points = int(layout.outcome_points[outcome])
            tree.reached[_after(tree, rules, row, subtotal, gained, box, points)] = True
    for roll in range(len(rules.own_box) if row & rules.bonus_row else 0):
        line, bonus = pay_for(rules, row, roll)
        paid = rules.pay[line]
        for box, points in enumerate(paid):
            if not row >> box & 1 and points != BARRED:
                tree.reached[_after(tree, rules, row, subtotal, gained + bonus, box, points)] = True


@step
def _value(
    tree: Tree, rules: Payoffs, layout: Layout, links: Links, bench: Bench, row: int, used: int
) -> None:
    gains, columns = len(tree.prizes), rules.upper_target + 1
    for lane in range(used):
        place, bench.rows[lane] = divmod(tree.waiting[lane], gains)
        bench.subtotals[lane] = place % columns
    gained, subtotals = bench.rows, bench.subtotals  # All lanes share one row.
    for outcome, box in enumerate(layout.outcome_boxes):
        points = int(layout.outcome_points[outcome])
        for lane in range(used):
            bench.outcomes[outcome, lane] = (
                NEVER
                if row >> box & 1
                else tree.chances[
                    _after(tree, rules, row, subtotals[lane], gained[lane], box, points)
                ]
            )
    choose_boxes(rules, layout, bench)
    for roll in range(len(rules.own_box) if row & rules.yahtzee_box else 0):
        line, bonus = pay_for(rules, row, roll)
        paid = rules.pay[line]
        for lane in range(used):
            best = NEVER
            for box, points in enumerate(paid):
                if not row >> box & 1 and points != BARRED:
                    node = _after(
                        tree, rules, row, subtotals[lane], gained[lane] + bonus, box, points
                    )
                    best = max(best, tree.chances[node])
            bench.keeps[FIRST_ROLL + roll, lane] = best
    value_turn(links, bench)
    for lane in range(used):
        tree.chances[tree.waiting[lane]] = bench.keeps[0, lane]
