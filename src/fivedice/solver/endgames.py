"""Exact play for a prize, with a few boxes left."""

from itertools import combinations

import numpy as np

from fivedice.rules import Card, RuleSet
from fivedice.solver.kernels.chasing import Tree, chase
from fivedice.solver.kernels.compiling import ready
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import layout_of, new_bench
from fivedice.solver.lattice import Values, links
from fivedice.solver.payoffs import box_bits, payoffs_of, place_of


def compile_endgames(rules: RuleSet) -> None:
    """Do now what the first question would have to."""
    all_but_one = tuple((box.id, 0) for box in rules.boxes[1:])
    exact_endings(Card(rules, all_but_one), np.ones(rules.highest_total + 2))


def exact_endings(card: Card, prizes: Values) -> Values:
    """By Yahtzee bonus or none, box and points: the prize to expect, playing on for nothing else.

    `prizes` is by final total, and never falls.
    """
    rules, payoffs = card.rules, payoffs_of(card.rules)
    start, subtotal = place_of(card)
    bits = [box_bits(rules)[box.id] for box in card.open_boxes]
    rows = [start | sum(some) for n in range(len(bits) + 1) for some in combinations(bits, n)]
    if payoffs.yahtzee_box in bits and payoffs.bonus_row:
        rows += [row | payoffs.bonus_row for row in rows if row & payoffs.yahtzee_box]
        rows.sort(key=lambda row: (row & ~payoffs.bonus_row).bit_count())
    levels = np.zeros(payoffs.table_shape[0], np.int64)
    levels[rows] = range(len(rows))
    most = [(box_bits(rules)[box.id], box.values[-1]) for box in card.open_boxes if box.upper]
    to_come = [sum(points for bit, points in most if not row & bit) for row in rows]

    within_reach = prizes[card.total : card.most_possible + 2]
    within_reach = within_reach[: max(int(within_reach.argmax()), 1) + 1]
    nodes = len(rows) * (rules.upper_target + 1) * len(within_reach)
    tree = Tree(
        np.array(rows),
        levels,
        np.array(to_come),
        within_reach.astype(np.float32),
        np.zeros(nodes, np.bool_),
        np.zeros(nodes, np.float32),
        np.zeros(LANES, np.int64),
    )
    endings = np.zeros((2, *payoffs.row_gains.shape))
    arguments = (endings, subtotal, tree, payoffs, layout_of(rules), links(), new_bench(rules))
    ready(chase, *arguments)
    chase(*arguments)
    return endings
