"""The pages on the way to a game, and the table itself."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from fivedice.bots import LEVELS
from fivedice.host.door import KEY_CHANGED
from fivedice.host.ids import digest
from fivedice.rules import RULE_SETS, FivediceError
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.names import LONGEST_NAME
from fivedice.rules.rulesets import YAHTZEE, rule_set
from fivedice.store.listings import list_games, recent_names
from fivedice.web.api.joining import pass_view
from fivedice.web.context import TheClub, templates
from fivedice.web.credentials import ANY_VISITOR, HOUSE_ONLY, TheCredentials, TheVisitor

_ENDED_GAMES_SHOWN = 6
_NAMES_OFFERED = 12

router = APIRouter()


@router.get("/")
def home(request: Request, shown: TheCredentials, club: TheClub) -> Response:
    """Without the house key, only the games that this device has joined."""
    database, house = club.host.database, club.door.is_house(shown)
    own = None if house else digest(shown.token or "")
    context = {
        "house": house,
        "shared": club.site.shared,
        "unfinished": list_games(database, ["playing"], holder=own),
        "ended": list_games(database, ["finished", "abandoned"], _ENDED_GAMES_SHOWN, own),
        "key_changed": KEY_CHANGED if not house and club.door.has_former_key(shown) else None,
        "rule_sets": RULE_SETS,
    }
    return templates.TemplateResponse(request, "home.html", context)


@router.get("/house", dependencies=HOUSE_ONLY)
def house(request: Request) -> Response:
    return templates.TemplateResponse(request, "house.html")


@router.get("/new", dependencies=HOUSE_ONLY)
def new_game(
    request: Request, club: TheClub, guided: bool = False, rules: str = YAHTZEE.id
) -> Response:
    latest = list_games(club.host.database, ["playing", "finished", "abandoned"], 1)
    if guided:  # It follows the guide, whatever the house played last.
        latest = []
    context = {
        "names": recent_names(club.host.database, _NAMES_OFFERED),
        "rule_sets": RULE_SETS,
        "guided": guided,
        "dice": latest[0].dice if latest else "virtual" if guided else "real",
        "rules": latest[0].rules if latest else rule_set(rules).id,
        "coach": latest[0].coach if latest else "hints",
        "levels": LEVELS.values(),
        "most_players": MOST_PLAYERS,
        "longest_name": LONGEST_NAME,
    }
    return templates.TemplateResponse(request, "new.html", context)


@router.get("/games/{id}/latest", dependencies=ANY_VISITOR)
def latest_rematch(id: str, club: TheClub, tv: bool = False) -> Response:
    """Leads to the last game of a chain, however many rematches have been played meanwhile."""
    return RedirectResponse(f"/games/{club.host.latest(id).id}{'/tv' if tv else ''}")


@router.get("/games/{id}")
@router.get("/games/{id}/tv")
def table(request: Request, id: str, visitor: TheVisitor, club: TheClub) -> Response:
    try:
        saved = club.host.load(id)
    except FivediceError as error:
        if error.code != "from_sheet":
            raise
        return RedirectResponse(f"/history/{id}")
    context = {
        "view": club.attend(saved),
        "own_pass": pass_view(club, saved, visitor),
        "tv": request.url.path.endswith("/tv"),
    }
    return templates.TemplateResponse(request, "table.html", context)
