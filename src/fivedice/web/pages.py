"""The HTML routes."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Request, Response

from fivedice.bots import LEVELS
from fivedice.rules import RULE_SETS, Card, FivediceError, parse_dice
from fivedice.rules.dice import Dice, check_rolls_left
from fivedice.rules.game import MOST_PLAYERS
from fivedice.rules.names import LONGEST_NAME
from fivedice.store.listings import list_games, recent_names
from fivedice.web.context import TheClub, templates

_ENDED_GAMES_SHOWN = 6
_NAMES_OFFERED = 12

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, club: TheClub) -> Response:
    context = {
        "unfinished": list_games(club.host.database, ["playing"]),
        "ended": list_games(club.host.database, ["finished", "abandoned"], _ENDED_GAMES_SHOWN),
        "rule_sets": RULE_SETS,
    }
    return templates.TemplateResponse(request, "home.html", context)


@router.get("/new")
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
def table(request: Request, id: str, club: TheClub) -> Response:
    return templates.TemplateResponse(
        request, "table.html", {"view": club.attend(club.host.load(id))}
    )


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
