"""Asking before a page shows dice that its reader may yet want to play."""

from fastapi import Request, Response

from fivedice.app.application import App
from fivedice.host.access import Visitor
from fivedice.rules import FivediceError
from fivedice.web.templating import render


def cover_for(request: Request, app: App, game_id: str, visitor: Visitor) -> Response | None:
    if "seen" in request.query_params:
        return None
    try:
        cover = app.challenges.cover(app.play.load(game_id))
    except FivediceError:  # The page itself says what is the matter.
        return None
    return render(request, "cover", cover | {"house": visitor.belongs}) if cover else None
