"""The guide, the Advisor, practice, and the review of a game."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from fivedice.app.play.scorecard_view import scorecard_of
from fivedice.app.wording import usual_rules
from fivedice.rules.mistakes import MISTAKES
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.web.context import TheApp
from fivedice.web.credentials import TheCredentials, TheVisitor
from fivedice.web.pages.covers import cover_for
from fivedice.web.templating import render

router = APIRouter()


@router.get("/guide")
@router.get("/rules/{rules}")
def guide(request: Request, shown: TheCredentials, app: TheApp, rules: str = "") -> Response:
    page = app.advisor.guide_page(app.house_rules.to_solve(rules or usual_rules(), shown))
    return render(request, "guide", page | {"house": app.access.belongs(shown)})


@router.get("/advisor")
def advisor(
    request: Request,
    app: TheApp,
    dice: str = "",
    rolls_left: int = 2,
    card: str = "",
    rules: str = "",
    target: str = "",
    rival: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """The link holds the position."""
    is_total = target.isascii() and target.isdigit() and len(target) < 5
    is_link = bool(request.query_params)  # A link reads alike in every language.
    rules = rules or (YAHTZEE.id if is_link else usual_rules())
    position = app.advisor.linked_position(dice, rolls_left, card, rules, rival or ())
    return render(request, "advisor", position | {"target": target if is_total else ""})


@router.get("/practice")
def practice(
    request: Request,
    shown: TheCredentials,
    app: TheApp,
    rules: str = "",
    player: str = "",
    kind: str = "",
) -> Response:
    """Only the house has players to choose from. If it has just one, that one is chosen."""
    chosen, belongs = rule_set(rules or usual_rules()), app.access.belongs(shown)
    app.can(chosen).check_coach()
    names = app.home.recent_names() if belongs else []
    page = {"rules": chosen, "scorecard": scorecard_of(chosen), "names": names}
    player = (player if belongs else "") or (names[0] if len(names) == 1 else "")
    asked = {"player": player, "kind": kind if kind in MISTAKES else "", "mistakes": MISTAKES}
    return render(request, "practice", page | asked)


@router.get("/games/{id}/review")
def review(
    request: Request,
    id: str,
    visitor: TheVisitor,
    app: TheApp,
    seat: int | None = None,
) -> Response:
    saved = app.play.load(id)
    if cover := cover_for(request, app, id, visitor):
        return cover
    page = app.coaching.review_page(id, seat, visitor)
    return render(
        request,
        "review",
        page
        | {
            "shared": app.access.shared,
            "is_bot": saved.game.seats[page["seat"]].player.bot,
        },
    )
