"""Scorecards to print: blank ones, and a game's own."""

import re
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from fivedice.coach import aims
from fivedice.rules import RULE_SETS, RuleSet
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.names import LONGEST_NAME
from fivedice.rules.rulesets import rule_set
from fivedice.web.context import Club, TheClub, templates
from fivedice.web.credentials import ANY_VISITOR

Style = Literal["classic", "beginner"]

router = APIRouter()


@router.get("/print")
def blank_cards(
    request: Request,
    club: TheClub,
    card: Style = "classic",
    columns: Literal["players", "games"] = "players",
    count: Annotated[int, Query(ge=1, le=MOST_PLAYERS)] = 6,
    names: Annotated[str, Query(max_length=1000)] = "",
    rules: str = "yahtzee",
) -> Response:
    """With a column for each game, each name gets a page of its own."""
    given = [name.strip()[:LONGEST_NAME] for name in re.split(r"[,;\n]", names) if name.strip()]
    if columns == "games":
        pages = [(name, [f"Game {n + 1}" for n in range(count)]) for name in given or [""]]
    else:
        count = max(count, min(len(given), MOST_PLAYERS))
        tables = [given[first : first + count] for first in range(0, len(given) or 1, count)]
        pages = [("", table + [""] * (count - len(table))) for table in tables]
    settings = {"columns": columns, "count": count, "names": names, "most": MOST_PLAYERS}
    context = {**_card(club, card, rule_set(rules)), **settings, "pages": pages, "saved": None}
    return templates.TemplateResponse(request, "print.html", context)


@router.get("/games/{id}/print", dependencies=ANY_VISITOR)
def games_card(request: Request, id: str, club: TheClub) -> Response:
    saved = club.host.load(id)
    names = [seat.name for seat in saved.game.seats]
    settings = {"columns": "players", "count": len(names), "pages": [("", names)], "saved": saved}
    context = {**_card(club, "classic", saved.game.rules), **settings}
    return templates.TemplateResponse(request, "print.html", context)


def _card(club: Club, style: Style, rules: RuleSet) -> dict[str, object]:
    beginner = style == "beginner"
    return {
        "style": style,
        "rules": rules,
        "rule_sets": RULE_SETS,
        "aims": aims.aims(rules, club.solvers.best_play.get(rules)) if beginner else None,
        "how_aims": aims.HOW,
    }
