"""A card on one line, as in "ones=3,fours=12,yahtzee=50,yahtzee_bonus=100"."""

import re

from fivedice.rules.errors import NotationError
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.pad.spelling import spelling_key
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted

BONUS_KEY = "yahtzee_bonus"
# A card with more boxes may have as many parts as it needs.
_MOST_PARTS = 20

Filled = tuple[tuple[str, int], ...]


def write_card(filled: Filled, yahtzee_bonus: int) -> str:
    bonus = [(BONUS_KEY, yahtzee_bonus)] if yahtzee_bonus else []
    return ",".join(f"{box}={points}" for box, points in (*filled, *bonus))


def read_card(text: str, rules: RuleSet) -> tuple[Filled, int]:
    """The boxes and the Yahtzee bonus as they are written. A card then judges them."""
    if not isinstance(text, str):
        raise _unreadable(text)
    filled = []
    bonuses = []
    for part in parts_of_card(text, rules):
        match = re.fullmatch(r"([^=:]+)[=:]\s*(-?\d{1,6})", part.strip())
        if not match:
            raise _unreadable(part.strip())
        key = spelling_key(match[1])
        if key in ("bonus", "upperbonus"):
            raise _upper_bonus_given(rules)
        if key == spelling_key(BONUS_KEY):
            bonuses.append(int(match[2]))
        else:
            filled.append((match[1].strip(), int(match[2])))
    if len(bonuses) > 1:
        raise NotationError(
            "bad_card", Message("The Yahtzee bonus is on the card twice. Give it once.")
        )
    return (tuple(filled), sum(bonuses))


def _upper_bonus_given(rules: RuleSet) -> NotationError:
    if rules.upper_bonus:
        problem = Message(
            "Leave out the upper bonus, which follows from the boxes. "
            "Write Yahtzee bonuses as %(notation)s.",
            notation=BONUS_KEY + "=100",
        )
    else:
        problem = Message("The %(id)s rules have no upper bonus. Leave it out.", id=rules.id)
    return NotationError("bad_card", problem)


def parts_of_card(text: str, rules: RuleSet) -> list[str]:
    parts = [*filter(str.strip, re.split(r"[,;\n]", text))]
    if len(parts) > (most := max(_MOST_PARTS, len(rules.boxes) + 1)):
        message = Message("A card can have up to %(most)s parts.", most=most)
        raise NotationError("bad_card", message)
    return parts


def _unreadable(text: object) -> NotationError:
    return NotationError(
        "bad_card",
        Message(
            "Cannot read %(given)s. Write each filled box as box=points, as in %(notation)s.",
            given=quoted(text),
            notation="ones=3,fours=12",
        ),
    )
