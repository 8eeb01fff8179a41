"""The JSON routes for a player's own practice. All are for members of the house."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from fivedice.app.coach.advice_views import ExerciseView, TallyView
from fivedice.web.context import TheApp
from fivedice.web.credentials import MEMBERS_ONLY, RulesToSolve
from fivedice.web.requests import Body, ClientId

router = APIRouter(dependencies=MEMBERS_ONLY)


class PracticeAnswer(Body):
    id: ClientId = Field(description="Made by the client, once per answer.")
    player: str
    own: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    right: bool


@router.get("/practice")
def get_exercise(
    player: str, app: TheApp, rules: RulesToSolve, kind: str | None = None
) -> ExerciseView:
    """One of the player's own costly decisions that is due, or else a fresh puzzle."""
    return app.practice.exercise(player, rules, kind)


@router.post("/practice")
def note_answer(body: PracticeAnswer, app: TheApp) -> TallyView:
    """Count an answer. That of an own decision sets when it comes back."""
    return app.practice.answer(body.id, body.player, body.own, body.right)
