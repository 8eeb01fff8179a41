"""Putting one request through the web app, with no server and no event loop."""

import traceback
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from starlette.types import ASGIApp, Message


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def ask(web: ASGIApp, method: str, address: str, headers: dict[str, str], body: bytes) -> Answer:
    """`address` is a path from the app's root, with its query."""
    path, _, query = address.partition("?")
    # Only the app's own pages can reach the worker, so each request counts as a local one.
    given = {name: value for name, value in headers.items() if name != "origin"}
    scope = {
        "type": "http",
        "method": method,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(n.encode(), v.encode()) for n, v in {**given, "host": "localhost"}.items()],
    }
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        sent.append(message)

    try:
        # Nothing in the app really waits here, so one step takes the request to its end.
        with suppress(StopIteration):
            web(scope, receive, send).__await__().send(None)
    except Exception:
        if not sent:
            raise
        traceback.print_exc()  # Starlette raises a crash again after it has answered with an error.
    start, *pieces = sent
    answered = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
    return Answer(start["status"], answered, b"".join(piece["body"] for piece in pieces))
