"""What the kernels need to score many states at once, and the arrays they work in.

An outcome is a box with the points paid in it; there are about a hundred. An exit leads from one
state to the next, and outcomes that leave the same state behind share one: all of Chance's do.
Only exits are looked up in the table, which is the slow part.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.kernels.compiling import inlined
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.lattice import Indices, Lists, lattice_of, pack
from fivedice.solver.payoffs import BARRED, Integers, Payoffs, Table, closed_boxes, payoffs_of

_CACHE_LINE = 64
_MOST_EXITS = 63  # The bits of a positive int64.


class Layout(NamedTuple):
    exit_bits: Integers  # What each exit adds to the row.
    exit_gains: Integers  # What each exit adds to the upper subtotal.
    open_exits: Integers  # For each row, a bit for each exit that it still has.
    outcome_boxes: Indices
    outcome_exits: Indices
    outcome_points: Table
    outcomes: Lists  # For each roll, its outcomes that pay.
    jokers: Lists  # For each case of the Joker rule, the outcomes that it allows.
    scratches: Indices  # The outcomes of 0 points.


class Workspace(NamedTuple):
    """One thread's scratch arrays. Each state has a lane, which is a column in every array."""

    rows: Integers
    subtotals: Integers
    exits: Table
    outcomes: Table
    jokers: Table
    keeps: Table
    earlier_keeps: Table  # Values with two rolls left, while `keeps` holds those with one.


class Index(NamedTuple):
    """Where distributions lie in a flat array. A row has one for each slot, side by side."""

    starts: Integers  # By row.
    lengths: Integers  # By row.
    slots: Integers  # See `slots_of`.


@inlined
def slice_of(index: Index, rules: Payoffs, row: int, subtotal: int) -> slice:
    length = index.lengths[row]
    start = index.starts[row] + length * index.slots[row & rules.upper_boxes, subtotal]
    return slice(start, start + length)


@lru_cache(maxsize=16)
def layout_of(rules: RuleSet) -> Layout:
    payoffs = payoffs_of(rules)

    def exit_for(number: int, points: int) -> tuple[int, int]:
        return int(payoffs.row_gains[number, points]), int(payoffs.subtotal_gains[number, points])

    outcomes = [(number, points) for number, box in enumerate(rules.boxes) for points in box.values]
    exits = sorted({exit_for(*outcome) for outcome in outcomes})
    if len(exits) > _MOST_EXITS:
        raise ValueError(f"The kernels take up to {_MOST_EXITS} exits, and {rules.id} has more.")
    numbers = {outcome: number for number, outcome in enumerate(outcomes)}
    bits, gains = np.array(exits, np.int64).T.copy()
    closed = closed_boxes(payoffs, np.arange(payoffs.table_shape[0]))
    open_exits = np.zeros_like(closed)
    for number, exit_bits in enumerate(bits):
        open_exits |= (closed & exit_bits == 0) << number
    return Layout(
        exit_bits=bits,
        exit_gains=gains,
        open_exits=open_exits,
        jokers=pack(
            [numbers[outcome] for outcome in enumerate(case) if outcome[1] != BARRED]
            for case in payoffs.joker_points.tolist()
        ),
        scratches=np.array([numbers[number, 0] for number in range(len(rules.boxes))]),
        outcome_exits=np.array(
            [exits.index(exit_for(*outcome)) for outcome in outcomes], np.uint16
        ),
        outcome_boxes=np.array([number for number, _ in outcomes], np.uint16),
        outcome_points=np.array([points for _, points in outcomes], np.float32),
        outcomes=pack(
            [numbers[outcome] for outcome in enumerate(roll) if outcome[1]]
            for roll in payoffs.points.tolist()
        ),
    )


def new_workspace(rules: RuleSet) -> Workspace:
    layout, keeps = layout_of(rules), len(lattice_of(rules.dice).keeps)
    return Workspace(
        rows=np.zeros(LANES, np.int64),
        subtotals=np.zeros(LANES, np.int64),
        exits=new_vectors(len(layout.exit_bits)),
        outcomes=new_vectors(len(layout.outcome_exits)),
        jokers=new_vectors(len(layout.jokers.starts) - 1),
        keeps=new_vectors(keeps),
        earlier_keeps=new_vectors(keeps),
    )


def new_vectors(count: int) -> Table:
    """Aligned, since a vector that straddles two cache lines loads at half the speed."""
    spare = np.zeros(count * LANES + _CACHE_LINE, np.float32)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + count * LANES].reshape(count, LANES)
