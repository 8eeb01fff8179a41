"""Files that may be too large for memory, on their way in and out."""

from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from fivedice.records.exchange.limits import TELLING_BYTES, check_size
from fivedice.records.exchange.spool import needing_room

_PIECE_BYTES = 1 << 20


async def upload(request: Request, if_large: Path) -> bytes | Path:
    """The request's body, or else the file that it has been written to."""
    start, size, announced = b"", 0, int(request.headers.get("content-length", 0))
    waiting = bytearray()
    async for piece in request.stream():
        start, size = start + piece[: TELLING_BYTES - len(start)], size + len(piece)
        if size >= TELLING_BYTES:
            check_size(start, max(announced, size))
        waiting += piece
        if len(waiting) > _PIECE_BYTES:
            _append(if_large, waiting)
    if size <= _PIECE_BYTES:
        return bytes(waiting)
    _append(if_large, waiting)
    return if_large


def _append(path: Path, waiting: bytearray) -> None:
    with needing_room(), path.open("ab") as file:
        file.write(waiting)
    waiting.clear()


class Download(Response):
    """Starlette's own needs threads, which the phone app lacks."""

    def __init__(
        self, file: Path, when_sent: Callable[[], object], headers: dict[str, str], kind: str
    ) -> None:
        super().__init__(None, 200, headers | {"Content-Length": str(file.stat().st_size)}, kind)
        self._file, self._when_sent = file, when_sent

    async def __call__(self, _scope: Scope, _receive: Receive, send: Send) -> None:
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            with self._file.open("rb") as file:
                while piece := file.read(_PIECE_BYTES):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            self._when_sent()
