"""The table of expected points, cached as little-endian float32."""

from collections.abc import Callable

import numpy as np

from fivedice.rules import RuleSet
from fivedice.solver.cache import CacheFile
from fivedice.solver.payoffs import Table, payoffs_of

Progress = Callable[[float], object]

TABLE_FILE = CacheFile("table", b"fivedice expected points 1")


def load_table(rules: RuleSet, progress: Progress | None = None) -> Table:
    def build() -> bytes:
        if progress:
            progress(0.0)
        from fivedice.solver.solve import solve

        return table_bytes(solve(rules, progress))

    return np.frombuffer(TABLE_FILE.load(rules, build), "<f4").reshape(
        payoffs_of(rules).table_shape
    )


def table_bytes(table: Table) -> bytes:
    return table.astype("<f4").tobytes()


def for_kernels(table: Table, rules: RuleSet) -> Table:
    """With the upper bonus paid at the very end."""
    copy = table.copy()
    copy[:, -1] += rules.upper_bonus
    return copy
