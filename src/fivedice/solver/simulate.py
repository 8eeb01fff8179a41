"""Whole games in bulk.

Many games pass through the same few states. So a batch is played a round at a time: its games are
grouped by state, and each state is valued once, in a lane. Habits value nothing, so their games
are played one by one.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.rules.pad.dice import ROLLS_PER_TURN
from fivedice.solver.advice import Solver
from fivedice.solver.habits import HabitTables, habit_tables
from fivedice.solver.kernels.compiling import compile_for, inlined, kernel
from fivedice.solver.kernels.dice import key_for, throw
from fivedice.solver.kernels.habitual import habitual_turn
from fivedice.solver.kernels.lanes import LANES
from fivedice.solver.kernels.layout import Layout, Workspace, layout_of, new_workspace
from fivedice.solver.kernels.passes import value_keeps
from fivedice.solver.kernels.policy import best_box, best_keep, fill
from fivedice.solver.lattice import Links, lattice_of
from fivedice.solver.payoffs import Integers, Payoffs, Table, payoffs_of
from fivedice.solver.table_file import Progress
from fivedice.solver.threads import core_count, thread_pool

Numbers = NDArray[np.int32]

_NONE = -1
_SCATTER = 0x9E3779B1  # The golden ratio, which spreads neighbouring states evenly.
# Larger batches share more work. This one takes under half a second, so Ctrl-C stays prompt.
_LARGEST_BATCH = 131_072


class Batch(NamedTuple):
    """A state is an index into the flattened table. The games in one state form a linked list."""

    totals: NDArray[np.int16]
    first_game: int
    states: Numbers  # By game.
    next_in_list: Numbers  # By game.
    list_heads: Numbers  # A hash table by state, whose length is a power of two.
    visited: Numbers  # The places in it that are used in this round.
    tally: Numbers  # By box and points: how often they were written.


class Simulated(NamedTuple):
    totals: NDArray[np.int16]
    tally: Integers  # By box and points: the games in which they were written.
    upper_bonuses: int


def simulate(
    solver: Solver,
    games: int,
    seed: int,
    foresight: Foresight = PERFECT_FORESIGHT,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Simulated:
    """A game's dice follow from the seed and its number, whoever plays it."""
    rules, payoffs = solver.rules, payoffs_of(solver.rules)
    totals = np.zeros(games, np.int16)
    table = solver.table
    if not foresight.habits and foresight.later_turns != 1:
        table = table * np.float32(foresight.later_turns)
        table.flags.writeable = False  # Or the kernel would be compiled once more.
    key, links = key_for(seed), lattice_of(rules.dice).links

    def call_for(batch: Batch) -> tuple[Callable[..., None], tuple[object, ...]]:
        if foresight.habits:
            habits = habit_tables(rules, foresight.habits)
            return _play_by_habit, (batch, key, habits, payoffs, links)
        work = new_workspace(rules)
        return _play_games, (batch, key, table, payoffs, layout_of(rules), links, work)

    function, arguments = call_for(_new_batch(totals[:0], 0, payoffs))
    compile_for(function, *arguments)

    threads = threads or core_count()
    batches = threads * math.ceil(games / (threads * _LARGEST_BATCH))
    size = math.ceil(games / batches) if games else 1

    def play(first: int) -> Batch:
        batch = _new_batch(totals[first : first + size], first, payoffs)
        function, arguments = call_for(batch)
        function(*arguments)
        return batch

    tally, upper_bonuses = np.zeros_like(payoffs.row_gains), 0
    with thread_pool(threads) as pool:
        for batch in pool.map(play, range(0, games, size)):
            tally += batch.tally
            upper_bonuses += int(np.sum(batch.states % table.shape[1] == rules.upper_target))
            if progress:
                progress((batch.first_game + len(batch.totals)) / games)
    return Simulated(totals, tally, upper_bonuses)


def _new_batch(totals: NDArray[np.int16], first_game: int, rules: Payoffs) -> Batch:
    states, next_in_list, visited = np.zeros((3, len(totals)), np.int32)
    list_heads = np.full(2 << len(totals).bit_length(), _NONE, np.int32)
    tally = np.zeros(rules.row_gains.shape, np.int32)
    return Batch(totals, first_game, states, next_in_list, list_heads, visited, tally)


@kernel
def _play_by_habit(
    batch: Batch, key: np.uint64, habits: HabitTables, rules: Payoffs, links: Links
) -> None:
    rounds = rules.points.shape[1]
    for game in range(len(batch.totals)):
        row = subtotal = 0
        for turn in range(rounds):
            first_throw = ((batch.first_game + game) * rounds + turn) * ROLLS_PER_TURN
            box, points, bonus = habitual_turn(key, first_throw, habits, rules, links, row)
            row, subtotal, gain = fill(rules, row, subtotal, box, points)
            batch.totals[game] += gain + bonus
            batch.tally[box, points] += 1
        batch.states[game] = row * (rules.upper_target + 1) + subtotal


@kernel
def _play_games(
    batch: Batch,
    key: np.uint64,
    table: Table,
    rules: Payoffs,
    layout: Layout,
    links: Links,
    work: Workspace,
) -> None:
    rounds, columns = rules.points.shape[1], table.shape[1]
    for turn in range(rounds):
        visited = _group_by_state(batch)
        for start in range(0, visited, LANES):
            lanes = min(LANES, visited - start)
            for lane in range(lanes):
                state = batch.states[batch.list_heads[batch.visited[start + lane]]]
                work.rows[lane], work.subtotals[lane] = divmod(state, columns)
            value_keeps(table, rules, layout, links, work)
            for lane in range(lanes):
                place = batch.visited[start + lane]
                game, batch.list_heads[place] = batch.list_heads[place], _NONE
                while game != _NONE:
                    first_throw = ((batch.first_game + game) * rounds + turn) * ROLLS_PER_TURN
                    roll = _play_rolls(key, first_throw, links, work, lane)
                    row, subtotal = work.rows[lane], work.subtotals[lane]
                    box, points, bonus = best_box(table, rules, row, subtotal, roll)
                    row, subtotal, gain = fill(rules, row, subtotal, box, points)
                    batch.states[game] = row * columns + subtotal
                    batch.totals[game] += gain + bonus
                    batch.tally[box, points] += 1
                    game = batch.next_in_list[game]


@inlined
def _group_by_state(batch: Batch) -> int:
    """Link the games that are in the same state, and count the states."""
    visited, heads, last = 0, batch.list_heads, len(batch.list_heads) - 1
    for game, state in enumerate(batch.states):
        place = state * _SCATTER >> 32 & last
        while heads[place] != _NONE and batch.states[heads[place]] != state:
            place = place + 1 & last
        if heads[place] == _NONE:
            batch.visited[visited] = place
            visited += 1
        batch.next_in_list[game], heads[place] = heads[place], game
    return visited


@inlined
def _play_rolls(key: np.uint64, first_throw: int, links: Links, work: Workspace, lane: int) -> int:
    """The roll on which the turn ends."""
    keep = 0
    for number in range(ROLLS_PER_TURN):
        roll = throw(key, first_throw + number, links, keep)
        rolls_left = ROLLS_PER_TURN - 1 - number
        if rolls_left:
            keep = best_keep(links, work, lane, roll, rolls_left)
            if keep >= links.first_roll:
                break
    return roll
