"""Why to fill a box: what it is worth if saved for later, and what it does to the bonus."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from fivedice.coach.phrases import NOTICEABLE
from fivedice.rules import Box, Card, Keep, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import Dice
from fivedice.rules.text.messages import Joined, Message
from fivedice.solver.lattice import lattice_of


def why_box(card: Card, dice: Dice, box: Box, costs: Mapping[Move, float]) -> Message:
    """The sentences that follow "Take 8 in Twos:", for the best box."""
    choices, after = card.choices(dice), card.score(box.id, dice)
    bonus = card.bonus_for(dice)
    return Joined(
        [
            _why_this_box(card, after, box, choices, costs),
            _effect_on_bonus(card, after) if box.upper else None,
            Message("You get the %(bonus)s Yahtzee bonus.", bonus=bonus) if bonus else None,
            _why_no_richer_box(card, choices, choices[box.id], costs) or _why_no_reroll(costs),
        ]
    )


def box_plainly(card: Card, dice: Dice, box: Box) -> Message:
    """The whole advice in one plain sentence, for the best box."""
    choices, after = card.choices(dice), card.score(box.id, dice)
    points, name = choices[box.id], box.name
    if after.upper_bonus > card.upper_bonus:
        return Message(
            "Take %(points)s in %(box)s, which earns the upper bonus.", points=points, box=name
        )
    if not points and len(choices) > 1:
        return Message("Take 0 in %(box)s, the box that you will miss least.", box=name)
    richest = card.rules.box(max(choices, key=choices.__getitem__))
    if choices[richest.id] > points:
        return Message(
            "Take %(points)s in %(box)s, and save %(other)s for later.",
            points=points,
            box=name,
            other=richest.name,
        )
    return Message("Take %(points)s in %(box)s.", points=points, box=name)


@cache
def _worth_if_saved(box: Box) -> float:
    """The average of one whole turn played for this box."""
    lattice = lattice_of(box.dice)
    return lattice.turn_value(np.array([box.points(roll) for roll in lattice.rolls], float))


def _bonus_at_stake(card: Card) -> bool:
    return card.upper_bonus_possible and not card.upper_bonus


def _why_this_box(
    card: Card, after: Card, box: Box, choices: dict[str, int], costs: Mapping[Move, float]
) -> Message | None:
    points, later = choices[box.id], _worth_if_saved(box)
    if after.full:
        return Message("It is your last box.")
    if len(choices) == 1:
        return Message("The Joker must go there.")
    if not points:
        # Translators: to save a box is to leave it open for a later turn.
        return Message(
            "It is the cheapest box to give up, averaging %(average).1f if saved.", average=later
        )
    helps_bonus = after.upper_bonus or after.upper_pace >= max(card.upper_pace, 0)
    if box.upper and _bonus_at_stake(card) and helps_bonus:
        return None  # The bonus is reason enough.
    if points > later + NOTICEABLE:
        # Translators: "it" is the box that the coach says to fill now.
        return Message(
            "Saved for a later turn, it would average only %(average).1f.", average=later
        )
    margin = min(costs[Score(other)] for other in choices if other != box.id)
    if margin < NOTICEABLE:
        return Message("No other box does better in the long run.")
    return Message("Any other box would cost you %(cost).1f or more in the long run.", cost=margin)


def _effect_on_bonus(card: Card, after: Card) -> Message | None:
    if not _bonus_at_stake(card):
        return None
    if after.upper_bonus:
        return Message("This earns the %(bonus)s upper bonus.", bonus=after.upper_bonus)
    if not after.upper_bonus_possible:
        # Translators: after this move, the bonus can no longer be reached.
        return Message("This lets the upper bonus go.")
    pace = after.upper_pace
    if pace > 0:
        # Translators: ahead, behind and on pace compare with three dice in each upper box.
        return Message("This leaves you %(points)s ahead for the upper bonus.", points=pace)
    if pace < 0:
        return Message("This leaves you %(points)s behind for the upper bonus.", points=-pace)
    return Message("This leaves you on pace for the upper bonus.")


def _why_no_richer_box(
    card: Card, choices: dict[str, int], points: int, costs: Mapping[Move, float]
) -> Message | None:
    richest = card.rules.box(max(choices, key=choices.__getitem__))
    pays, cost = choices[richest.id], costs[Score(richest.id)]
    if pays <= points or cost < NOTICEABLE:
        return None
    later = _worth_if_saved(richest)
    if later > pays + NOTICEABLE:
        return Message(
            "%(box)s would pay %(points)s now, but averages %(average).1f if saved.",
            box=richest.name,
            points=pays,
            average=later,
        )
    return Message(
        "%(box)s would pay %(points)s now, but saving it gains %(gain).1f in the long run.",
        box=richest.name,
        points=pays,
        gain=cost,
    )


def _why_no_reroll(costs: Mapping[Move, float]) -> Message | None:
    cost = min((cost for move, cost in costs.items() if isinstance(move, Keep)), default=None)
    if cost is None:
        return None
    if cost < NOTICEABLE:
        return Message("Rolling on gains nothing.")
    return Message("Rolling on would lose %(cost).1f or more.", cost=cost)
