"""The three passes that value a turn, for the states in a workspace's lanes."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver import payoffs
from fivedice.solver.kernels.compiling import inlined, pasted
from fivedice.solver.kernels.lanes import (
    LANES,
    Vector,
    add,
    broadcast,
    divide,
    load,
    maximum,
    multiply,
    store,
    subtract,
)
from fivedice.solver.kernels.layout import Layout, Workspace
from fivedice.solver.lattice import Links, Lists
from fivedice.solver.payoffs import Payoffs, Table

NEVER = np.float32(-np.inf)
joker_case = inlined(payoffs.joker_case)


@pasted
def score_rolls(table: Table, rules: Payoffs, layout: Layout, work: Workspace) -> None:
    """Give each roll the value of its best box."""
    _look_up_exits(table, rules, layout, work)
    for outcome in range(len(work.outcomes)):
        later = load(work.exits, layout.outcome_exits[outcome])
        store(work.outcomes, outcome, add(broadcast(layout.outcome_points[outcome]), later))
    choose_boxes(rules, layout, work)
    _score_jokers(rules, layout, work)


@pasted
def choose_boxes(rules: Payoffs, layout: Layout, work: Workspace) -> None:
    """Give each roll the best of its outcomes, as if none were a Joker."""
    # A scratch never beats the points that the same box would pay, so any roll may count them all.
    scratch = broadcast(NEVER)
    for outcome in layout.scratches:
        scratch = maximum(scratch, load(work.outcomes, outcome))
    for roll in range(len(rules.points)):
        best = _largest(scratch, work.outcomes, layout.outcomes, roll)
        store(work.keeps, rules.first_roll + roll, best)


@pasted
def _score_jokers(rules: Payoffs, layout: Layout, work: Workspace) -> None:
    """Work out every case of the Joker rule in all lanes, and let each lane take its own."""
    for case in range(len(work.jokers)):
        store(work.jokers, case, _largest(broadcast(NEVER), work.outcomes, layout.jokers, case))
    for lane in range(LANES):
        row = work.rows[lane]
        if row & rules.joker_bit:
            bonus = np.float32(rules.yahtzee_bonus if row & rules.bonus_bit else 0)
            for roll in range(len(rules.face_bits)):
                value = work.jokers[np.uint64(joker_case(rules, row, roll)), lane]
                work.keeps[rules.first_roll + roll, lane] = value + bonus


@pasted
def _look_up_exits(table: Table, rules: Payoffs, layout: Layout, work: Workspace) -> None:
    for closed in range(len(work.exits)):
        store(work.exits, closed, broadcast(NEVER))
    for lane in range(LANES):
        row, subtotal = work.rows[lane], work.subtotals[lane]
        exits = layout.open_exits[np.uint64(row)]
        while exits:  # Walking the bits spares the CPU a test per exit that it cannot predict.
            number = np.uint64(trailing_zeros(exits))
            exits &= exits - 1
            column = np.uint64(min(subtotal + layout.exit_gains[number], rules.upper_target))
            work.exits[number, lane] = table[np.uint64(row | layout.exit_bits[number]), column]


@inlined
def _average_keeps(links: Links, keeps: Table) -> None:
    """Give each keep the mean of the six keeps with one more die, from the largest down to none."""
    for keep in range(links.first_roll - 1, -1, -1):
        more = links.one_more[keep]
        low = add(add(load(keeps, more[0]), load(keeps, more[1])), load(keeps, more[2]))
        high = add(add(load(keeps, more[3]), load(keeps, more[4])), load(keeps, more[5]))
        # Multiplying by a rounded 1/6 would err the same number every time, and the errors add up.
        store(keeps, keep, divide(add(low, high), broadcast(6.0)))


@inlined
def _choose_keeps(links: Links, keeps: Table, chosen: Table) -> None:
    """Give each keep the best value within it, from no dice up. `chosen` may be `keeps`."""
    for keep in range(len(keeps)):
        store(chosen, keep, _largest(load(keeps, keep), chosen, links.one_fewer, keep))


@pasted
def value_keeps(
    table: Table, rules: Payoffs, layout: Layout, links: Links, work: Workspace
) -> None:
    """Value the keeps before both rerolls, as `best_keep` needs them."""
    score_rolls(table, rules, layout, work)
    _average_keeps(links, work.keeps)
    _choose_keeps(links, work.keeps, work.earlier_keeps)
    _average_keeps(links, work.earlier_keeps)


@inlined
def value_turn(links: Links, work: Workspace) -> Vector:
    """Work back from the rolls to the value of the whole turn."""
    for _ in range(ROLLS_PER_TURN - 1):
        _average_keeps(links, work.keeps)
        _choose_keeps(links, work.keeps, work.keeps)
    # Before the first roll there is only one keep to average for. Counting from that keep's last
    # value keeps the sum small, and so precise.
    start, gained = load(work.keeps, 0), broadcast(0.0)
    for roll in range(len(links.ways)):
        gain = subtract(load(work.keeps, links.first_roll + roll), start)
        gained = add(gained, multiply(gain, broadcast(links.ways[roll])))
    return add(start, divide(gained, broadcast(links.throws)))


@inlined
def _largest(best: Vector, vectors: Table, lists: Lists, number: int) -> Vector:
    """The largest of `best` and the vectors that one of the lists names."""
    for at in range(lists.starts[number], lists.starts[number + 1]):
        best = maximum(best, load(vectors, lists.items[at]))
    return best
