"""Why to fill a box: what it is worth if saved for later, and what it does to the bonus."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from fivedice.coach.phrases import NOTICEABLE, joined, pace_words
from fivedice.rules import Box, Card, Keep, Score
from fivedice.rules.dice import Dice
from fivedice.rules.moves import Move
from fivedice.solver.lattice import ROLLS
from fivedice.solver.turn import turn_value


def why_box(card: Card, dice: Dice, box: Box, costs: Mapping[Move, float]) -> str:
    """What follows "Take 8 in Twos:", for the best box. It may run to a second sentence."""
    choices = card.choices(dice)
    points = choices[box.id]
    after = card.score(box.id, dice)
    bonus_effect = _effect_on_bonus(card, after) if box.upper else None
    later = _worth_if_saved(box)

    clauses = []
    if len(choices) == 1:
        clauses.append("it is your last box" if after.full else "the Joker must go there")
    elif not points:
        clauses.append(f"it is the cheapest box to give up, averaging {later:.1f} if saved")
    elif bonus_effect and (after.upper_bonus or after.upper_pace >= max(card.upper_pace, 0)):
        pass  # The bonus is reason enough.
    elif points > later + NOTICEABLE:
        clauses.append(f"saved for a later turn, it would average only {later:.1f}")
    else:
        margin = min(costs[Score(other)] for other in choices if other != box.id)
        clauses.append(
            f"any other box would cost you {margin:.1f} or more in the long run"
            if margin >= NOTICEABLE
            else "no other box does better in the long run"
        )
    if bonus_effect:
        clauses.append(bonus_effect)
    if card.bonus_for(dice):
        clauses.append(f"you get the {card.bonus_for(dice)} Yahtzee bonus")
    return ". ".join(filter(None, (joined(clauses), _why_not(card, choices, points, costs))))


@cache
def _worth_if_saved(box: Box) -> float:
    """The average of one whole turn played for this box."""
    paid = np.array([box.points(roll) for roll in ROLLS], float)
    return turn_value(paid)


def _effect_on_bonus(card: Card, after: Card) -> str | None:
    if card.upper_bonus or not card.upper_bonus_possible:
        return None
    if after.upper_bonus:
        return f"this earns the {after.upper_bonus} upper bonus"
    if not after.upper_bonus_possible:
        return "this lets the upper bonus go"
    return f"this leaves you {pace_words(after)} for the upper bonus"


def _why_not(
    card: Card, choices: dict[str, int], points: int, costs: Mapping[Move, float]
) -> str | None:
    """Answers the tempting move: a box that pays more now, or else another roll."""
    richest = card.rules.box(max(choices, key=choices.__getitem__))
    pays, cost = choices[richest.id], costs[Score(richest.id)]
    if pays > points and cost >= NOTICEABLE:
        later = _worth_if_saved(richest)
        if later > pays + NOTICEABLE:
            return f"{richest.name} would pay {pays} now, but averages {later:.1f} if saved"
        return (
            f"{richest.name} would pay {pays} now, but saving it gains {cost:.1f} in the long run"
        )
    reroll = min((cost for move, cost in costs.items() if isinstance(move, Keep)), default=None)
    if reroll is None:
        return None
    return "Rolling on " + (
        f"would lose {reroll:.1f} or more" if reroll >= NOTICEABLE else "gains nothing"
    )
