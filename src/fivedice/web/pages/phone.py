"""The page that only the phone app has."""

from fastapi import APIRouter, Request, Response

from fivedice import __version__
from fivedice.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/app")
def about(request: Request) -> Response:
    return render(request, "phone/about", {"version": __version__})
