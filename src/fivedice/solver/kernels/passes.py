"""The three passes that value a turn, for the cards in a bench's lanes.

In the kernels' tables the upper bonus is paid at the very end, so the last column includes it.
Filling a box is then a plain look-up, with no test for the moment the bonus is earned.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver import payoffs
from fivedice.solver.kernels.compiling import step
from fivedice.solver.kernels.lanes import LANES, Vector, add, divide, larger, load, spread, store
from fivedice.solver.kernels.layout import Bench, Layout
from fivedice.solver.lattice import FIRST_ROLL, Links, Lists
from fivedice.solver.payoffs import Payoffs, Table

NEVER = np.float32(-np.inf)
joker_case = step(payoffs.joker_case)


@step
def score_rolls(table: Table, rules: Payoffs, layout: Layout, bench: Bench) -> None:
    """Give each roll the worth of its best box."""
    _look_up_exits(table, rules, layout, bench)
    for outcome in range(len(bench.outcomes)):
        later = load(bench.exits, layout.outcome_exits[outcome])
        store(bench.outcomes, outcome, add(spread(layout.outcome_points[outcome]), later))
    choose_boxes(rules, layout, bench)
    _score_jokers(rules, layout, bench)


@step
def choose_boxes(rules: Payoffs, layout: Layout, bench: Bench) -> None:
    """Give each roll the best of its outcomes, as if none were a Joker."""
    # A scratch never beats the points that the same box would pay, so any roll may count them all.
    scratch = spread(NEVER)
    for outcome in layout.scratches:
        scratch = larger(scratch, load(bench.outcomes, outcome))
    for roll in range(len(rules.points)):
        best = _largest(scratch, bench.outcomes, layout.outcomes, roll)
        store(bench.keeps, FIRST_ROLL + roll, best)


@step
def _score_jokers(rules: Payoffs, layout: Layout, bench: Bench) -> None:
    """Work out every case of the Joker rule in all lanes, and let each lane take its own."""
    for case in range(len(bench.jokers)):
        store(bench.jokers, case, _largest(spread(NEVER), bench.outcomes, layout.jokers, case))
    for lane in range(LANES):
        row = bench.rows[lane]
        if row & rules.yahtzee_box:
            bonus = np.float32(rules.yahtzee_bonus if row & rules.bonus_row else 0)
            for roll in range(len(rules.own_box)):
                worth = bench.jokers[np.uint64(joker_case(rules, row, roll)), lane]
                bench.keeps[FIRST_ROLL + roll, lane] = worth + bonus


@step
def _look_up_exits(table: Table, rules: Payoffs, layout: Layout, bench: Bench) -> None:
    for closed in range(len(bench.exits)):
        store(bench.exits, closed, spread(NEVER))
    for lane in range(LANES):
        row, subtotal = bench.rows[lane], bench.subtotals[lane]
        ways = layout.open_exits[np.uint64(row)]
        while ways:  # Walking the bits spares the CPU a test per exit that it cannot predict.
            way = np.uint64(trailing_zeros(ways))
            ways &= ways - 1
            column = min(subtotal + layout.exit_gains[way], rules.upper_target)
            bench.exits[way, lane] = table[
                np.uint64(row | layout.exit_bits[way]), np.uint64(column)
            ]


@step
def average_keeps(links: Links, keeps: Table) -> None:
    """Give each keep the mean of the six keeps with one more die, from four dice down to none."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        more = links.one_more[keep]
        low = add(add(load(keeps, more[0]), load(keeps, more[1])), load(keeps, more[2]))
        high = add(add(load(keeps, more[3]), load(keeps, more[4])), load(keeps, more[5]))
        # Multiplying by a rounded 1/6 would err the same way every time, and the errors add up.
        store(keeps, keep, divide(add(low, high), spread(6.0)))


@step
def choose_keeps(links: Links, keeps: Table, chosen: Table) -> None:
    """Give each keep the best worth within it, from no dice up. `chosen` may be `keeps`."""
    for keep in range(len(keeps)):
        store(chosen, keep, _largest(load(keeps, keep), chosen, links.one_fewer, keep))


@step
def value_turn(links: Links, bench: Bench) -> None:
    """From the rolls' worth to that of the whole turn, which ends up in keep 0."""
    for rolls_left in range(ROLLS_PER_TURN):
        if rolls_left:
            choose_keeps(links, bench.keeps, bench.keeps)
        average_keeps(links, bench.keeps)


@step
def _largest(best: Vector, vectors: Table, lists: Lists, number: int) -> Vector:
    """The largest of `best` and the vectors that one of the lists names."""
    for at in range(lists.starts[number], lists.starts[number + 1]):
        best = larger(best, load(vectors, lists.items[at]))
    return best
