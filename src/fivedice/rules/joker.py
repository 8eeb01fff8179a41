"""Five alike when the Yahtzee box is already filled."""

from collections.abc import Sequence
from dataclasses import dataclass

from fivedice.rules.boxes import UPPER_BOXES, Box
from fivedice.rules.dice import Dice
from fivedice.rules.rulesets import Joker


@dataclass(frozen=True)
class JokerRuling:
    """The boxes that may be filled, and why. `code` is for refusing any other box."""

    choices: dict[str, int]
    reason: str
    code: str = "joker_lower"


def rule_on_joker(joker: Joker, open_boxes: Sequence[Box], dice: Dice) -> JokerRuling:
    five = f"five {dice[0]}s"
    own = [box for box in open_boxes if box.face == dice[0]]
    own_name = UPPER_BOXES[dice[0] - 1].name
    lower = [box for box in open_boxes if not box.upper]

    def at_joker_value(boxes: Sequence[Box]) -> dict[str, int]:
        return {box.id: box.joker_points(dice) for box in boxes}

    if joker is Joker.FREE and own:
        return JokerRuling(
            {box.id: box.points(dice) for box in open_boxes},
            f"Any open box will do, but while {own_name} is open, {five} are no Joker.",
        )
    if joker is Joker.FREE:
        return JokerRuling(at_joker_value(open_boxes), f"Joker! The {five} may go in any open box.")
    if joker is Joker.OPEN and own and lower:
        return JokerRuling(
            at_joker_value(own + lower),
            f"As a Joker, {five} must go in {own_name} or in an open lower box.",
        )
    if own:
        return JokerRuling(
            at_joker_value(own),
            f"Your {own_name} box is open, so {five} must go there.",
            "joker_upper",
        )
    if lower:
        return JokerRuling(
            at_joker_value(lower),
            f"Your {own_name} box is filled, so {five} are a Joker and must go in a lower box.",
        )
    return JokerRuling(
        at_joker_value(open_boxes),
        f"Your lower section is full, so {five} must go in an upper box, for 0.",
    )
