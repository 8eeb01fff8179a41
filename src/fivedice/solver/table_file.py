"""The table of expected points, cached as little-endian float32."""

from collections.abc import Callable

from fivedice.rules import RuleSet
from fivedice.solver.cache import CacheFile
from fivedice.solver.payoffs import Table

Progress = Callable[[float], object]

TABLE_FILE = CacheFile("table", b"fivedice expected points 2")


def table_bytes(table: Table) -> bytes:
    return table.astype("<f4").tobytes()


def for_kernels(table: Table, rules: RuleSet) -> Table:
    """A copy in which the upper bonus is paid at the very end, as the kernels expect."""
    copy = table.copy()
    copy[:, -1] += rules.upper_bonus
    return copy
