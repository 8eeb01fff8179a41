"""Keys and tokens on the wire: HttpOnly cookies for browsers, and bearer values for scripts."""

from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.concurrency import run_in_threadpool

from fivedice.host.access import Visitor
from fivedice.host.access_control import AccessControl, Credentials, Device
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.web.context import TheApp, TheSite

# Named after the house, since two servers on one computer would share their cookies.
_KEY_COOKIE = "fivedice_house_{}"
_TOKEN_COOKIE = "fivedice_pass_{}"
_TOKEN_HEADER = "Fivedice-Token"
_RETRY_HEADER = "Idempotency-Key"
_SHORTEST_RETRY_KEY = 32  # A token is made from it, so a short one could be guessed.
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


def shown_in(request: Request, access: AccessControl) -> Credentials:
    secret = request.headers.get(_RETRY_HEADER, "")
    retry = secret if len(secret) >= _SHORTEST_RETRY_KEY else None
    scheme, bearer = get_authorization_scheme_param(request.headers.get("authorization"))
    if bearer and scheme.lower() == "bearer":
        return Credentials(bearer, bearer, retry)
    names = (name.format(access.house_id) for name in (_KEY_COOKIE, _TOKEN_COOKIE))
    key, token = map(request.cookies.get, names)
    return Credentials(key, token, retry)


# FastAPI takes long over each dependency, so these two need no others. They are kinds of
# HTTPBearer only for the schema.


class _Shown(HTTPBearer):
    async def __call__(self, request: Request) -> Credentials:  # type: ignore[override]
        return shown_in(request, request.app.state.app.access)


class _Visiting(HTTPBearer):
    async def __call__(self, request: Request) -> Visitor:  # type: ignore[override]
        access: AccessControl = request.app.state.app.access
        shown = shown_in(request, access)
        return await run_in_threadpool(access.visitor, request.path_params["id"], shown)


_visitor = _Visiting(scheme_name="HTTPBearer")
TheCredentials = Annotated[Credentials, Depends(_Shown(scheme_name="HTTPBearer"))]


def _house(shown: TheCredentials, app: TheApp) -> None:
    app.access.check_house(shown)


def _member(shown: TheCredentials, app: TheApp) -> None:
    app.access.check_belongs(shown)


def _rules_to_solve(shown: TheCredentials, app: TheApp, rules: str = YAHTZEE.id) -> RuleSet:
    return app.house_rules.to_solve(rules, shown)


RulesToSolve = Annotated[RuleSet, Depends(_rules_to_solve)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]


async def _creator(visitor: TheVisitor) -> None:
    visitor.check_in_charge()


ANY_VISITOR = [Depends(_visitor)]
CREATOR_ONLY = [Depends(_creator)]
MEMBERS_ONLY = [Depends(_member)]
HOUSE_ONLY = [Depends(_house)]


class Cookies:
    """What an answer gives its sender to keep. A refusal gives none of it."""

    def __init__(
        self,
        request: Request,
        response: Response,
        shown: TheCredentials,
        app: TheApp,
        site: TheSite,
    ) -> None:
        self._response = response
        self._shown = shown
        self._access = app.access
        # Browsers name their origin on every request that changes something.
        self._origin = request.headers.get("origin")
        self._secure = (self._origin or site.public or "").startswith("https:")

    def grant_key(self, key: str) -> None:
        self._set_cookie(_KEY_COOKIE, key)

    def grant_token(self) -> Device:
        device = self._access.device_of(self._shown)
        self._set_cookie(_TOKEN_COOKIE, device.token)
        if self._origin is None:
            self._response.headers[_TOKEN_HEADER] = device.token
        return device

    def _set_cookie(self, name: str, value: str) -> None:
        name = name.format(self._access.house_id)
        self._response.set_cookie(
            name, value, COOKIE_SECONDS, secure=self._secure, httponly=True, samesite="lax"
        )


TheCookies = Annotated[Cookies, Depends()]
