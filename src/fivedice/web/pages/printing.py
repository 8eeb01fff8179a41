"""Scorecards to print: blank ones, and a game's own."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fivedice.app.play.printing import Columns, Style
from fivedice.app.wording import usual_rules
from fivedice.rules.pad.catalogue import rule_set
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.web.context import TheApp
from fivedice.web.credentials import ANY_VISITOR, TheCredentials, TheVisitor
from fivedice.web.pages.covers import cover_for
from fivedice.web.templating import render

router = APIRouter()


@router.get("/print")
def blank_cards(
    request: Request,
    shown: TheCredentials,
    app: TheApp,
    card: Style = "classic",
    columns: Columns = "players",
    count: Annotated[int, Query(ge=1, le=MOST_PLAYERS)] = 6,
    names: Annotated[str, Query(max_length=1000)] = "",
    rules: str = "",
) -> Response:
    rules = rules or usual_rules()
    # Only the beginner's card needs the solver.
    chosen = rule_set(rules) if card == "classic" else app.house_rules.to_solve(rules, shown)
    page = app.printing.blank_cards(chosen, card, columns, count, names)
    return render(request, "print", page)


@router.get("/games/{id}/print")
def games_card(request: Request, id: str, visitor: TheVisitor, app: TheApp) -> Response:
    if cover := cover_for(request, app, id, visitor):
        return cover
    return render(request, "print", app.printing.games_card(id))


@router.get("/games/{id}/series", dependencies=ANY_VISITOR)
def series_pad(request: Request, id: str, app: TheApp) -> Response:
    return render(request, "series", app.evening.printed(id))
