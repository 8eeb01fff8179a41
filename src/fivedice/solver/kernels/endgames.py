"""The kernel that plays the last few turns exactly, for a prize that depends on the final total.

A node is a row, an upper subtotal, and the points gained since the start. One sweep marks the nodes
that can be reached, and a second values them from the end back, a lane for each.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.solver.kernels.compiling import inlined, kernel
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Layout, Workspace
from fivedice.solver.kernels.passes import NEVER, choose_boxes, value_turn
from fivedice.solver.kernels.policy import fill, points_line
from fivedice.solver.lattice import FIRST_ROLL, Links, Values
from fivedice.solver.payoffs import BARRED, Integers, Payoffs, Table


class Tree(NamedTuple):
    """Nodes are numbered by row, subtotal and gain."""

    rows: Integers  # The starting row and all that can follow it, emptiest first.
    row_numbers: Integers  # Where each row comes in `rows`.
    upper_to_come: Integers  # For each of `rows`, the most that its upper boxes can add.
    prizes: Table  # By gain, and at least two. Any greater gain counts as the last.
    reached: NDArray[np.bool_]
    chances: Table
    lane_nodes: Integers


@inlined
def _after(
    tree: Tree, rules: Payoffs, row: int, subtotal: int, gained: int, box: int, points: int
) -> int:
    """The node that follows from writing these points."""
    new_row, new_subtotal, gain = fill(rules, row, subtotal, box, points)
    number = tree.row_numbers[new_row]
    if new_subtotal + tree.upper_to_come[number] < rules.upper_target:
        new_subtotal = rules.upper_target  # Either way, no bonus is still to come.
    gains = len(tree.prizes)
    state = number * (rules.upper_target + 1) + new_subtotal
    return int(state * gains + min(gained + gain, gains - 1))


@kernel
def solve_endgame(
    endings: Values,
    subtotal: int,
    tree: Tree,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: Workspace,
) -> None:
    gains = len(tree.prizes)
    per_row = (rules.upper_target + 1) * gains
    tree.reached[subtotal * gains] = True
    for number, row in enumerate(tree.rows):
        for at in range(per_row):
            if tree.reached[number * per_row + at] and at % gains < gains - 1:
                _mark(tree, rules, layout, row, at // gains, at % gains)

    for number in range(len(tree.rows) - 1, 0, -1):
        row, used = tree.rows[number], 0
        full = not ~row & (rules.upper_boxes | rules.lower_boxes)
        for node in range(number * per_row, (number + 1) * per_row):
            if not tree.reached[node]:
                continue
            if full or node % gains == gains - 1:
                tree.chances[node] = tree.prizes[node % gains]
                continue
            tree.lane_nodes[used] = node
            used += 1
            if used == LANES:
                _value_lanes(tree, rules, layout, links, work, row, used)
                used = 0
        if used:
            _value_lanes(tree, rules, layout, links, work, row, used)

    row = tree.rows[0]
    for bonuses in range(2):
        for outcome, box in enumerate(layout.outcome_boxes):
            if not row >> box & 1:
                points, bonus = int(layout.outcome_points[outcome]), bonuses * rules.yahtzee_bonus
                node = _after(tree, rules, row, subtotal, bonus, box, points)
                endings[bonuses, box, points] = tree.chances[node]


@inlined
def _mark(tree: Tree, rules: Payoffs, layout: Layout, row: int, subtotal: int, gained: int) -> None:
    """Mark the nodes that follow this one as reached."""
    for outcome, box in enumerate(layout.outcome_boxes):
        if not row >> box & 1:
            points = int(layout.outcome_points[outcome])
            tree.reached[_after(tree, rules, row, subtotal, gained, box, points)] = True
    for roll in range(len(rules.face_bits) if row & rules.bonus_bit else 0):
        line, bonus = points_line(rules, row, roll)
        paid = rules.all_points[line]
        for box, points in enumerate(paid):
            if not row >> box & 1 and points != BARRED:
                tree.reached[_after(tree, rules, row, subtotal, gained + bonus, box, points)] = True


@inlined
def _value_lanes(
    tree: Tree, rules: Payoffs, layout: Layout, links: Links, work: Workspace, row: int, used: int
) -> None:
    gains, columns = len(tree.prizes), rules.upper_target + 1
    for lane in range(used):
        state, work.rows[lane] = divmod(tree.lane_nodes[lane], gains)
        work.subtotals[lane] = state % columns
    gained, subtotals = work.rows, work.subtotals  # With one row for all, `rows` holds gains.
    for outcome, box in enumerate(layout.outcome_boxes):
        points = int(layout.outcome_points[outcome])
        for lane in range(used):
            if row >> box & 1:
                work.outcomes[outcome, lane] = NEVER
            else:
                node = _after(tree, rules, row, subtotals[lane], gained[lane], box, points)
                work.outcomes[outcome, lane] = tree.chances[node]
    choose_boxes(rules, layout, work)
    for roll in range(len(rules.face_bits) if row & rules.yahtzee_bit else 0):
        line, bonus = points_line(rules, row, roll)
        paid = rules.all_points[line]
        for lane in range(used):
            best, with_bonus = NEVER, gained[lane] + bonus
            for box, points in enumerate(paid):
                if not row >> box & 1 and points != BARRED:
                    node = _after(tree, rules, row, subtotals[lane], with_bonus, box, points)
                    best = max(best, tree.chances[node])
            work.keeps[FIRST_ROLL + roll, lane] = best
    value_turn(links, work)
    for lane in range(used):
        tree.chances[tree.lane_nodes[lane]] = work.keeps[0, lane]
