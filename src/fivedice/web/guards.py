"""What is turned away before any route sees it, and the headers on every answer."""

import re
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fivedice.web.errors import json_error

LARGEST_BODY = 64 * 1024

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Always asked for again, so neither an old card nor an old script outlives a reload.
    "Cache-Control": "no-cache",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app: ASGIApp | None = _refuse_strangers(Headers(scope=scope))
        if app is None:
            app, receive = await self._limit_body(receive)
        await app(scope, receive, send_with_headers)

    async def _limit_body(self, receive: Receive) -> tuple[ASGIApp, Receive]:
        """Count what arrives, since Content-Length may be absent."""
        messages: list[Message] = []
        size = 0
        while not messages or messages[-1].get("more_body"):
            messages.append(await receive())
            size += len(messages[-1].get("body", b""))
            if size > LARGEST_BODY:
                message = f"A request can be up to {LARGEST_BODY // 1024} KB."
                status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                return json_error(status, "body_too_large", message), receive

        async def replay() -> Message:
            return messages.pop(0) if messages else await receive()

        return self._app, replay


def _refuse_strangers(headers: Headers) -> Response | None:
    """Stop other websites from using a visitor's browser to reach this server."""
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        message = "This server only answers at localhost or 127.0.0.1. Use the link it printed."
        return json_error(HTTPStatus.FORBIDDEN, "foreign_host", message)
    own = f"http://{host}".lower()
    if headers.get("origin", own).lower() != own:
        message = "Pages from other sites cannot use this server."
        return json_error(HTTPStatus.FORBIDDEN, "foreign_origin", message)
    return None
