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
from fivedice.solver.kernels.policy import best_box, best_keep, fill, value_keeps
from fivedice.solver.kernels.throwing import throw
from fivedice.solver.lattice import FIRST_ROLL, Links
from fivedice.solver.payoffs import Payoffs, Table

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
            value_keeps(table, rules, layout, links, bench)
            for lane in range(lanes):
                place = batch.visited[start + lane]
                game, batch.chain_starts[place] = batch.chain_starts[place], _NONE
                while game != _NONE:
                    first_throw = ((batch.first_game + game) * rounds + turn) * ROLLS_PER_TURN
                    roll = _play_rolls(key, first_throw, patience, links, bench, lane)
                    row, subtotal = bench.rows[lane], bench.subtotals[lane]
                    box, points, bonus = best_box(table, rules, row, subtotal, roll)
                    row, subtotal, gain = fill(rules, row, subtotal, box, points)
                    batch.places[game] = row * columns + subtotal
                    batch.totals[game] += gain + bonus
                    batch.tally[box, points] += 1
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
def _play_rolls(
    key: np.uint64, first_throw: int, patience: np.float32, links: Links, bench: Bench, lane: int
) -> int:
    """The roll on which the turn ends."""
    keep = 0
    for number in range(ROLLS_PER_TURN):
        roll = throw(key, first_throw + number, links, keep)
        rolls_left = ROLLS_PER_TURN - 1 - number
        if rolls_left:
            keep = best_keep(links, bench, lane, roll, rolls_left, patience)
            if keep >= FIRST_ROLL:
                break
    return roll
