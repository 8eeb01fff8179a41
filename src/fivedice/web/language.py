"""A device's own choice of language, which goes before its browser's."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response

from fivedice.app.languages import language_for
from fivedice.web.credentials import COOKIE_SECONDS

_COOKIE = "fivedice_language"

router = APIRouter()


def wishes_in(request: Request) -> str:
    return f"{request.cookies.get(_COOKIE, '')},{request.headers.get('accept-language', '')}"


@router.post("/language/{language}", status_code=HTTPStatus.NO_CONTENT)
def choose_language(language: str, response: Response) -> None:
    """A script could set the cookie too, but Safari would then forget it after a week."""
    response.set_cookie(_COOKIE, language_for(language), COOKIE_SECONDS, httponly=True)
