"""The boxes of Kniffel, the two Yatzys and the two Yachts, as changes to Yahtzee's."""

from dataclasses import replace

from fivedice.rules.pad.boxes import UPPER_BOXES, YAHTZEE_BOXES, Box
from fivedice.rules.pad.dice import Dice, write_dice
from fivedice.rules.pad.patterns import Alike, Either, Exactly, FullHouse, Pattern, Sets
from fivedice.rules.text.messages import Message

_THREE, _FOUR, _HOUSE, _SMALL, _LARGE, _FIVE, _CHANCE = YAHTZEE_BOXES[len(UPPER_BOXES) :]
_FOUR_ALONE = replace(_FOUR, needs=Message("Four alike"), pattern=Sets(4))


def _renamed(box: Box, box_id: str, name: Message) -> Box:
    return replace(box, id=box_id, name=name, aliases=(*box.aliases, box.id))


def _straight(box: Box, lowest: int, points: int, length: int = 5) -> Box:
    faces = tuple(range(lowest, lowest + length))
    needs = Message("Exactly %(dice)s", dice=write_dice(faces, " "))
    return replace(box, needs=needs, example=faces, pattern=Exactly(faces), fixed=points)


KNIFFEL_BOXES = (
    *YAHTZEE_BOXES[:-2],
    # Translators: both the box for five alike and the game.
    replace(_FIVE, name=Message("Kniffel")),
    _CHANCE,
)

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


def _for_six_dice(box_id: str, *example: int) -> Box:
    box = next(box for box in YATZY_BOXES if box.id == box_id)
    needs = box.needs
    if isinstance(box.pattern, Exactly):
        needs = Message("%(dice)s among the dice", dice=write_dice(box.pattern.faces, " "))
    return replace(box, needs=needs, example=example, dice=len(example))


def _six_dice(box_id: str, name: str, needs: Message, example: Dice, pattern: Pattern) -> Box:
    return Box(box_id, name, needs, example, pattern, dice=len(example))


MAXI_YATZY_BOXES = (
    *(replace(box, example=(box.example[0], *box.example), dice=6) for box in UPPER_BOXES),
    _for_six_dice("one_pair", 5, 5, 1, 2, 4, 6),
    _for_six_dice("two_pairs", 6, 6, 4, 4, 1, 2),
    _six_dice(
        "three_pairs",
        Message("Three Pairs"),
        Message("Pairs of three faces"),
        (6, 6, 4, 4, 2, 2),
        Sets(2, 3),
    ),
    _for_six_dice("three_of_a_kind", 5, 5, 5, 1, 2, 4),
    _for_six_dice("four_of_a_kind", 4, 4, 4, 4, 1, 3),
    _six_dice(
        "five_of_a_kind",
        Message("Five of a Kind"),
        Message("Five alike"),
        (5, 5, 5, 5, 5, 2),
        Sets(5),
    ),
    _for_six_dice("small_straight", 1, 2, 3, 4, 5, 5),
    _for_six_dice("large_straight", 2, 3, 4, 5, 6, 6),
    replace(
        _straight(_LARGE, 1, 21, length=6),
        id="full_straight",
        name=Message("Full Straight"),
        aliases=("fs",),
    ),
    _for_six_dice("full_house", 3, 3, 3, 6, 6, 1),
    _six_dice(
        "villa",
        # Translators: the box of Maxi Yatzy for three of one face and three of another.
        Message("Villa"),
        Message("Three of one face, three of another"),
        (5, 5, 5, 2, 2, 2),
        Sets(3, 2),
    ),
    _six_dice(
        "tower",
        # Translators: the box of Maxi Yatzy for four of one face and two of another.
        Message("Tower"),
        Message("Four of one face, two of another"),
        (4, 4, 4, 4, 6, 6),
        FullHouse(4),
    ),
    _for_six_dice("chance", 6, 6, 5, 4, 3, 1),
    replace(
        _for_six_dice("yatzy", *[6] * 6),
        needs=Message("All six alike"),
        pattern=Alike(6),
        fixed=100,
        aliases=("y", "yz", "6 of a kind", "6k", "maxi yatzy", "yahtzee"),
    ),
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
