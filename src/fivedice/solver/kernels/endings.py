"""How a turn ends under best play for the average, for the states in a workspace's lanes.

This runs the passes backwards: chances flow from the empty keep to the rolls, from each roll to
the keep that is best for it, and at last to the outcomes.
"""

from typing import NamedTuple

import numpy as np

from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import inlined, pasted
from fivedice.solver.kernels.lanes import (
    LANES,
    Vector,
    add,
    broadcast,
    divide,
    load,
    maximum,
    store,
    where_greater,
)
from fivedice.solver.kernels.layout import Layout, Workspace, new_vectors
from fivedice.solver.kernels.passes import NEVER, joker_case
from fivedice.solver.lattice import Links, Lists
from fivedice.solver.payoffs import Payoffs, Table


class Flow(NamedTuple):
    """One thread's scratch arrays. `chosen` names a row of `chances` for each lane.

    After a row for each keep, `chances` has one for each roll on which the turn has `stopped`. From
    `endings` it has one for each outcome, and the same again for those that earn a Yahtzee bonus.
    """

    chances: Table
    chosen: Table
    stopped: int
    endings: int


def new_flow(layout: Layout, links: Links) -> Flow:
    stopped = links.first_roll + len(links.ways)
    endings = stopped + len(links.ways)
    chances = new_vectors(endings + 2 * len(layout.outcome_exits))
    return Flow(chances, new_vectors(1), stopped, endings)


@pasted
def follow_turn(rules: Payoffs, layout: Layout, links: Links, work: Workspace, flow: Flow) -> None:
    """Fill in the rows from `flow.endings` on. It needs what `value_keeps` leaves in `work`."""
    for row in range(len(flow.chances)):
        store(flow.chances, row, broadcast(row == 0))
    for rolls_left in range(ROLLS_PER_TURN - 1, -1, -1):
        _throw(links, flow.chances)
        values = work.keeps if rolls_left == 1 else work.earlier_keeps
        for roll in range(len(rules.points)):
            store(flow.chosen, 0, broadcast(flow.stopped + roll))
            if rolls_left:
                _choose(
                    load(work.keeps, links.first_roll + roll), values, links.within, roll, 0, flow
                )
            _move_to_chosen(flow, links.first_roll + roll)

    _place_jokers(rules, layout, work, flow)
    scratch, its_row = broadcast(NEVER), broadcast(flow.endings)
    for outcome in layout.scratches:
        value = load(work.outcomes, outcome)
        its_row = where_greater(value, scratch, broadcast(flow.endings + outcome), its_row)
        scratch = maximum(scratch, value)
    for roll in range(len(rules.points)):
        store(flow.chosen, 0, its_row)
        _choose(scratch, work.outcomes, layout.outcomes, roll, flow.endings, flow)
        _move_to_chosen(flow, flow.stopped + roll)


@inlined
def _throw(links: Links, chances: Table) -> None:
    """Share each keep's chance among those with one more die, until all of it is with the rolls."""
    for keep in range(links.first_roll):
        share = divide(load(chances, keep), broadcast(6.0))
        store(chances, keep, broadcast(0.0))
        for face in range(6):
            more = links.one_more[keep, face]
            store(chances, more, add(load(chances, more), share))


@inlined
def _choose(best: Vector, values: Table, lists: Lists, roll: int, first: int, flow: Flow) -> None:
    """Choose the best on the roll's list, in each lane where it beats `best`."""
    chosen = load(flow.chosen, 0)
    for at in range(lists.starts[roll], lists.starts[roll + 1]):
        value = load(values, lists.items[at])
        chosen = where_greater(value, best, broadcast(first + lists.items[at]), chosen)
        best = maximum(value, best)
    store(flow.chosen, 0, chosen)


@inlined
def _move_to_chosen(flow: Flow, row: int) -> None:
    for lane in range(LANES):
        flow.chances[np.uint32(flow.chosen[0, lane]), lane] += flow.chances[row, lane]
    store(flow.chances, row, broadcast(0.0))


@pasted
def _place_jokers(rules: Payoffs, layout: Layout, work: Workspace, flow: Flow) -> None:
    chances = flow.chances
    for lane in range(LANES):
        row = work.rows[lane]
        first = flow.endings + (len(work.outcomes) if row & rules.bonus_bit else 0)
        for roll in range(len(rules.face_bits) if row & rules.joker_bit else 0):
            case, best, chosen = joker_case(rules, row, roll), NEVER, 0
            for at in range(layout.jokers.starts[case], layout.jokers.starts[case + 1]):
                outcome = layout.jokers.items[at]
                if work.outcomes[outcome, lane] > best:
                    best, chosen = work.outcomes[outcome, lane], outcome
            chances[first + chosen, lane] += chances[flow.stopped + roll, lane]
            chances[flow.stopped + roll, lane] = 0
