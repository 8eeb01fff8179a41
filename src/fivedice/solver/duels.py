"""Two-player games in bulk, where a bot plays to win."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fivedice.rules.dice import ROLLS_PER_TURN
from fivedice.rules.levels import Foresight
from fivedice.solver.advice import Solver
from fivedice.solver.distributions import Distributions
from fivedice.solver.kernels.compiling import core_count, ready
from fivedice.solver.kernels.duels import Bots, Desk, play_duels
from fivedice.solver.kernels.layout import layout_of
from fivedice.solver.kernels.spreading import Shelf
from fivedice.solver.kernels.throwing import key_for
from fivedice.solver.lattice import KEEPS, links
from fivedice.solver.payoffs import payoffs_of
from fivedice.solver.states import slots_of
from fivedice.solver.tables import Progress
from fivedice.solver.workers import workers

_GAMES_PER_SHARE = 250


class Duels:
    """Unpacks the whole table of distributions, and compiles."""

    def __init__(self, solver: Solver, spreads: Distributions, sights: Sequence[Foresight]) -> None:
        self._rules = rules = solver.rules
        rows = [spreads.row(row) for row in range(len(solver.table))]
        sizes = np.array([row.size for row in rows])
        lengths = np.array([row.shape[1] for row in rows])
        shelf = Shelf(sizes.cumsum() - sizes, lengths, slots_of(rules))
        bots = Bots(*(np.array(column) for column in zip(*sights, strict=True)))
        tables = (solver.table, np.concatenate(rows, axis=None), shelf)
        self._shared = (bots, *tables, payoffs_of(rules), layout_of(rules), links())
        ready(play_duels, np.zeros((0, 2), np.int16), 0, key_for(0), *self._shared, self._desk())

    def play(self, games: int, seed: int, progress: Progress | None = None) -> NDArray[np.int16]:
        """The totals, by game and bot. The first bot starts the even games."""
        totals = np.zeros((games, 2), np.int16)

        def play_share(first: int) -> int:
            share = totals[first : first + _GAMES_PER_SHARE]
            play_duels(share, first, key_for(seed), *self._shared, self._desk())
            return first + len(share)

        with workers(core_count()) as pool:
            for played in pool.map(play_share, range(0, games, _GAMES_PER_SHARE)):
                if progress:
                    progress(played / games)
        return totals

    def _desk(self) -> Desk:
        rules = self._rules
        return Desk(
            cards=np.zeros((2, 3), np.int64),
            shares=np.zeros(2 * rules.highest_total, np.int32),
            endings=np.zeros((2, *payoffs_of(rules).row_gains.shape, 2)),
            keeps=np.zeros((ROLLS_PER_TURN, len(KEEPS), 2)),
            options=np.zeros((len(KEEPS), 2)),
            moves=np.zeros(len(KEEPS), np.int64),
        )
