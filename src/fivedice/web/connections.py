"""What one connection may cost before, and after, a route sees its request.

Uvicorn waits for ever for a request and for a reader, and parses all that arrives at once. Its
`http` setting takes a protocol class. Of the parent's insides, this one relies on `conn` (the h11
parser), `app_state`, `flow.read_paused`, `on_response_complete` and `send_400_response`.
"""

import asyncio
import time
from http import HTTPStatus
from typing import ClassVar

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from fivedice.web.errors import json_error

HEAD_SECONDS = 10
BODY_SECONDS = 20
# A file that is being imported earns another second with each so many bytes.
SLOWEST_UPLOAD = 8 * 1024
UNREAD_ANSWER_SECONDS = 60
LARGEST_HEAD = 16 * 1024
MOST_HEADERS = 200
MOST_CONNECTIONS = 8000
# The name, in a request's state, of what to call once it has shown a key or a pass.
TRUST_CONNECTION = "trust_connection"

_LOOK_EVERY_SECONDS = 2
# A stranger's bytes are parsed in pieces, for a millisecond at a time.
_PIECE, _PARSING_SECONDS, _REST_SECONDS = 1024, 0.001, 0.05
_MOST_UNPARSED = 1024 * 1024

_BAD_HTTP = (
    f"That is not an HTTP request, or its head is over {LARGEST_HEAD // 1024} KB "
    f"or {MOST_HEADERS} lines."
)
_TOO_SLOW = "The request took too long to arrive. Please send it again."


class Connection(H11Protocol):
    """It is trusted only while it serves someone with a key or a pass.

    An eighth of all connections may be untrusted. Beyond that, each new one ends the oldest of
    them, so that holding connections open keeps nobody out.
    """

    most: ClassVar[int] = MOST_CONNECTIONS
    _untrusted: ClassVar[dict["Connection", None]] = {}  # A set that keeps its order.
    _open: ClassVar[set["Connection"]] = set()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._open.add(self)
        self._later = asyncio.get_running_loop().call_later
        self.app_state = {TRUST_CONNECTION: self._trust}
        self._unparsed = bytearray()
        self._resting = self._refused = False
        self._head_lines = self._answers = 0
        self._stage: object = (self._answers, self.conn.their_state)
        self._seconds_in_stage = self._bytes_in_stage = 0
        self._seconds_unread = self._bytes_unread = 0
        self._next_look = self._later(_LOOK_EVERY_SECONDS, self._check_deadlines)
        self._distrust()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        self._open.discard(self)
        self._untrusted.pop(self, None)
        self._unparsed.clear()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        if len(self._unparsed) > _MOST_UNPARSED:
            self.transport.abort()
        else:
            self._parse()

    def on_response_complete(self) -> None:
        self._answers += 1
        # A large download must not be ended to make room.
        if not (self.transport.is_closing() or self.transport.get_write_buffer_size()):
            self._distrust()
        super().on_response_complete()
        if self._unparsed:
            self._parse()

    def send_400_response(self, msg: str) -> None:  # noqa: ARG002
        self._refuse(HTTPStatus.BAD_REQUEST, "bad_http", _BAD_HTTP)

    def _trust(self) -> None:
        self._untrusted.pop(self, None)

    def _distrust(self) -> None:
        self._untrusted.pop(self, None)
        self._untrusted[self] = None
        if len(self._untrusted) > self.most // 8 or len(self._open) > self.most:
            oldest = next(iter(self._untrusted))
            del self._untrusted[oldest]
            oldest.transport.abort()

    def _parse(self) -> None:
        until = time.perf_counter() + _PARSING_SECONDS
        while self._unparsed and self._expects_more() and not self._resting:
            is_trusted = self not in self._untrusted
            piece = bytes(self._unparsed if is_trusted else self._unparsed[:_PIECE])
            del self._unparsed[: len(piece)]
            self._parse_piece(piece)
            if self._unparsed and time.perf_counter() > until:
                self._resting = True
                self._later(_REST_SECONDS, self._end_rest)
        if self.transport.is_closing():
            return
        if self._unparsed or self._refused:
            self.transport.pause_reading()
        elif not self.flow.read_paused:
            self.transport.resume_reading()

    def _expects_more(self) -> bool:
        is_open = not (self._refused or self.transport.is_closing())
        return is_open and self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _parse_piece(self, piece: bytes) -> None:
        if self.conn.their_state is h11.IDLE:
            self._head_lines += piece.partition(b"\r\n\r\n")[0].count(b"\n")
            if self._head_lines > MOST_HEADERS:
                self.send_400_response(_BAD_HTTP)
                return
        super().data_received(piece)
        if self.conn.their_state is not h11.IDLE:
            self._head_lines = 0
        if self not in self._untrusted:
            self._bytes_in_stage += len(piece)

    def _end_rest(self) -> None:
        self._resting = False
        self._parse()

    def _check_deadlines(self) -> None:
        self._next_look = self._later(_LOOK_EVERY_SECONDS, self._check_deadlines)
        if self._is_left_unread():
            self.transport.abort()
        elif self._is_overdue():
            self._refuse(HTTPStatus.REQUEST_TIMEOUT, "too_slow", _TOO_SLOW)

    def _is_left_unread(self) -> bool:
        unread = self.transport.get_write_buffer_size()
        is_stalled = unread > 0 and unread >= self._bytes_unread
        self._seconds_unread = self._seconds_unread + _LOOK_EVERY_SECONDS if is_stalled else 0
        self._bytes_unread = unread
        return self._seconds_unread >= UNREAD_ANSWER_SECONDS

    def _is_overdue(self) -> bool:
        state = self.conn.their_state
        if (stage := (self._answers, state)) != self._stage:
            self._stage, self._seconds_in_stage, self._bytes_in_stage = stage, 0, 0
            return False
        self._seconds_in_stage += _LOOK_EVERY_SECONDS
        if state is h11.SEND_BODY:
            earned = 0 if self._has_answered() else self._bytes_in_stage / SLOWEST_UPLOAD
            return self._seconds_in_stage >= BODY_SECONDS + earned
        return state is h11.IDLE and self._seconds_in_stage >= HEAD_SECONDS

    def _has_answered(self) -> bool:
        return self.conn.our_state not in (h11.IDLE, h11.SEND_RESPONSE)

    def _refuse(self, status: HTTPStatus, code: str, message: str) -> None:
        if self._refused or self.transport.is_closing():
            return
        self._refused = True
        # The short wait keeps a sender of nonsense from having all of the server's time.
        self._later(_REST_SECONDS, self._close_with, status, code, message)

    def _close_with(self, status: HTTPStatus, code: str, message: str) -> None:
        # A browser opens connections before it needs them, and would take this for an answer.
        has_asked = self.conn.their_state is not h11.IDLE or self.conn.trailing_data[0]
        is_due = (has_asked or code == "bad_http") and not self._has_answered()
        if is_due and not self.transport.is_closing():
            answer = json_error(status, code, message)
            headers = [*answer.raw_headers, (b"connection", b"close")]
            head = h11.Response(status_code=status, headers=headers, reason=status.phrase)
            self.transport.write(h11.Connection(h11.SERVER).send(head) + answer.body)
        self.transport.close()
