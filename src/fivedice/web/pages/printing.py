"""Scorecards to print: blank ones, and a game's own."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fivedice.app.printing import Columns, Style
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.rulesets import YAHTZEE, rule_set
from fivedice.web.context import TheApp
from fivedice.web.credentials import ANY_VISITOR
from fivedice.web.templating import render

router = APIRouter()


@router.get("/print")
def blank_cards(
    request: Request,
    app: TheApp,
    card: Style = "classic",
    columns: Columns = "players",
    count: Annotated[int, Query(ge=1, le=MOST_PLAYERS)] = 6,
    names: Annotated[str, Query(max_length=1000)] = "",
    rules: str = YAHTZEE.id,
) -> Response:
    page = app.printing.blank_cards(rule_set(rules), card, columns, count, names)
    return render(request, "print", page)


@router.get("/games/{id}/print", dependencies=ANY_VISITOR)
def games_card(request: Request, id: str, app: TheApp) -> Response:
    return render(request, "print", app.printing.games_card(id))
