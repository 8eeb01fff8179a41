"""Exact play for a target or a win, with a few boxes left."""

from itertools import combinations

import numpy as np

from fivedice.rules import Card, RuleSet
from fivedice.solver.kernels.compiling import compile_for
from fivedice.solver.kernels.endgames import Tree, solve_endgame
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import layout_of, new_workspace
from fivedice.solver.lattice import Values, links
from fivedice.solver.payoffs import box_bits, payoffs_of, state_of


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
    arguments = (endings, subtotal, tree, payoffs, layout_of(rules), links(), new_workspace(rules))
    compile_for(solve_endgame, *arguments)
    solve_endgame(*arguments)
    return endings
