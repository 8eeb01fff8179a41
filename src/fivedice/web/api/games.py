"""The JSON routes for playing a game."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, Response
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from fivedice.app.advice_views import CoachedView, hint_view
from fivedice.app.views import GameView, RollsView, rolls_view, view_of
from fivedice.host.bot_turns import skip_bots
from fivedice.host.coaching import ask_coach
from fivedice.rules import parse_move
from fivedice.web.context import TheClub
from fivedice.web.credentials import ANY_VISITOR, HOUSE_ONLY, TheCredentials, TheVisitor, TheWallet
from fivedice.web.requests import AnyMove, HintRequest, NewGame

router = APIRouter()


@router.post("/games", status_code=HTTPStatus.CREATED, dependencies=HOUSE_ONLY)
def create_game(body: NewGame, shown: TheCredentials, wallet: TheWallet, club: TheClub) -> GameView:
    """Start a game. Seats count from 0, in the order given. A repeated `id` starts no other."""
    with club.host.database.writing():
        saved = club.host.start(body.game(), request_id=body.id)
        if club.site.shared:
            club.door.admit(saved.id, token := club.door.token_for(shown), "creator")
            wallet.keep_token(token)
    return club.attend(saved)


@router.get("/games/{id}", dependencies=ANY_VISITOR)
def get_game(id: str, club: TheClub) -> GameView:
    """The game as it stands."""
    return club.attend(club.host.load(id))


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_game(id: str, visitor: TheVisitor, club: TheClub) -> None:
    """Delete the game for good."""
    visitor.check_in_charge("delete it")
    club.host.delete(id)


@router.post("/games/{id}/moves", response_model=GameView)
async def make_move(
    id: str, move: AnyMove, visitor: TheVisitor, club: TheClub, dry_run: bool = False
) -> Response:
    """Make a move. It is saved before it is answered, and a repeated `id` changes nothing.

    With `dry_run`, the answer is the view that the move would give, and nothing is saved.
    """
    saved = await run_in_threadpool(
        club.host.move,
        *(id, move.action(), move.version, move.id),
        after=move.after,
        visitor=visitor,
        dry_run=dry_run,
    )
    view = view_of(saved).model_dump_json() if dry_run else club.attend_as_json(saved)
    return Response(view, media_type="application/json")


@router.post("/games/{id}/skip")
def skip_bot_turns(id: str, visitor: TheVisitor, club: TheClub) -> GameView:
    """Let the bots finish at once, up to the next person's turn."""
    visitor.check_playing(club.host.load(id))
    return club.attend(skip_bots(club.host, id))


@router.post("/games/{id}/hints")
def ask_for_hint(id: str, body: HintRequest, visitor: TheVisitor, club: TheClub) -> CoachedView:
    """The coach's advice on a seat's dice. The game records that it was given."""
    rules = club.host.load(id).game.rules
    about_to = None if body.about_to is None else parse_move(body.about_to, rules)
    saved, hint = ask_coach(club.host, id, body.seat, body.version, about_to, visitor, body.id)
    if hint is None:
        return CoachedView(view=club.attend(saved))
    roll = saved.game.seats[body.seat].rolls[-1]
    return CoachedView(
        view=club.attend(saved),
        hint=hint_view(hint, roll.dice, roll.held),
        cost=hint.cost_of(about_to) if about_to else None,
    )


@router.post("/games/{id}/rematch", status_code=HTTPStatus.CREATED)
def start_rematch(id: str, visitor: TheVisitor, club: TheClub) -> GameView:
    """Start a game with the same players and settings, or get the one that is under way."""
    visitor.check_in_charge("start a rematch")
    return club.attend(club.host.rematch(id))


@router.get("/games/{id}/rolls", dependencies=ANY_VISITOR)
def get_rolls(id: str, club: TheClub) -> RollsView:
    """The seed and every roll of a virtual game that is over."""
    return rolls_view(*club.host.rolls(id))


@router.get(
    "/games/{id}/events",
    dependencies=ANY_VISITOR,
    response_class=Response,
    response_model=None,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def watch_game(id: str, shown: TheCredentials, club: TheClub) -> EventSourceResponse:
    """The view, on connecting and after each change."""
    club.host.load(id)  # An unknown game is refused before the stream starts.
    return club.streams.open(id, partial(club.door.visitor, id, shown))
