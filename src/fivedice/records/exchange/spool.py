"""Games' moves on their way from a file into the book. They wait in a temporary file."""

import marshal
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message

Moves = Sequence[tuple[str, str]]


@contextmanager
def needing_room() -> Iterator[None]:
    """Around the writing of a temporary file."""
    try:
        yield
    except OSError as error:
        message = Message("There is no room for a temporary file. Free some space, then try again.")
        raise FivediceError("not_saved", message) from error


class Spool:
    def __init__(self) -> None:
        with needing_room():
            self._file = tempfile.TemporaryFile()  # noqa: SIM115  # It lasts as long as its games.
        weakref.finalize(self, self._file.raw.close)

    def keep(self, moves: Moves) -> Moves:
        start, size = self._file.seek(0, 2), self._file.write(marshal.dumps([*moves]))
        self._file.flush()
        return _KeptMoves(self, start, size, len(moves))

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
