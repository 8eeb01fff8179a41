"""The page that only the phone app has."""

from fastapi import APIRouter, Request, Response

from fivedice import __version__
from fivedice.web.context import TheApp
from fivedice.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/app")
def about(request: Request, app: TheApp) -> Response:
    return render(
        request, "phone/about", {"version": __version__, "in_play": app.home.game_in_play()}
    )
