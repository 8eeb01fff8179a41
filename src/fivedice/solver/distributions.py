"""The table of distributions: for every state, the chance of each number of points still to come.

Chances are scaled to whole numbers, and rounded as running sums so that errors do not add up. The
cache file lists where each row starts and ends, and then holds the rows. Each is packed by itself,
so that a question reads and unpacks only the few that it needs.

A slot's chances are much like those of the slot before, so a row holds only the changes: its length
and their number, a bit for each chance that changes, a byte for each change, and two more bytes for
those marked as `_LARGE`. That is smaller than zlib makes it, in a fifth of the time.
"""

from functools import lru_cache, partial
from typing import BinaryIO

import numpy as np

from fivedice.rules import RuleError, RuleSet
from fivedice.rules.levels import TOO_LARGE_FOR_CHANCES
from fivedice.solver.advice import Solver
from fivedice.solver.cache import BodyOnDisk, CacheFile
from fivedice.solver.payoffs import Chances, payoffs_of
from fivedice.solver.precision import CHANCE_SCALE, TAIL_FINENESS
from fivedice.solver.states import slots_of
from fivedice.solver.table_file import Progress

DISTRIBUTIONS_FILE = CacheFile("spreads", b"fivedice distributions 3")

_ROWS_KEPT_UNPACKED = 512
_LARGE = -128


def _pack_row(tails: Chances) -> bytes:
    beyond = ((tails + TAIL_FINENESS // 2) // TAIL_FINENESS).view(np.int16)
    beyond = beyond[:, : np.count_nonzero(beyond.max(axis=0)) + 1]
    chances = np.empty_like(beyond)
    chances[:, 0] = CHANCE_SCALE - beyond[:, 0]
    np.subtract(beyond[:, :-1], beyond[:, 1:], out=chances[:, 1:])
    chances[1:] -= chances[:-1].copy()
    is_changed = chances.ravel() != 0
    changes = chances.ravel().compress(is_changed)
    small = changes.astype(np.int8)
    large = np.flatnonzero(np.abs(changes) >= -_LARGE)
    small[large] = _LARGE
    head = np.array([chances.shape[1], len(changes)], "<u4")
    parts = (head, np.packbits(is_changed), small, changes[large].astype("<i2"))
    return b"".join(part.data for part in parts)


def _unpack_row(packed: bytes, slots: int) -> Chances:
    length, count = np.frombuffer(packed, "<u4", 2).tolist()
    bits = np.frombuffer(packed, np.uint8, -(-slots * length // 8), offset=8)
    small = np.frombuffer(packed, np.int8, count, offset=8 + len(bits))
    changes, chances = small.astype(np.int16), np.zeros(slots * length, np.int16)
    changes[small == _LARGE] = np.frombuffer(packed[8 + len(bits) + count :], "<i2")
    chances[np.unpackbits(bits, count=len(chances)).nonzero()] = changes
    return chances.reshape(slots, length).cumsum(axis=0, dtype=np.int16).view(np.uint16)


def _write(solver: Solver, progress: Progress | None, file: BinaryIO) -> None:
    if progress:
        progress(0.0)
    from fivedice.solver.build_distributions import build_distributions

    start, places = file.tell(), np.zeros((len(solver.table), 2), "<u4")
    end = file.write(places.data)
    for row, packed in build_distributions(solver.rules, solver.table, _pack_row, progress):
        places[row] = end, end + len(packed)
        end += file.write(packed)
    file.seek(start)
    file.write(places.data)


class Distributions:
    def __init__(self, rules: RuleSet, body: BodyOnDisk) -> None:
        self._upper = payoffs_of(rules).upper_boxes
        self._slots = slots_of(rules)
        self._body = body
        first_row = payoffs_of(rules).table_shape[0] * 2 * np.dtype("<u4").itemsize
        self._places = np.frombuffer(body[0:first_row], "<u4").reshape(-1, 2)

    @classmethod
    def load(cls, solver: Solver, progress: Progress | None = None) -> "Distributions":
        if solver.rules.has_a_large_table:
            raise RuleError("table_missing", TOO_LARGE_FOR_CHANCES)
        write = partial(_write, solver, progress)
        return cls(solver.rules, DISTRIBUTIONS_FILE.open_or_write(solver.rules, write))

    def at(self, row: int, subtotal: int) -> Chances:
        chances: Chances = _recent_row(self, row)[self._slots[row & self._upper, subtotal]]
        return chances

    def row(self, row: int) -> Chances:
        """The chances by slot (see `slots_of`) and points."""
        slots = int(self._slots[row & self._upper].max()) + 1
        packed = self._body[slice(*self._places[row])]
        if not packed:  # A full card has no points to come.
            return np.full((slots, 1), CHANCE_SCALE, np.uint16)
        return _unpack_row(packed, slots)


# One cache for all rule sets, so that its memory does not grow with their number.
_recent_row = lru_cache(_ROWS_KEPT_UNPACKED)(Distributions.row)
