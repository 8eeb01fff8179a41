"""The route by which a server tells pages of changes."""

from functools import partial

from fastapi import APIRouter, Request, Response

from fivedice.web.context import TheApp
from fivedice.web.credentials import ANY_VISITOR, TheCredentials
from fivedice.web.events import Streams

router = APIRouter()


@router.get(
    "/games/{id}/events",
    dependencies=ANY_VISITOR,
    response_class=Response,
    response_model=None,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def watch_game(id: str, request: Request, shown: TheCredentials, app: TheApp) -> Response:
    """The view, on connecting and after each change."""
    app.play.load(id)  # An unknown game is refused before the stream starts.
    streams: Streams = request.app.state.streams
    return streams.open(id, partial(app.access.visitor, id, shown))
