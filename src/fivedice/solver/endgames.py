"""Exact play for a target or a win, with a few boxes left.

A node is a row, an upper subtotal, and the points gained since the start. One sweep marks the nodes
that can be reached, and a second values them from the end back, a lane for each.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules import Card, RuleSet
from fivedice.solver.kernels.compiling import compile_for, inlined, kernel
from fivedice.solver.kernels.lanes import LANES, store
from fivedice.solver.kernels.layout import Layout, Workspace, layout_of, new_workspace
from fivedice.solver.kernels.passes import NEVER, choose_boxes, value_turn
from fivedice.solver.kernels.policy import closed_boxes, fill, points_line
from fivedice.solver.lattice import Links, Values, lattice_of
from fivedice.solver.payoffs import BARRED, Integers, Payoffs, Table, box_bits, payoffs_of, state_of


class Tree(NamedTuple):
    """Nodes are numbered by row, subtotal and gain."""

    rows: Integers  # The starting row and all that can follow it, emptiest first.
    row_numbers: Integers  # Where each row comes in `rows`.
    upper_to_come: Integers  # For each of `rows`, the most that its upper boxes can add.
    prizes: Table  # By gain, and at least two. Any greater gain counts as the last.
    reached: NDArray[np.bool_]
    chances: Table
    lane_nodes: Integers


def compile_endgames(rules: RuleSet) -> None:
    """Compile ahead of time, so that the first question need not wait."""
    all_but_one = tuple((box.id, 0) for box in rules.boxes[1:])
    exact_endings(Card(rules, all_but_one), np.ones(rules.highest_total + 2))


def exact_endings(card: Card, prizes: Values) -> Values:
    """The prize to expect after each ending of this turn, playing for nothing else.

    `prizes` says what each final total is worth. A higher total is never worth less.
    """
    rules, payoffs = card.rules, payoffs_of(card.rules)
    start, subtotal = state_of(card)
    bits = [box_bits(rules)[box.id] for box in card.open_boxes]
    rows = [start | sum(some) for n in range(len(bits) + 1) for some in combinations(bits, n)]
    if payoffs.yahtzee_bit in bits and payoffs.bonus_bit:
        rows += [row | payoffs.bonus_bit for row in rows if row & payoffs.yahtzee_bit]
        rows.sort(key=lambda row: (row & ~payoffs.bonus_bit).bit_count())
    row_numbers = np.zeros(payoffs.table_shape[0], np.int64)
    row_numbers[rows] = range(len(rows))
    most = [(box_bits(rules)[box.id], box.values[-1]) for box in card.open_boxes if box.upper]
    to_come = [sum(points for bit, points in most if not row & bit) for row in rows]

    within_reach = prizes[card.total : card.most_possible + 2]
    within_reach = within_reach[: max(int(within_reach.argmax()), 1) + 1]
    nodes = len(rows) * (rules.upper_target + 1) * len(within_reach)
    tree = Tree(
        np.array(rows),
        row_numbers,
        np.array(to_come),
        within_reach.astype(np.float32),
        np.zeros(nodes, np.bool_),
        np.zeros(nodes, np.float32),
        np.zeros(LANES, np.int64),
    )
    endings = np.zeros(payoffs.endings_shape)
    arguments = (
        endings,
        subtotal,
        tree,
        payoffs,
        layout_of(rules),
        lattice_of(rules.dice).links,
        new_workspace(rules),
    )
    compile_for(_solve_endgame, *arguments)
    _solve_endgame(*arguments)
    return endings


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
def _solve_endgame(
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
            if not closed_boxes(rules, row) >> box & 1:
                points, bonus = int(layout.outcome_points[outcome]), bonuses * rules.yahtzee_bonus
                node = _after(tree, rules, row, subtotal, bonus, box, points)
                endings[bonuses, box, points] = tree.chances[node]


@inlined
def _mark(tree: Tree, rules: Payoffs, layout: Layout, row: int, subtotal: int, gained: int) -> None:
    """Mark the nodes that follow this one as reached."""
    for outcome, box in enumerate(layout.outcome_boxes):
        if not closed_boxes(rules, row) >> box & 1:
            points = int(layout.outcome_points[outcome])
            tree.reached[_after(tree, rules, row, subtotal, gained, box, points)] = True
    for roll in range(len(rules.face_bits) if row & rules.bonus_bit else 0):
        line, bonus = points_line(rules, row, roll)
        paid = rules.all_points[line]
        for box, points in enumerate(paid):
            if not closed_boxes(rules, row) >> box & 1 and points != BARRED:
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
            if closed_boxes(rules, row) >> box & 1:
                work.outcomes[outcome, lane] = NEVER
            else:
                node = _after(tree, rules, row, subtotals[lane], gained[lane], box, points)
                work.outcomes[outcome, lane] = tree.chances[node]
    choose_boxes(rules, layout, work)
    for roll in range(len(rules.face_bits) if row & rules.joker_bit else 0):
        line, bonus = points_line(rules, row, roll)
        paid = rules.all_points[line]
        for lane in range(used):
            best, with_bonus = NEVER, gained[lane] + bonus
            for box, points in enumerate(paid):
                if not closed_boxes(rules, row) >> box & 1 and points != BARRED:
                    node = _after(tree, rules, row, subtotals[lane], with_bonus, box, points)
                    best = max(best, tree.chances[node])
            work.keeps[links.first_roll + roll, lane] = best
    store(work.keeps, 0, value_turn(links, work))
    for lane in range(used):
        tree.chances[tree.lane_nodes[lane]] = work.keeps[0, lane]
