"""Whole games in bulk."""

import hashlib
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from fivedice.solver.advice import Solver
from fivedice.solver.kernels.compiling import core_count, ready
from fivedice.solver.kernels.games import new_batch, play_games
from fivedice.solver.kernels.layout import layout_of, new_bench
from fivedice.solver.lattice import links
from fivedice.solver.payoffs import payoffs_of
from fivedice.solver.sight import PERFECT_SIGHT, Sight
from fivedice.solver.tables import Progress

Totals = NDArray[np.int16]

# Larger batches share more work. This one takes under half a second, so Ctrl-C stays prompt.
_LARGEST_BATCH = 131_072


def simulate(
    solver: Solver,
    games: int,
    seed: int,
    sight: Sight = PERFECT_SIGHT,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Totals:
    """Each game's total. Its dice follow from the seed and its number, whoever plays it."""
    rules = solver.rules
    key = np.uint64(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]))
    totals = np.zeros(games, np.int16)
    table = solver.table.copy()
    table[:, -1] += rules.upper_bonus
    table *= sight.later_turns
    shared = (key, table, np.float32(sight.rerolls), payoffs_of(rules), layout_of(rules), links())
    ready(play_games, new_batch(totals[:0], 0, table), *shared, new_bench(rules))
    threads = threads or core_count()
    batches = threads * math.ceil(games / (threads * _LARGEST_BATCH))
    size = math.ceil(games / batches) if games else 1

    def play(first: int) -> int:
        share = totals[first : first + size]
        play_games(new_batch(share, first, table), *shared, new_bench(rules))
        return first + len(share)

    with ThreadPoolExecutor(threads) as pool:
        try:
            for played in pool.map(play, range(0, games, size)):
                if progress:
                    progress(played / games)
        finally:
            pool.shutdown(cancel_futures=True)  # So that Ctrl-C need not wait for the rest.
    return totals
