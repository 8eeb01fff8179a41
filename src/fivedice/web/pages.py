"""The HTML routes."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Request, Response

from fivedice.bots import LEVELS
from fivedice.host.ids import digest
from fivedice.rules import RULE_SETS, Card, FivediceError, parse_dice
from fivedice.rules.dice import Dice, check_rolls_left
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.names import LONGEST_NAME
from fivedice.store.listings import list_games, recent_names
from fivedice.web.context import TheClub, templates
from fivedice.web.credentials import HOUSE_ONLY, Shown, TheVisitor
from fivedice.web.joining import pass_view

_ENDED_GAMES_SHOWN = 6
_NAMES_OFFERED = 12

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, shown: Shown, club: TheClub) -> Response:
    """Without the house key, only the unfinished games that this device has joined."""
    database, house = club.host.database, club.door.is_house(shown)
    own = None if house else digest(shown.token or "")
    context = {
        "house": house,
        "shared": club.site.shared,
        "unfinished": list_games(database, ["playing"], holder=own),
        "ended": list_games(database, ["finished", "abandoned"], _ENDED_GAMES_SHOWN)
        if house
        else [],
        "rule_sets": RULE_SETS,
    }
    return templates.TemplateResponse(request, "home.html", context)


@router.get("/house", dependencies=HOUSE_ONLY)
def house(request: Request) -> Response:
    return templates.TemplateResponse(request, "house.html")


@router.get("/new", dependencies=HOUSE_ONLY)
def new_game(request: Request, club: TheClub) -> Response:
    latest = list_games(club.host.database, ["playing", "finished", "abandoned"], 1)
    context = {
        "names": recent_names(club.host.database, _NAMES_OFFERED),
        "rule_sets": RULE_SETS,
        "dice": latest[0].dice if latest else "real",
        "rules": latest[0].rules if latest else next(iter(RULE_SETS)),
        "coach": latest[0].coach if latest else "hints",
        "levels": LEVELS.values(),
        "most_players": MOST_PLAYERS,
        "longest_name": LONGEST_NAME,
    }
    return templates.TemplateResponse(request, "new.html", context)


@router.get("/games/{id}")
@router.get("/games/{id}/tv")
def table(request: Request, id: str, visitor: TheVisitor, club: TheClub) -> Response:
    saved = club.host.load(id)
    context = {
        "view": club.attend(saved),
        "own_pass": pass_view(club, saved, visitor),
        "tv": request.url.path.endswith("/tv"),
    }
    return templates.TemplateResponse(request, "table.html", context)


@router.get("/advisor")
def advisor(
    request: Request, dice: str = "", rolls_left: int = 2, card: str = "", rules: str = "yahtzee"
) -> Response:
    """The link holds the position. A part of it that is refused is named, and left blank."""
    problems: list[str] = []

    @contextmanager
    def or_left_blank() -> Iterator[None]:
        try:
            yield
        except FivediceError as error:
            problems.append(error.message)

    scorecard, faces, left = Card(), Dice(), 2
    with or_left_blank():
        scorecard = Card.parse("", rules)
    with or_left_blank():
        faces = parse_dice(dice) if dice else ()
    with or_left_blank():
        check_rolls_left(rolls_left)
        left = rolls_left
    # The bonus last, since it depends on the boxes.
    for part in sorted(card.split(","), key=lambda part: "bonus" in part.lower()):
        with or_left_blank():
            scorecard = Card.parse(f"{scorecard},{part}", scorecard.rules)
    context = {"card": scorecard, "dice": faces, "rolls_left": left, "rule_sets": RULE_SETS}
    context["problem"] = problems[0] if problems else ""
    return templates.TemplateResponse(request, "advisor.html", context)
