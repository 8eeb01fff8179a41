"""The table of distributions: for every state, the chance of each number of points still to come.

Chances are scaled to whole numbers, and rounded as running sums so that errors do not add up. The
cache file lists where each row ends, and then holds the rows. Each row is compressed by itself, so
that a question unpacks only the few that it needs.
"""

import zlib
from functools import lru_cache

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.advice import Solver
from fivedice.solver.cache import CacheFile
from fivedice.solver.payoffs import Chances, Table, payoffs_of
from fivedice.solver.precision import CHANCE_SCALE
from fivedice.solver.states import slots_of
from fivedice.solver.tables import Progress

DISTRIBUTIONS_FILE = CacheFile("spreads", b"fivedice distributions 1")

_ROWS_KEPT_UNPACKED = 512


def _pack_row(chances: Table) -> bytes:
    """The low bytes come first. The high ones are nearly all 0, and compress well together."""
    sums = chances.cumsum(axis=1, dtype=float)
    sums *= CHANCE_SCALE / sums[:, -1:]
    scaled = np.diff(np.rint(sums).astype("<u2"), axis=1, prepend=np.uint16(0))
    scaled = scaled[:, : np.flatnonzero(scaled.any(axis=0))[-1] + 1]
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return (
        packer.compress(scaled.ravel().view(np.uint8).reshape(-1, 2).T.tobytes()) + packer.flush()
    )


class Distributions:
    def __init__(self, rules: RuleSet, body: memoryview) -> None:
        self._upper = payoffs_of(rules).upper_boxes
        self._slots = slots_of(rules)
        self._ends = np.frombuffer(body, "<u4", payoffs_of(rules).table_shape[0] + 1)
        self._packed = body[self._ends.nbytes :]
        self._recent = lru_cache(_ROWS_KEPT_UNPACKED)(self.row)

    @classmethod
    def load(cls, solver: Solver, progress: Progress | None = None) -> "Distributions":
        def build() -> bytes:
            if progress:
                progress(0.0)
            from fivedice.solver.build_distributions import build_distributions

            rows = build_distributions(solver.rules, solver.table, _pack_row, progress)
            return b"".join([np.cumsum([0, *map(len, rows)]).astype("<u4").tobytes(), *rows])

        return cls(solver.rules, DISTRIBUTIONS_FILE.load(solver.rules, build))

    def at(self, row: int, subtotal: int) -> Chances:
        chances: Chances = self._recent(row)[self._slots[row & self._upper, subtotal]]
        return chances

    def row(self, row: int) -> Chances:
        """The chances by slot (see `slots_of`) and points."""
        slots = int(self._slots[row & self._upper].max()) + 1
        packed = self._packed[self._ends[row] : self._ends[row + 1]]
        if not packed:  # A full card has no points to come.
            return np.full((slots, 1), CHANCE_SCALE, np.uint16)
        low, high = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(2, slots, -1)
        return np.asarray(high * np.uint16(256) + low, np.uint16)
