"""The Advisor page."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import APIRouter, Request, Response

from fivedice.rules import RULE_SETS, Card, FivediceError, parse_dice
from fivedice.rules.dice import Dice, check_rolls_left
from fivedice.web.context import templates

router = APIRouter()


@router.get("/advisor")
def advisor(
    request: Request,
    dice: str = "",
    rolls_left: int = 2,
    card: str = "",
    rules: str = "yahtzee",
    target: str = "",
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
    context["target"] = target if target.isascii() and target.isdigit() and len(target) < 5 else ""
    context["problem"] = problems[0] if problems else ""
    return templates.TemplateResponse(request, "advisor.html", context)
