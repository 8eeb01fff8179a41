"""What best play for the average does with a roll, for the card in one of a bench's lanes."""

import numpy as np

from fivedice.solver.kernels.compiling import step
from fivedice.solver.kernels.layout import Bench, Layout
from fivedice.solver.kernels.passes import (
    NEVER,
    average_keeps,
    choose_keeps,
    joker_case,
    score_rolls,
)
from fivedice.solver.lattice import FIRST_ROLL, Links
from fivedice.solver.payoffs import BARRED, Payoffs, Table


@step
def value_keeps(table: Table, rules: Payoffs, layout: Layout, links: Links, bench: Bench) -> None:
    score_rolls(table, rules, layout, bench)
    average_keeps(links, bench.keeps)
    choose_keeps(links, bench.keeps, bench.earlier_keeps)
    average_keeps(links, bench.earlier_keeps)


@step
def best_keep(
    links: Links, bench: Bench, lane: int, roll: int, rolls_left: int, patience: np.float32
) -> int:
    """The roll itself, as a keep, if it is best to stop."""
    keep = FIRST_ROLL + roll
    worths = bench.keeps if rolls_left == 1 else bench.earlier_keeps
    best = bench.keeps[keep, lane] / patience
    for at in range(links.within.starts[roll], links.within.starts[roll + 1]):
        other = links.within.items[at]
        if worths[other, lane] > best:
            best, keep = worths[other, lane], other
    return keep


@step
def pay_for(rules: Payoffs, row: int, roll: int) -> tuple[int, int]:
    """The line of `rules.pay` that holds for a roll, and the Yahtzee bonus that it earns."""
    if roll < len(rules.own_box) and row & rules.yahtzee_box:
        bonus = rules.yahtzee_bonus if row & rules.bonus_row else 0
        return len(rules.points) + joker_case(rules, row, roll), bonus
    return roll, 0


@step
def fill(rules: Payoffs, row: int, subtotal: int, box: int, points: int) -> tuple[int, int, int]:
    """The row and subtotal after these points, and what they gain with any upper bonus."""
    raised = min(subtotal + rules.subtotal_gains[box, points], rules.upper_target)
    bonus = rules.upper_bonus if subtotal < raised == rules.upper_target else 0
    return row | rules.row_gains[box, points], raised, points + bonus


@step
def best_box(
    table: Table, rules: Payoffs, row: int, subtotal: int, roll: int
) -> tuple[int, int, int]:
    """The box, its points, and the Yahtzee bonus."""
    line, bonus = pay_for(rules, row, roll)
    paid = rules.pay[line]
    best, chosen = NEVER, 0
    for box, points in enumerate(paid):
        if not row >> box & 1 and points != BARRED:
            next_row, raised, _ = fill(rules, row, subtotal, box, points)
            worth = np.float32(points) + table[np.uint64(next_row), np.uint64(raised)]
            if worth > best:
                best, chosen = worth, box
    return chosen, paid[chosen], bonus
