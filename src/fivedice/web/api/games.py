"""The JSON routes for playing a game."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from fivedice.app.application import App
from fivedice.app.coach.advice_views import CoachedView
from fivedice.app.play.evening import EveningView
from fivedice.app.play.game_view import GameView, RollsView
from fivedice.web.context import TheApp
from fivedice.web.credentials import (
    ANY_VISITOR,
    CREATOR_ONLY,
    MEMBERS_ONLY,
    TheCookies,
    TheVisitor,
)
from fivedice.web.requests import AnyMove, HintRequest, NewGame, Rematch

router = APIRouter()


# Routes are tried in order, and this one is asked for most.
@router.post("/games/{id}/moves", response_model=GameView)
async def make_move(
    id: str,
    move: AnyMove,
    visitor: TheVisitor,
    request: Request,
    dry_run: bool = False,
) -> Response:
    """Make a move. It is saved before it is answered, and a repeated `id` changes nothing.

    With `dry_run`, the answer is the view that the move would give, and nothing is saved.
    """
    app: App = request.app.state.app
    make = partial(app.play.move, after=move.after, visitor=visitor, dry_run=dry_run)
    saved = await run_in_threadpool(make, id, move.action(), move.version, move.id)
    # Encoded here and not in the thread, so that the game's streams share the encoding.
    return Response(app.play.view_as_json(saved), media_type="application/json")


@router.post("/games", status_code=HTTPStatus.CREATED, dependencies=MEMBERS_ONLY)
def create_game(body: NewGame, cookies: TheCookies, app: TheApp) -> GameView:
    """Start a game. Seats count from 0, in the order given. A repeated `id` starts no other."""
    starter = cookies.grant_token() if app.access.shared else None
    if body.challenge is not None:
        name = body.players[0].name
        saved = app.challenges.answer(body.challenge, name, body.today, starter, body.same)
        return app.play.view(saved)
    if body.daily:
        return app.play.view(app.daily.start(body.players[0].name, body.daily, body.today, starter))
    return app.play.view(app.play.start(body.game(), request_id=body.id, starter=starter))


@router.get("/games/{id}", dependencies=ANY_VISITOR)
def get_game(id: str, app: TheApp) -> GameView:
    """The game as it stands."""
    return app.play.view(app.play.load(id))


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT, dependencies=CREATOR_ONLY)
def delete_game(id: str, app: TheApp) -> None:
    """Delete the game for good."""
    app.play.delete(id)


@router.post("/games/{id}/hints")
def ask_for_hint(id: str, body: HintRequest, visitor: TheVisitor, app: TheApp) -> CoachedView:
    """The coach's advice on a seat's dice. The game records that it was given."""
    return app.coaching.answer(id, body.seat, body.version, body.about_to, visitor, body.id)


@router.post("/games/{id}/rematch", status_code=HTTPStatus.CREATED)
def start_rematch(
    id: str, visitor: TheVisitor, app: TheApp, body: Rematch | None = None
) -> GameView:
    """Start a game with the same settings, or get the rematch that is under way."""
    rotate, players = (body.rotate, body.lineup()) if body else (False, None)
    return app.play.view(app.play.rematch(id, rotate, players, visitor))


@router.get("/games/{id}/evening")
def get_evening(id: str, visitor: TheVisitor, app: TheApp) -> EveningView:
    """The series game by game, the records that fell in this game, and who would play next."""
    return app.evening.view(id, visitor)


@router.get("/games/{id}/rolls", dependencies=ANY_VISITOR)
def get_rolls(id: str, app: TheApp) -> RollsView:
    """The seed and every roll of a virtual game that is over."""
    return app.play.rolls(id)
