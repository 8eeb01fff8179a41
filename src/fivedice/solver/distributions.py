"""The table of distributions: for every state, the chance of each number of points still to come.

Chances are scaled to whole numbers, and rounded as running sums so that errors do not add up. The
cache file lists where each row ends, and then holds the rows. Each row is compressed by itself, so
that a question reads and unpacks only the few that it needs.
"""

import zlib
from functools import lru_cache

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.advice import Solver
from fivedice.solver.cache import BodyOnDisk, CacheFile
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
    def __init__(self, rules: RuleSet, body: memoryview | BodyOnDisk) -> None:
        self._upper = payoffs_of(rules).upper_boxes
        self._slots = slots_of(rules)
        self._body = body
        first_row = (payoffs_of(rules).table_shape[0] + 1) * np.dtype("<u4").itemsize
        self._ends = np.frombuffer(body[0:first_row], "<u4") + first_row

    @classmethod
    def load(cls, solver: Solver, progress: Progress | None = None) -> "Distributions":
        def build() -> bytes:
            if progress:
                progress(0.0)
            from fivedice.solver.build_distributions import build_distributions

            rows = build_distributions(solver.rules, solver.table, _pack_row, progress)
            return b"".join([np.cumsum([0, *map(len, rows)]).astype("<u4").tobytes(), *rows])

        rules = solver.rules
        if on_disk := DISTRIBUTIONS_FILE.open(rules):
            return cls(rules, on_disk)
        built = DISTRIBUTIONS_FILE.load(rules, build)
        return cls(rules, DISTRIBUTIONS_FILE.open(rules) or built)

    def at(self, row: int, subtotal: int) -> Chances:
        chances: Chances = _recent_row(self, row)[self._slots[row & self._upper, subtotal]]
        return chances

    def row(self, row: int) -> Chances:
        """The chances by slot (see `slots_of`) and points."""
        slots = int(self._slots[row & self._upper].max()) + 1
        packed = self._body[self._ends[row] : self._ends[row + 1]]
        if not packed:  # A full card has no points to come.
            return np.full((slots, 1), CHANCE_SCALE, np.uint16)
        low, high = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(2, slots, -1)
        return np.asarray(high * np.uint16(256) + low, np.uint16)


# One cache for all rule sets, so that its memory does not grow with their number.
_recent_row = lru_cache(_ROWS_KEPT_UNPACKED)(Distributions.row)
