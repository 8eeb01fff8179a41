"""Every refusal leaves in one shape: JSON for the API, and a page for people."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from fivedice.app.wording import Text, for_reader
from fivedice.host.access import NoKeyError, NotAllowedError
from fivedice.host.guesses import WINDOW_SECONDS
from fivedice.rules import FivediceError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.web.templating import render

_CODES_BY_STATUS = {
    HTTPStatus.NOT_FOUND: ("no_such_game", "no_such_import", "no_such_player"),
    HTTPStatus.CONFLICT: ("stale_version", "house_rules_exist"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("file_too_large",),
    HTTPStatus.TOO_MANY_REQUESTS: ("too_many_tries",),
    HTTPStatus.SERVICE_UNAVAILABLE: (
        *("solver_not_ready", "not_saved", "not_read", "server_busy"),
        *("bad_database", "newer_database", "damaged_game"),
    ),
}
_HTTP_REFUSALS: dict[int, tuple[str, str]] = {
    HTTPStatus.NOT_FOUND: ("not_found", Message("There is nothing at this address.")),
    HTTPStatus.METHOD_NOT_ALLOWED: ("bad_method", "This address does not take that method."),
}
_STATUS_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": str(WINDOW_SECONDS)},
}
_PAGE_TITLES: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: Message("Come on in"),
    HTTPStatus.FORBIDDEN: Message("Come on in"),
    HTTPStatus.NOT_FOUND: Message("Not found"),
    HTTPStatus.UNPROCESSABLE_ENTITY: Message("That will not work"),
}
_NOT_JSON = "Send a JSON object, with the header Content-Type: application/json."


class Refusal(BaseModel):
    code: str
    message: Text


class ErrorView(BaseModel):
    error: Refusal


def json_error(status: int, code: str, message: str) -> Response:
    body = ErrorView(error=Refusal(code=code, message=message))
    return JSONResponse(body.model_dump(), status, _STATUS_HEADERS.get(status))


def bare_error(scope: Scope, status: int, code: str, message: str) -> Response:
    """For a request that is not to cost even the making of a page."""
    if scope["path"].startswith("/api/"):
        return json_error(status, code, message)
    return PlainTextResponse(for_reader(message), status)


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(FivediceError)
    async def refused(request: Request, error: FivediceError) -> Response:
        return _answer(request, _status_of(error), error.code, error.message)

    @app.exception_handler(RequestValidationError)
    async def misshapen(request: Request, error: RequestValidationError) -> Response:
        message = _explain(error.errors()[0])
        return _answer(request, HTTPStatus.UNPROCESSABLE_ENTITY, "bad_request", message)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.BAD_REQUEST:  # FastAPI could not decode the body.
            return _answer(request, HTTPStatus.UNPROCESSABLE_ENTITY, "bad_request", _NOT_JSON)
        code, message = _HTTP_REFUSALS.get(error.status_code, ("bad_request", f"{error.detail}."))
        response = _answer(request, error.status_code, code, message)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(UnicodeEncodeError)
    async def not_text(request: Request, _error: Exception) -> Response:
        """JSON can hold half of a surrogate pair, which no file or database can."""
        message = Message("That holds something that is not valid text. Please retype it.")
        return _answer(request, HTTPStatus.UNPROCESSABLE_ENTITY, "bad_request", message)

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, _error: Exception) -> Response:
        message = Message("The request was cut off. Please send it again.")
        return _answer(request, HTTPStatus.UNPROCESSABLE_ENTITY, "bad_request", message)

    @app.exception_handler(Exception)
    async def crashed(request: Request, _error: Exception) -> Response:
        message = Message(
            "Something went wrong in fivedice. Your saved games are safe; please try again."
        )
        return _answer(request, HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", message)


def _status_of(error: FivediceError) -> int:
    if isinstance(error, NoKeyError):
        return HTTPStatus.UNAUTHORIZED
    if isinstance(error, NotAllowedError):
        return HTTPStatus.FORBIDDEN
    listed = (status for status, codes in _CODES_BY_STATUS.items() if error.code in codes)
    return next(listed, HTTPStatus.UNPROCESSABLE_ENTITY)


def _answer(request: Request, status: int, code: str, message: str) -> Response:
    if request.url.path.startswith("/api/"):
        return json_error(status, code, message)
    if code == "solver_not_ready":
        return render(request, "waiting", {"message": message}, status, {"Refresh": "1"})
    context = {
        "title": _PAGE_TITLES.get(status, Message("Something is wrong")),
        "message": message,
        "locked": status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN),
        "damaged_game": request.path_params.get("id") if code == "damaged_game" else None,
    }
    headers = _STATUS_HEADERS.get(status)
    return render(request, "error", context, status, headers)


def _explain(problem: Mapping[str, Any]) -> str:
    # A union adds the name of the type it tried, such as "list[int]", after the field's.
    names = [part for part in problem["loc"][1:] if isinstance(part, str) and "[" not in part]
    match problem["type"]:
        case "union_tag_not_found":
            return 'The field "type" is missing.'
        case "union_tag_invalid":
            return f'The field "type" must be one of {problem["ctx"]["expected_tags"]}.'
        case "value_error":
            return str(problem["ctx"]["error"])
        case _ if not names:
            return _NOT_JSON
        case "missing":
            return f"The field {quoted(names[-1])} is missing."
        case "extra_forbidden":
            return f"This request takes no field {quoted(names[-1])}. Leave it out."
        case _:
            return f"The field {quoted(names[-1])} is wrong. {problem['msg']}."
