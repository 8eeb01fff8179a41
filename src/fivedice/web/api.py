"""The JSON routes."""

from http import HTTPStatus

from fastapi import APIRouter, Response
from sse_starlette import EventSourceResponse

from fivedice import coach
from fivedice.host.bot_turns import skip_bots
from fivedice.host.coaching import ask_coach
from fivedice.rules import Card, parse_dice, parse_move
from fivedice.rules.dice import check_rolls_left
from fivedice.web.advice import CoachedView, HintView, hint_view
from fivedice.web.context import TheClub
from fivedice.web.errors import ErrorView
from fivedice.web.events import stream_game
from fivedice.web.requests import AnyMove, HintRequest, NewGame
from fivedice.web.views import GameView

router = APIRouter(
    prefix="/api/v1",
    responses={"default": {"model": ErrorView, "description": "A refusal. Nothing has changed."}},
)


@router.post("/games", status_code=HTTPStatus.CREATED)
def create_game(body: NewGame, club: TheClub) -> GameView:
    """Start a game. Seats count from 0, in the order given."""
    return club.attend(club.host.start(body.game()))


@router.get("/games/{id}")
def get_game(id: str, club: TheClub) -> GameView:
    """The game as it stands."""
    return club.attend(club.host.load(id))


@router.delete("/games/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_game(id: str, club: TheClub) -> None:
    """Delete the game for good."""
    club.host.delete(id)


@router.post("/games/{id}/moves")
def make_move(id: str, move: AnyMove, club: TheClub) -> GameView:
    """Make a move. It is saved before it is answered, and a repeated `id` changes nothing."""
    return club.attend(club.host.move(id, move.action(), move.version, move.id))


@router.post("/games/{id}/skip")
def skip_bot_turns(id: str, club: TheClub) -> GameView:
    """Let the bots finish at once, up to the next person's turn."""
    return club.attend(skip_bots(club.host, id))


@router.post("/games/{id}/hints")
def ask_for_hint(id: str, body: HintRequest, club: TheClub) -> CoachedView:
    """The coach's advice on a seat's dice. The game records that it was given."""
    rules = club.host.load(id).game.rules
    about_to = None if body.about_to is None else parse_move(body.about_to, rules)
    saved, hint = ask_coach(club.host, id, body.seat, body.version, about_to)
    if hint is None:
        return CoachedView(view=club.attend(saved))
    roll = saved.game.seats[body.seat].rolls[-1]
    return CoachedView(
        view=club.attend(saved),
        hint=hint_view(hint, roll.dice, roll.held),
        cost=hint.cost_of(about_to) if about_to else None,
    )


@router.get("/advice")
def advise(
    dice: str, rolls_left: int, club: TheClub, card: str = "", rules: str = "yahtzee"
) -> HintView:
    """The coach's advice on any card and dice, without a game."""
    scorecard, faces = Card.parse(card, rules), parse_dice(dice)
    scorecard.check_not_full()
    check_rolls_left(rolls_left)
    solver = club.solvers.get(scorecard.rules)
    return hint_view(coach.hint(solver, scorecard, faces, rolls_left), faces)


@router.post("/games/{id}/rematch", status_code=HTTPStatus.CREATED)
def start_rematch(id: str, club: TheClub) -> GameView:
    """Start a game with the same players and settings, or get the one that is under way."""
    return club.attend(club.host.rematch(id))


@router.get(
    "/games/{id}/events",
    response_class=Response,
    response_model=None,
    responses={200: {"content": {"text/event-stream": {}}}},
)
def watch_game(id: str, club: TheClub) -> EventSourceResponse:
    """The view, on connecting and after each change."""
    club.host.load(id)  # An unknown game is refused before the stream starts.
    return stream_game(club, id)
