"""The HTML routes."""

from fastapi import APIRouter, Request, Response

from fivedice.rules import RULE_SETS
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.names import LONGEST_NAME
from fivedice.store.listings import list_games, recent_names
from fivedice.web.context import TheHost, templates
from fivedice.web.views import view_of

_ENDED_GAMES_SHOWN = 6
_NAMES_OFFERED = 12

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, host: TheHost) -> Response:
    context = {
        "unfinished": list_games(host.database, ["playing"]),
        "ended": list_games(host.database, ["finished", "abandoned"], _ENDED_GAMES_SHOWN),
        "rule_sets": RULE_SETS,
    }
    return templates.TemplateResponse(request, "home.html", context)


@router.get("/new")
def new_game(request: Request, host: TheHost) -> Response:
    latest = list_games(host.database, ["playing", "finished", "abandoned"], 1)
    context = {
        "names": recent_names(host.database, _NAMES_OFFERED),
        "rule_sets": RULE_SETS,
        "dice": latest[0].dice if latest else "real",
        "rules": latest[0].rules if latest else next(iter(RULE_SETS)),
        "most_players": MOST_PLAYERS,
        "longest_name": LONGEST_NAME,
    }
    return templates.TemplateResponse(request, "new.html", context)


@router.get("/games/{id}")
def table(request: Request, id: str, host: TheHost) -> Response:
    return templates.TemplateResponse(request, "table.html", {"view": view_of(host.load(id))})
