"""How the coach words moves and numbers."""

from math import floor, log10

from fivedice.rules import Card, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import Dice, write_dice
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import in_letters

# Less than this would be printed as 0.0.
NOTICEABLE = 0.05
_MOST_DECIMALS = 9


class _Rounded(float):
    """Still a number, for a language to write in its own way, but one that knows its decimals."""

    decimals: int

    def __str__(self) -> str:
        return f"{self:.{self.decimals}f}"


def move_words(card: Card, dice: Dice, move: Move) -> Message:
    if isinstance(move, Score):
        points, box = card.choices(dice)[move.box], card.rules.box(move.box)
        if not points:
            # Translators: a move. Players may have their own word for it, such as scratching.
            return Message("Take 0 in %(box)s", box=box.name)
        # Translators: a move, as in "Take 8 in Twos".
        return Message("Take %(points)s in %(box)s", points=points, box=box.name)
    if move.faces:
        # Translators: a move, as in "Keep 2 3 4 5".
        return Message("Keep %(dice)s", dice=write_dice(move.faces, " "))
    return Message("Roll all %(all)s", all=in_letters(len(dice)))


def _in_percent(chance: float, decimals: int) -> Message:
    number = _Rounded(round(100 * chance, decimals))
    number.decimals = decimals
    # Translators: a percentage. It reaches the coach's sentences as %(chance)s.
    return Message("%(number)s %%", number=number)


def percent(chance: float) -> Message:
    """Never 0 % or 100 % for something that is neither impossible nor certain."""
    under_a_half = 0 < 100 * chance <= 0.5
    decimals = -floor(log10(100 * chance)) if under_a_half else 0  # One significant figure.
    return _in_percent(min(chance, 0.99), decimals)


def close_percent(chance: float, exact: bool) -> Message:
    """To a tenth, and never 0 or 100 unless that is certain."""
    rounded, certain = round(100 * chance, 1), exact and chance in (0, 1)
    if rounded == 0 and not certain:
        # Translators: stands for a percentage, as in "Your chance of winning is under 0.1 %".
        return Message("under 0.1 %%")
    if rounded == 100 and not certain:
        # Translators: stands for a percentage, as in "Your chance of winning is over 99.9 %".
        return Message("over 99.9 %%")
    return _in_percent(chance, 1)


def distinct_percents(higher: float, lower: float) -> tuple[Message, Message]:
    """With as many decimals as it takes to tell them apart."""
    enough = (
        n for n in range(1, _MOST_DECIMALS) if round(100 * higher, n) != round(100 * lower, n)
    )
    decimals = next(enough, _MOST_DECIMALS)
    return _in_percent(higher, decimals), _in_percent(lower, decimals)
