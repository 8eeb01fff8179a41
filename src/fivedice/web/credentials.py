"""Keys and tokens on the wire: HttpOnly cookies for browsers, and bearer values for scripts."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from fivedice.host.access import Visitor
from fivedice.host.door import Credentials
from fivedice.web.context import TheClub

# Named after the house, since two servers on one computer would share their cookies.
_KEY_COOKIE = "fivedice_house_{}"
_TOKEN_COOKIE = "fivedice_pass_{}"
_TOKEN_HEADER = "Fivedice-Token"
_RETRY_HEADER = "Idempotency-Key"
_SHORTEST_RETRY_KEY = 32  # A token is made from it, so a short one could be guessed.
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _shown(request: Request, bearer: _Bearer, club: TheClub) -> Credentials:
    secret = request.headers.get(_RETRY_HEADER, "")
    retry = secret if len(secret) >= _SHORTEST_RETRY_KEY else None
    if bearer:
        return Credentials(bearer.credentials, bearer.credentials, retry)
    names = (name.format(club.door.house_id) for name in (_KEY_COOKIE, _TOKEN_COOKIE))
    key, token = map(request.cookies.get, names)
    return Credentials(key, token, retry)


TheCredentials = Annotated[Credentials, Depends(_shown)]


async def _visitor(id: str, shown: TheCredentials, club: TheClub) -> Visitor:
    # A trip to another thread takes far longer than this look-up does.
    with club.host.database.if_free() as free:
        if free:
            return club.door.visitor(id, shown)
    return await run_in_threadpool(club.door.visitor, id, shown)


def _house(shown: TheCredentials, club: TheClub) -> None:
    club.door.check_house(shown)


TheVisitor = Annotated[Visitor, Depends(_visitor)]
ANY_VISITOR = [Depends(_visitor)]
HOUSE_ONLY = [Depends(_house)]


class Wallet:
    """Where the answer to a request puts what its sender is to keep."""

    def __init__(self, request: Request, response: Response, club: TheClub) -> None:
        self._response = response
        self._house_id = club.door.house_id
        # Browsers name their origin on every request that changes something.
        self._origin = request.headers.get("origin")
        self._secure = (self._origin or club.site.public or "").startswith("https:")

    def keep_key(self, key: str) -> None:
        self._set_cookie(_KEY_COOKIE, key)

    def keep_token(self, token: str) -> None:
        self._set_cookie(_TOKEN_COOKIE, token)
        if self._origin is None:
            self._response.headers[_TOKEN_HEADER] = token

    def _set_cookie(self, name: str, value: str) -> None:
        name = name.format(self._house_id)
        self._response.set_cookie(
            name, value, _COOKIE_SECONDS, secure=self._secure, httponly=True, samesite="lax"
        )


TheWallet = Annotated[Wallet, Depends()]
