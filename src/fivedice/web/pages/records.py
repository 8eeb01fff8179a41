"""The record book's pages. All are for members of the house."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from fivedice.app.page import Page
from fivedice.web.context import TheApp
from fivedice.web.credentials import HOUSE_ONLY, MEMBERS_ONLY, TheCredentials, TheVisitor
from fivedice.web.pages.covers import cover_for
from fivedice.web.selecting import PageNumber, TheSelection
from fivedice.web.templating import render

router = APIRouter(dependencies=MEMBERS_ONLY)


def _link(request: Request, path: str, **changes: object) -> str:
    """To another page, with the same filters."""
    filters = {**request.query_params, "page": "", "player": "", **changes}
    query = urlencode({name: value for name, value in filters.items() if value})
    address: str = request.app.state.site.root + path
    return f"{address}?{query}" if query else address


def _render(request: Request, name: str, page: Page) -> Response:
    return render(request, f"records/{name}", page | {"link": partial(_link, request)})


@router.get("/history")
def history(
    request: Request, selection: TheSelection, app: TheApp, page: PageNumber = 1
) -> Response:
    return _render(request, "history", app.records.history_page(selection, page))


@router.get("/history/{id}")
def cards(request: Request, id: str, visitor: TheVisitor, app: TheApp) -> Response:
    if cover := cover_for(request, app, id, visitor):
        return cover
    return _render(request, "card", app.records.cards_page(id) | {"may_delete": visitor.in_charge})


@router.get("/stats")
def statistics(request: Request, selection: TheSelection, app: TheApp) -> Response:
    page = app.records.statistics_page(selection)
    return _render(request, "player" if "player" in page else "players", page)


@router.get("/records")
def house_records(request: Request, selection: TheSelection, app: TheApp) -> Response:
    records, selection, played = app.records.house_records(selection)
    return _render(request, "house", {"selection": selection, "records": records, "played": played})


@router.get("/import", dependencies=HOUSE_ONLY)
def importing(request: Request, shown: TheCredentials, app: TheApp) -> Response:
    return _render(request, "import", app.exchange.import_page(app.house_rules.rule_sets(shown)))


@router.get("/add", dependencies=HOUSE_ONLY)
def adding(request: Request, app: TheApp) -> Response:
    return _render(request, "add", app.exchange.adding_page())
