"""The table of expected points, cached as little-endian float32."""

from collections.abc import Callable

from fivedice.solver.cache import CacheFile
from fivedice.solver.payoffs import Table

Progress = Callable[[float], object]

TABLE_FILE = CacheFile("table", b"fivedice expected points 3")


def table_bytes(table: Table) -> memoryview:
    return table.astype("<f4", copy=False).data.cast("B")
