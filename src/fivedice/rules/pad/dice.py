"""Dice, and how they are written. A die's place is its position, from 0."""

import operator
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement

from fivedice.rules.errors import NotationError, RuleError
from fivedice.rules.text.integers import whole_number
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import in_letters, quoted

Dice = tuple[int, ...]
DiceLike = str | Iterable[int]

FACES = (1, 2, 3, 4, 5, 6)
USUAL_DICE = 5
ROLLS_PER_TURN = 3

_IN_A_ROW = (tuple, list)
_READ_BEFORE: dict[Dice, Dice] = {}


@cache
def all_rolls(count: int = USUAL_DICE) -> tuple[Dice, ...]:
    """Those that differ in more than their order."""
    return tuple(combinations_with_replacement(FACES, count))


def parse_faces(dice: DiceLike) -> Dice:
    """Read any number of dice, in the order given. "-" is none."""
    try:
        if isinstance(dice, str):
            text = re.sub(r"[\s,]", "", dice)
            faces = () if text == "-" else tuple(int(char) for char in text)
        else:
            faces = tuple(operator.index(face) for face in dice)
    except (TypeError, ValueError):
        raise NotationError(
            "bad_dice",
            Message(
                "Cannot read %(given)s as dice. Write their faces, as in 22245.", given=quoted(dice)
            ),
        ) from None
    for face in faces:
        if face not in FACES:
            raise NotationError(
                "bad_dice", Message("A die cannot show %(face)s. Use faces from 1 to 6.", face=face)
            )
    return faces


def parse_dice(dice: DiceLike, count: int = USUAL_DICE) -> Dice:
    """Read exactly so many dice, in the order given."""
    try:  # Nearly all dice have been read before. Their sum tells 1.0 from 1.
        if isinstance(dice, _IN_A_ROW) and len(dice) == count and type(sum(dice)) is int:
            return _READ_BEFORE[tuple(dice)]
    except (KeyError, TypeError):
        pass
    faces = parse_faces(dice)
    if len(faces) != count:
        example = f"{'2' * (count - 2)}45"[-count:]
        message = Message(
            "Give %(all)s dice, as in %(example)s, not %(number)s.",
            all=in_letters(count),
            example=example,
            number=len(faces),
        )
        raise NotationError("bad_dice", message)
    return _READ_BEFORE.setdefault(faces, faces)


def write_dice(dice: Iterable[int], between: str = "") -> str:
    """The faces in ascending order."""
    return between.join(str(face) for face in sorted(dice))


def all_alike(dice: Dice) -> bool:
    return dice.count(dice[0]) == len(dice)


def places_of(faces: Dice, dice: Dice, first: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Where `faces` lie among `dice`. Of equal dice it takes those in `first`, then leftmost."""
    wanted = Counter(faces)
    places = []
    for place, face in sorted(enumerate(dice), key=lambda die: die[0] not in first):
        if wanted[face]:
            wanted[face] -= 1
            places.append(place)
    if len(places) == len(faces):
        return tuple(sorted(places))
    keep, shown = write_dice(faces, " "), write_dice(dice, " ")
    if dice:
        refusal = Message(
            "You cannot keep %(keep)s: the dice show %(dice)s.", keep=keep, dice=shown
        )
    else:
        refusal = Message("You cannot keep %(keep)s: nothing has been rolled yet.", keep=keep)
    raise RuleError("not_on_table", refusal)


def check_rolls_left(rolls_left: int) -> int:
    number = whole_number(rolls_left)
    if number is None or number not in range(ROLLS_PER_TURN):
        raise RuleError(
            "bad_rolls_left",
            Message(
                "After a roll there are 0, 1 or 2 rolls left, not %(given)s.",
                given=repr(rolls_left) if number is None else number,
            ),
        )
    return number
