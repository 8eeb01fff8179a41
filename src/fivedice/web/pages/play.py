"""The pages on the way to a game, and the table itself."""

from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from fivedice.app.wording import usual_rules
from fivedice.rules import FivediceError
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.web.context import TheApp, TheSite
from fivedice.web.credentials import (
    ANY_VISITOR,
    HOUSE_ONLY,
    MEMBERS_ONLY,
    TheCredentials,
    TheVisitor,
)
from fivedice.web.pages.covers import cover_for
from fivedice.web.templating import render

router = APIRouter()


@router.get("/")
def home(request: Request, shown: TheCredentials, app: TheApp) -> Response:
    challenges = app.challenges.on_home() if app.access.belongs(shown) else {"replies": []}
    return render(request, "home", app.home.overview(shown) | challenges)


@router.get("/link")
def link(request: Request, shown: TheCredentials, app: TheApp) -> Response:
    """The link itself stands after the #, so only the page's script sees it."""
    return render(request, "link", {"names": app.access.belongs(shown) and app.home.recent_names()})


@router.get("/house", dependencies=HOUSE_ONLY)
def house(request: Request, app: TheApp) -> Response:
    if not app.can(YAHTZEE).other_phones:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return render(request, "house", {})


@router.get("/phones")
def phones(request: Request, app: TheApp, site: TheSite) -> Response:
    """How to let phones in. Once that is done, the home page has what they need."""
    if app.access.shared or not app.can(YAHTZEE).other_phones:
        return RedirectResponse(f"{site.root}/")
    return render(request, "phones", {})


@router.get("/new", dependencies=MEMBERS_ONLY)
def new_game(request: Request, app: TheApp, guided: bool = False, rules: str = "") -> Response:
    page = app.home.new_game(guided, rules or usual_rules())
    return render(request, "new", page | app.house_rules.choice(page["rules"]))


@router.get("/daily", dependencies=MEMBERS_ONLY)
def daily(request: Request, app: TheApp) -> Response:
    return render(request, "daily", {"names": app.home.recent_names()})


@router.get("/games/{id}/latest", dependencies=ANY_VISITOR)
def latest_rematch(id: str, app: TheApp, site: TheSite, tv: bool = False) -> Response:
    """Leads to the last game of a chain, however many rematches have been played meanwhile."""
    return RedirectResponse(f"{site.root}/games/{app.play.latest(id).id}{'/tv' if tv else ''}")


@router.get("/games/{id}")
@router.get("/games/{id}/tv")
def table(request: Request, id: str, visitor: TheVisitor, app: TheApp, site: TheSite) -> Response:
    try:
        saved = app.play.load(id)
    except FivediceError as error:
        if error.code != "from_sheet":
            raise
        return RedirectResponse(f"{site.root}/history/{id}")
    if cover := cover_for(request, app, id, visitor):
        return cover
    page = {
        "view": app.play.view(saved),
        "own_pass": app.seating.pass_view(saved, visitor),
        "names": app.home.recent_names() if visitor.belongs and saved.game.has_bots else [],
        "tv": request.url.path.endswith("/tv"),
    }
    return render(request, "table", page)
