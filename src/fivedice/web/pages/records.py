"""The record book's pages. All need the house key."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from fivedice.app.charts import histogram_chart, trend_chart
from fivedice.host.solvers import SolverNotReadyError
from fivedice.records.house_records import house_records
from fivedice.records.paging import PAGE_SIZE, page_of
from fivedice.records.settings import LARGEST_FILE, FileTooLargeError
from fivedice.records.statistics import Profile, narrowed, rules_of, statistics
from fivedice.rules import RULE_SETS
from fivedice.store.games import NoSuchGameError
from fivedice.store.history import Selection, read_games
from fivedice.store.imports import list_imports
from fivedice.store.players import all_players
from fivedice.web.context import TheClub, templates
from fivedice.web.credentials import HOUSE_ONLY
from fivedice.web.selecting import PageNumber, TheSelection

_PATIENCE_SECONDS = 0.05

router = APIRouter(dependencies=HOUSE_ONLY)


def _link(request: Request, path: str, **changes: object) -> str:
    """To another page, with the same filters."""
    query = {**request.query_params, "page": "", "player": "", **changes}
    return f"{path}?{urlencode({name: value for name, value in query.items() if value})}".rstrip(
        "?"
    )


def _page(request: Request, name: str, selection: Selection, **context: object) -> Response:
    shared = {"selection": selection, "rule_sets": RULE_SETS, "link": partial(_link, request)}
    return templates.TemplateResponse(request, f"records/{name}.html", shared | context)


@router.get("/history")
def history(
    request: Request, selection: TheSelection, club: TheClub, page: PageNumber = 1
) -> Response:
    with club.host.database.snapshot() as sql:
        found, names = page_of(sql, selection, page, PAGE_SIZE), all_players(sql)
    return _page(request, "history", selection, found=found, names=names)


@router.get("/history/{id}")
def card(request: Request, id: str, club: TheClub) -> Response:
    selection = Selection(game=id)
    with club.host.database.snapshot() as sql:
        game = next(read_games(sql, selection), None)
    if game is None:
        raise NoSuchGameError(id)
    cards = [player.card(game.rule_set) for player in game.players]
    return _page(request, "card", selection, game=game, cards=cards)


@router.get("/stats")
def stats(request: Request, selection: TheSelection, club: TheClub) -> Response:
    reviewed = club.reviewer.catch_up(_PATIENCE_SECONDS)
    with club.host.database.snapshot() as sql:
        found, selection = statistics(sql, selection)
    player = next(iter(found.players), None)
    if not isinstance(player, Profile):
        return _page(request, "players", selection, found=found, played=found.rule_sets)
    rules = rules_of(selection)
    try:
        best_play = club.solvers.best_play.get(rules, _PATIENCE_SECONDS)
    except SolverNotReadyError:
        best_play = None
    charts = {"trend": trend_chart(player.totals), "histogram": histogram_chart(player.histogram)}
    figures = {"player": player, "rules": rules, "best_play": best_play, "reviewed": reviewed}
    return _page(request, "player", selection, played=found.rule_sets, **figures, **charts)


@router.get("/records")
def records(request: Request, selection: TheSelection, club: TheClub) -> Response:
    club.reviewer.catch_up()
    with club.host.database.snapshot() as sql:
        played, selection = narrowed(sql, replace(selection, player=None))
        found = house_records(sql, selection)
    return _page(request, "house", selection, records=found, played=played)


@router.get("/import")
def importing(request: Request, club: TheClub) -> Response:
    limit = {"largest": LARGEST_FILE, "too_large": FileTooLargeError().message}
    return _page(request, "import", Selection(), imports=list_imports(club.host.database), **limit)
