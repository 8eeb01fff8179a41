"""Two-player games in bulk, where a bot plays to win."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.rules.levels import Foresight
from fivedice.solver.advice import Solver
from fivedice.solver.distributions import Distributions
from fivedice.solver.kernels.compiling import compile_for
from fivedice.solver.kernels.dice import key_for
from fivedice.solver.kernels.distributions import Index
from fivedice.solver.kernels.duels import Bots, DuelWorkspace, play_duels
from fivedice.solver.kernels.layout import layout_of
from fivedice.solver.lattice import KEEPS, links
from fivedice.solver.payoffs import payoffs_of
from fivedice.solver.states import slots_of
from fivedice.solver.tables import Progress
from fivedice.solver.threads import core_count, thread_pool

_GAMES_PER_CHUNK = 250


class Duels:
    """Making one is slow: it unpacks the whole table of distributions, and compiles."""

    def __init__(self, solver: Solver, chances: Distributions, bots: Sequence[Foresight]) -> None:
        self._rules = rules = solver.rules
        rows = [chances.row(row) for row in range(len(solver.table))]
        sizes = np.array([row.size for row in rows])
        lengths = np.array([row.shape[1] for row in rows])
        index = Index(sizes.cumsum() - sizes, lengths, slots_of(rules))
        columns = Bots(*map(np.array, zip(*bots, strict=True)))
        tables = (solver.table, np.concatenate(rows, axis=None), index)
        self._shared = (columns, *tables, payoffs_of(rules), layout_of(rules), links())
        no_games = np.zeros((0, 2), np.int16)
        compile_for(play_duels, no_games, 0, key_for(0), *self._shared, self._workspace())

    def play(self, games: int, seed: int, progress: Progress | None = None) -> NDArray[np.int16]:
        """The totals, by game and bot. The first bot starts the even games."""
        totals = np.zeros((games, 2), np.int16)

        def play_chunk(first: int) -> int:
            chunk = totals[first : first + _GAMES_PER_CHUNK]
            play_duels(chunk, first, key_for(seed), *self._shared, self._workspace())
            return first + len(chunk)

        with thread_pool(core_count()) as pool:
            for played in pool.map(play_chunk, range(0, games, _GAMES_PER_CHUNK)):
                if progress:
                    progress(played / games)
        return totals

    def _workspace(self) -> DuelWorkspace:
        rules = self._rules
        return DuelWorkspace(
            cards=np.zeros((2, 3), np.int64),
            shares=np.zeros(2 * rules.highest_total, np.int32),
            endings=np.zeros((*payoffs_of(rules).endings_shape, 2)),
            keeps=np.zeros((ROLLS_PER_TURN, len(KEEPS), 2)),
            options=np.zeros((len(KEEPS), 2)),
            moves=np.zeros(len(KEEPS), np.int64),
        )
