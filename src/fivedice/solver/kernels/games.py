"""The kernel that plays whole games.

Many games pass through the same few places in the table. So a batch is played a round at a time:
its games are grouped by place, and each place is valued once, in a lane.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.solver.kernels.compiling import kernel, step
from fivedice.solver.kernels.lanes import LANES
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

Numbers = NDArray[np.int32]

_NONE = -1


class Batch(NamedTuple):
    """A place is an index into the flattened table. The games at one place form a chain."""

    totals: NDArray[np.int16]
    first_game: int
    places: Numbers  # By game.
    next_in_chain: Numbers  # By game.
    chain_starts: Numbers  # By place.
    visited: Numbers  # The places of this round.
    tally: Numbers  # By box and points: how often they were written.


def new_batch(totals: NDArray[np.int16], first_game: int, table: Table, rules: Payoffs) -> Batch:
    places, next_in_chain, visited = np.zeros((3, len(totals)), np.int32)
    chain_starts = np.full(table.size, _NONE, np.int32)
    tally = np.zeros(rules.row_gains.shape, np.int32)
    return Batch(totals, first_game, places, next_in_chain, chain_starts, visited, tally)


@kernel
def play_games(
    batch: Batch,
    key: np.uint64,
    table: Table,
    patience: np.float32,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    bench: Bench,
) -> None:
    rounds, columns = rules.points.shape[1], table.shape[1]
    for turn in range(rounds):
        visited = _group_by_place(batch)
        for start in range(0, visited, LANES):
            lanes = min(LANES, visited - start)
            for lane in range(lanes):
                bench.rows[lane], bench.subtotals[lane] = divmod(
                    batch.visited[start + lane], columns
                )
            _value_keeps(table, rules, layout, links, bench)
            for lane in range(lanes):
                place = batch.visited[start + lane]
                game, batch.chain_starts[place] = batch.chain_starts[place], _NONE
                while game != _NONE:
                    first_throw = ((batch.first_game + game) * rounds + turn) * ROLLS_PER_TURN
                    roll = _play_rolls(key, first_throw, patience, links, bench, lane)
                    points, batch.places[game] = _fill_best_box(
                        table, rules, bench, lane, roll, batch.tally
                    )
                    batch.totals[game] += points
                    game = batch.next_in_chain[game]


@step
def _group_by_place(batch: Batch) -> int:
    """Chain the games, and count the places that they are at."""
    visited = 0
    for game, place in enumerate(batch.places):
        if batch.chain_starts[place] == _NONE:
            batch.visited[visited] = place
            visited += 1
        batch.next_in_chain[game], batch.chain_starts[place] = batch.chain_starts[place], game
    return visited


@step
def _fill_best_box(
    table: Table, rules: Payoffs, bench: Bench, lane: int, roll: int, tally: Numbers
) -> tuple[int, int]:
    """The points gained, bonuses included, and the next place."""
    row, subtotal = bench.rows[lane], bench.subtotals[lane]
    paid, bonus = rules.points[roll], 0
    if roll < len(rules.own_box) and row & rules.yahtzee_box:
        paid = rules.joker_points[joker_case(rules, row, roll)]
        bonus = rules.yahtzee_bonus if row & rules.bonus_row else 0
    best, chosen = NEVER, (0, 0, row, subtotal)
    for box, points in enumerate(paid):
        if not row >> box & 1 and points != BARRED:
            next_row = row | rules.row_gains[box, points]
            raised = min(subtotal + rules.subtotal_gains[box, points], rules.upper_target)
            worth = np.float32(points) + table[np.uint64(next_row), np.uint64(raised)]
            if worth > best:
                best, chosen = worth, (box, points, next_row, raised)
    box, points, next_row, raised = chosen
    tally[box, points] += 1
    bonus += rules.upper_bonus if subtotal < raised == rules.upper_target else 0
    return points + bonus, next_row * table.shape[1] + raised


@step
def _value_keeps(table: Table, rules: Payoffs, layout: Layout, links: Links, bench: Bench) -> None:
    score_rolls(table, rules, layout, bench)
    average_keeps(links, bench.keeps)
    choose_keeps(links, bench.keeps, bench.earlier_keeps)
    average_keeps(links, bench.earlier_keeps)


@step
def _play_rolls(
    key: np.uint64, first_throw: int, patience: np.float32, links: Links, bench: Bench, lane: int
) -> int:
    """The roll on which the turn ends."""
    keep = 0
    for throw in range(ROLLS_PER_TURN):
        # A fraction in 53 bits. Each multiplication by six brings out one face.
        fraction = np.int64(_scramble(key, first_throw + throw) >> np.uint64(11))
        while keep < FIRST_ROLL:
            fraction *= 6
            keep = links.one_more[keep, fraction >> 53]
            fraction &= (1 << 53) - 1
        roll = keep - FIRST_ROLL
        rolls_left = ROLLS_PER_TURN - 1 - throw
        if rolls_left:
            worths = bench.keeps if rolls_left == 1 else bench.earlier_keeps
            best = bench.keeps[keep, lane] / patience
            for at in range(links.within.starts[roll], links.within.starts[roll + 1]):
                other = links.within.items[at]
                if worths[other, lane] > best:
                    best, keep = worths[other, lane], other
            if keep >= FIRST_ROLL:
                break
    return roll


@step
def _scramble(key: np.uint64, counter: int) -> np.uint64:
    """The SplitMix64 generator, which can jump straight to any place in its sequence."""
    bits = key + np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)
