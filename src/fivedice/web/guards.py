"""What is turned away before any route sees it, and the headers on every answer."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fivedice.app.wording import read_in
from fivedice.web.errors import bare_error, json_error
from fivedice.web.language import wishes_in
from fivedice.web.site import Site

LARGEST_BODY = 64 * 1024
LONGEST_ADDRESS = 8 * 1024
MOST_PARAMETERS = 100
# This route has limits of its own, and reads nothing before it has seen the key.
_UPLOADS = "/api/v1/imports"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "manifest-src 'self'; worker-src 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


# How a request gets to its answer. A server makes some wait their turn.
Serve = Callable[[ASGIApp, Scope, Receive, Send], Awaitable[None]]


async def serve_at_once(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    await app(scope, receive, send)


class Guards:
    def __init__(self, app: ASGIApp, site: Site, serve: Serve) -> None:
        self._serve = serve
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        path: str = scope["path"]
        read_in(wishes_in(Request(scope)))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                static = path.startswith("/static/") and message["status"] < 400
                # Any other answer may hold a key.
                headers["Cache-Control"] = "max-age=31536000, immutable" if static else "no-store"
            await send(message)

        app: ASGIApp | None = _refuse_other_sites(self._site, Headers(scope=scope))
        if app is None:
            app = self._app if path == _UPLOADS else _refuse_long_address(scope)
        if app is None:
            app, receive = await self._limit_body(receive)
        await self._serve(app, scope, receive, send_with_headers)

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


def _refuse_long_address(scope: Scope) -> Response | None:
    query: bytes = scope["query_string"]
    if len(scope["path"]) + len(query) <= LONGEST_ADDRESS and query.count(b"&") < MOST_PARAMETERS:
        return None
    message = (
        f"An address can be up to {LONGEST_ADDRESS // 1024} KB, "
        f"with up to {MOST_PARAMETERS} parameters."
    )
    return bare_error(scope, HTTPStatus.REQUEST_URI_TOO_LONG, "address_too_long", message)


def _refuse_other_sites(site: Site, headers: Headers) -> Response | None:
    """Stop other websites from using a visitor's browser to reach this server."""
    host = headers.get("host", "")
    if not site.answers_to(host):
        message = "This server does not answer to that name. Use the link it printed."
        return json_error(HTTPStatus.FORBIDDEN, "foreign_host", message)
    if "origin" in headers and not site.is_own_origin(headers["origin"], host):
        message = "Pages from other sites cannot use this server."
        return json_error(HTTPStatus.FORBIDDEN, "foreign_origin", message)
    return None
