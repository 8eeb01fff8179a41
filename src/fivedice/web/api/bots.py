"""The JSON routes for playing against bots."""

from http import HTTPStatus

from fastapi import APIRouter

from fivedice.app.play.game_view import GameView
from fivedice.app.play.ladder import LadderView
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.web.context import TheApp
from fivedice.web.credentials import MEMBERS_ONLY, TheVisitor
from fivedice.web.requests import Body

router = APIRouter()


class Pace(Body):
    slow: bool


class Naming(Body):
    name: str
    was: str | None = None


@router.get("/ladder", dependencies=MEMBERS_ONLY)
def get_ladder(app: TheApp, player: str = "", rules: str = YAHTZEE.id) -> LadderView:
    """The bots that can play these rules here, with a player's record against each."""
    return app.ladder.view(player, rule_set(rules))


@router.post("/games/{id}/skip")
def skip_bot_turns(id: str, visitor: TheVisitor, app: TheApp) -> GameView:
    """Let the bots finish at once, up to the next person's turn."""
    return app.play.view(app.play.skip_bots(id, visitor))


@router.post("/games/{id}/pace", status_code=HTTPStatus.NO_CONTENT)
def set_pace(id: str, body: Pace, visitor: TheVisitor, app: TheApp) -> None:
    """Have this game's bots play slowly enough to be watched, or at their usual pace."""
    visitor.check_playing(app.play.load(id))
    app.bots.set_pace(id, body.slow)


@router.post("/games/{id}/name")
def name_player(id: str, body: Naming, visitor: TheVisitor, app: TheApp) -> GameView:
    """Say who the one person in a game against bots is."""
    return app.play.view(app.ladder.name_player(id, body.name, body.was, visitor))
