"""The route by which a server tells pages of changes."""

from functools import partial

from fastapi import APIRouter, Request, Response

from fivedice.web.context import TheApp
from fivedice.web.credentials import TheCredentials, TheVisitor
from fivedice.web.events import Streams

router = APIRouter()


@router.get(
    "/games/{id}/events",
    response_class=Response,
    response_model=None,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def watch_game(
    id: str, request: Request, visitor: TheVisitor, shown: TheCredentials, app: TheApp
) -> Response:
    """The view, on connecting and after each change."""
    saved = app.play.load(id)  # An unknown game is refused before the stream starts.
    streams: Streams = request.app.state.streams
    return streams.open(id, visitor.is_playing(saved), partial(app.access.visitor, id, shown))
