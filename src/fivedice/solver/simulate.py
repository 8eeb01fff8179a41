"""Whole games in bulk."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.solver.advice import Solver
from fivedice.solver.kernels.compiling import compile_for
from fivedice.solver.kernels.dice import key_for
from fivedice.solver.kernels.games import Batch, new_batch, play_games
from fivedice.solver.kernels.layout import layout_of, new_workspace
from fivedice.solver.lattice import links
from fivedice.solver.payoffs import Integers, payoffs_of
from fivedice.solver.tables import Progress, for_kernels
from fivedice.solver.threads import core_count, thread_pool

# Larger batches share more work. This one takes under half a second, so Ctrl-C stays prompt.
_LARGEST_BATCH = 131_072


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
    table = for_kernels(solver.table, rules) * np.float32(foresight.later_turns)
    rerolls = np.float32(foresight.rerolls)
    shared = (key_for(seed), table, rerolls, payoffs, layout_of(rules), links())
    compile_for(play_games, new_batch(totals[:0], 0, table, payoffs), *shared, new_workspace(rules))

    threads = threads or core_count()
    batches = threads * math.ceil(games / (threads * _LARGEST_BATCH))
    size = math.ceil(games / batches) if games else 1

    def play(first: int) -> Batch:
        batch = new_batch(totals[first : first + size], first, table, payoffs)
        play_games(batch, *shared, new_workspace(rules))
        return batch

    tally, upper_bonuses = np.zeros_like(payoffs.row_gains), 0
    with thread_pool(threads) as pool:
        for batch in pool.map(play, range(0, games, size)):
            tally += batch.tally
            upper_bonuses += int(np.sum(batch.states % table.shape[1] == rules.upper_target))
            if progress:
                progress((batch.first_game + len(batch.totals)) / games)
    return Simulated(totals, tally, upper_bonuses)
