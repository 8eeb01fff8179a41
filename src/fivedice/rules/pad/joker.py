"""Dice that are all alike when the Yahtzee box is already filled."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from fivedice.rules.pad.boxes import UPPER_BOXES, Box
from fivedice.rules.pad.dice import Dice
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import in_letters


class Joker(Enum):
    """Where dice that are all alike may go once the Yahtzee box is filled."""

    NONE = "none"
    FORCED = "forced"
    FREE = "free"
    OPEN = "open"
    # Kniffel's: any box, for the most that it can hold. There is none once the box is scratched.
    HIGHEST = "highest"


@dataclass(frozen=True)
class JokerRuling:
    """The boxes that may be filled, and why. `code` is for refusing any other box."""

    choices: dict[str, int]
    reason: Message
    code: str = "joker_lower"


def rule_on_joker(joker: Joker, open_boxes: Sequence[Box], dice: Dice) -> JokerRuling:
    face, every = dice[0], in_letters(len(dice))
    own = [box for box in open_boxes if box.face == face]
    own_name = UPPER_BOXES[face - 1].name
    lower = [box for box in open_boxes if not box.upper]

    def at_joker_value(boxes: Sequence[Box]) -> dict[str, int]:
        return {box.id: box.joker_points(dice) for box in boxes}

    if joker is Joker.HIGHEST:
        return JokerRuling(
            {box.id: box.values[-1] for box in open_boxes},
            Message(
                "Joker! The %(all)s %(face)ss may go in any open box, for its highest score.",
                face=face,
                all=every,
            ),
        )
    if joker is Joker.FREE and own:
        return JokerRuling(
            {box.id: box.points_of(dice) for box in open_boxes},
            # Translators: "%(all)s %(face)ss" reads as "five 4s", here and in the rulings below.
            Message(
                "Any open box will do, but while %(box)s is open, %(all)s %(face)ss are no Joker.",
                box=own_name,
                face=face,
                all=every,
            ),
        )
    if joker is Joker.FREE:
        return JokerRuling(
            at_joker_value(open_boxes),
            Message("Joker! The %(all)s %(face)ss may go in any open box.", face=face, all=every),
        )
    if joker is Joker.OPEN and own and lower:
        return JokerRuling(
            at_joker_value(own + lower),
            Message(
                "As a Joker, %(all)s %(face)ss must go in %(box)s or in an open lower box.",
                face=face,
                all=every,
                box=own_name,
            ),
        )
    if own:
        return JokerRuling(
            at_joker_value(own),
            Message(
                "Your %(box)s box is open, so %(all)s %(face)ss must go there.",
                box=own_name,
                face=face,
                all=every,
            ),
            "joker_upper",
        )
    if lower:
        return JokerRuling(
            at_joker_value(lower),
            Message(
                "Your %(box)s box is filled, so %(all)s %(face)ss are a Joker "
                "and must go in a lower box.",
                box=own_name,
                face=face,
                all=every,
            ),
        )
    return JokerRuling(
        at_joker_value(open_boxes),
        Message(
            "Your lower section is full, so %(all)s %(face)ss must go in an upper box, for 0.",
            face=face,
            all=every,
        ),
    )
