"""The JSON routes."""

from http import HTTPStatus

from fastapi import APIRouter, Response
from sse_starlette import EventSourceResponse

from fivedice.web.context import TheHost
from fivedice.web.errors import ErrorView
from fivedice.web.events import stream_game
from fivedice.web.requests import AnyMove, NewGame
from fivedice.web.views import GameView, view_of

router = APIRouter(
    prefix="/api/v1",
    responses={"default": {"model": ErrorView, "description": "A refusal. Nothing has changed."}},
)


@router.post("/games", status_code=HTTPStatus.CREATED)
def create_game(body: NewGame, host: TheHost) -> GameView:
    """Start a game. Seats count from 0, in the order given."""
    return view_of(host.start(body.game()))


@router.get("/games/{id}")
def get_game(id: str, host: TheHost) -> GameView:
    """The game as it stands."""
    return view_of(host.load(id))


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_game(id: str, host: TheHost) -> None:
    """Delete the game for good."""
    host.delete(id)


@router.post("/games/{id}/moves")
def make_move(id: str, move: AnyMove, host: TheHost) -> GameView:
    """Make a move. It is saved before it is answered, and a repeated `id` changes nothing."""
    return view_of(host.move(id, move.action(), move.version, move.id))


@router.post("/games/{id}/rematch", status_code=HTTPStatus.CREATED)
def start_rematch(id: str, host: TheHost) -> GameView:
    """Start a game with the same players and settings, or get the one that is under way."""
    return view_of(host.rematch(id))


@router.get(
    "/games/{id}/events",
    response_class=Response,
    response_model=None,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def watch_game(id: str, host: TheHost) -> EventSourceResponse:
    """The view, on connecting and after each change."""
    host.load(id)  # An unknown game is refused before the stream starts.
    return stream_game(host, id)
