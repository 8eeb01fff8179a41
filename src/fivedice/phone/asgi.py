"""Putting one request through the web app, with no server and no event loop."""

import time
import traceback
from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from starlette.types import ASGIApp, Message

from fivedice.web.long_work import PAUSE

# A move that comes meanwhile waits for one step, and for the saving of what that step has changed.
STEP_SECONDS = 0.2


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class _Pause:
    """Awaiting it suspends the whole request, as far as `Asking.go_on`."""

    def __init__(self, done: float) -> None:
        self._done = done

    def __await__(self) -> Generator[float, None, None]:
        yield self._done


class Asking:
    """One request. `address` is a path from the app's root, with its query."""

    def __init__(
        self, web: ASGIApp, method: str, address: str, headers: dict[str, str], body: bytes
    ) -> None:
        self.done = 0.0
        self._sent: list[Message] = []
        scope = _scope(method, address, headers) | {PAUSE: self._pause_if_due}

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            self._sent.append(message)

        self._request = web(scope, receive, send).__await__()

    def go_on(self) -> Answer | None:
        """None if it is long work, and has paused. Nothing else in the app really waits here."""
        self._pause_due = time.monotonic() + STEP_SECONDS
        try:
            with suppress(StopIteration):
                self.done = self._request.send(None)
                return None
        except Exception:
            if not self._sent:
                raise
            traceback.print_exc()  # Starlette raises a crash again after it has answered it.
        start, *pieces = self._sent
        answered = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
        return Answer(start["status"], answered, b"".join(piece["body"] for piece in pieces))

    def give_up(self) -> None:
        self._request.close()

    async def _pause_if_due(self, done: float) -> None:
        if time.monotonic() > self._pause_due:
            await _Pause(done)


def _scope(method: str, address: str, headers: dict[str, str]) -> dict[str, object]:
    path, _, query = address.partition("?")
    # Only the app's own pages can reach the worker, so each request counts as a local one.
    given = {name: value for name, value in headers.items() if name != "origin"}
    return {
        "type": "http",
        "method": method,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(n.encode(), v.encode()) for n, v in {**given, "host": "localhost"}.items()],
    }
