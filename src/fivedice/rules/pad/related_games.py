"""The boxes of Yatzy and the two Yachts, as changes to Yahtzee's."""

from dataclasses import replace

from fivedice.rules.pad.boxes import UPPER_BOXES, YAHTZEE_BOXES, Box
from fivedice.rules.pad.dice import write_dice
from fivedice.rules.pad.patterns import Alike, Either, Exactly, FullHouse, Sets
from fivedice.rules.text.messages import Message

_THREE, _FOUR, _HOUSE, _SMALL, _LARGE, _FIVE, _CHANCE = YAHTZEE_BOXES[len(UPPER_BOXES) :]
_FOUR_ALONE = replace(_FOUR, needs=Message("Four alike"), pattern=Sets(4))


def _renamed(box: Box, box_id: str, name: Message) -> Box:
    return replace(box, id=box_id, name=name, aliases=(*box.aliases, box.id))


def _straight(box: Box, lowest: int, points: int) -> Box:
    faces = tuple(range(lowest, lowest + 5))
    needs = Message("Exactly %(dice)s", dice=write_dice(faces, " "))
    return replace(box, needs=needs, example=faces, pattern=Exactly(faces), fixed=points)


YATZY_BOXES = (
    *UPPER_BOXES,
    Box(
        "one_pair",
        Message("One Pair"),
        Message("Two alike"),
        (5, 5, 1, 2, 4),
        Sets(2),
        aliases=("pair", "1p"),
    ),
    Box(
        "two_pairs",
        Message("Two Pairs"),
        Message("Pairs of two faces"),
        (6, 6, 4, 4, 1),
        Sets(2, 2),
        aliases=("2 pair", "2p"),
    ),
    replace(_THREE, needs=Message("Three alike"), pattern=Sets(3)),
    _FOUR_ALONE,
    _straight(_SMALL, 1, 15),
    _straight(_LARGE, 2, 20),
    replace(_HOUSE, fixed=None),
    _CHANCE,
    # Translators: both the box for five alike and the game.
    _renamed(_FIVE, "yatzy", Message("Yatzy")),
)

# Translators: the box that takes any dice, in the game of Yacht.
_CHOICE = _renamed(_CHANCE, "choice", Message("Choice"))
# Translators: both the box for five alike and the game.
_YACHT = _renamed(_FIVE, "yacht", Message("Yacht"))

YACHT_BOXES = (
    *UPPER_BOXES,
    _CHOICE,
    _FOUR,
    replace(
        _HOUSE,
        needs=Message("Three and two, or five alike"),
        pattern=Either(FullHouse(), Alike(5)),
        fixed=None,
    ),
    replace(_SMALL, fixed=15),
    replace(_LARGE, fixed=30),
    _YACHT,
)

CLASSIC_YACHT_BOXES = (
    *UPPER_BOXES,
    replace(_HOUSE, fixed=None),
    _FOUR_ALONE,
    replace(_straight(_SMALL, 1, 30), name=Message("Little Straight")),
    replace(_straight(_LARGE, 2, 30), name=Message("Big Straight")),
    _CHOICE,
    _YACHT,
)
