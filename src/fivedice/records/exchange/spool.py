"""Games' moves on their way from a file into the book. They wait in a temporary file."""

import marshal
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

Moves = Sequence[tuple[str, str]]


class Spool:
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115  # It lasts as long as its games.
        weakref.finalize(self, self._file.close)

    def keep(self, moves: Moves) -> Moves:
        start = self._file.seek(0, 2)
        return _KeptMoves(self, start, self._file.write(marshal.dumps([*moves])), len(moves))

    def read(self, start: int, size: int) -> Moves:
        self._file.seek(start)
        moves: Moves = marshal.loads(self._file.read(size))  # It wrote them itself.
        return moves


class _KeptMoves(Sequence[tuple[str, str]]):
    __slots__ = ("_count", "_size", "_spool", "_start")

    def __init__(self, spool: Spool, start: int, size: int, count: int) -> None:
        self._spool, self._start, self._size, self._count = spool, start, size, count

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._spool.read(self._start, self._size))

    def __getitem__(self, at: Any) -> Any:  # noqa: ANN401  # A place or a slice.
        return self._spool.read(self._start, self._size)[at]
