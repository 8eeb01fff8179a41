"""Why to keep some dice: what they already make, and the chance of what they are chasing.

Best play after the keep says which boxes the turn is heading for. The chance quoted for each is
that of getting there by going all out for it, which a player can check.
"""

from collections import Counter
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

import numpy as np

from fivedice.coach.phrases import percent
from fivedice.rules import Box, Card
from fivedice.rules.pad.dice import Dice, all_alike, all_rolls, write_dice
from fivedice.rules.text.messages import Joined, Message
from fivedice.rules.text.words import in_letters
from fivedice.solver.lattice import Values
from fivedice.solver.turn import Turn

_MOST_GOALS = 2
# A box in which fewer turns than this end is not what the keep is for.
_LEAST_SHARE = 0.02
_LONG_SHOT = 0.2
_CERTAIN = 1 - 1e-9


class _Kind(Enum):
    """What a player can roll for."""

    LOWER_BOX = auto()
    JOKER = auto()
    THREE_DICE = auto()
    FOURTH_DIE = auto()
    FIFTH_DIE = auto()
    POINTS = auto()
    UPPER_BONUS = auto()
    YAHTZEE_BONUS = auto()


class _Goal(NamedTuple):
    """`points` is the least that counts as reaching it."""

    kind: _Kind
    box: Box
    points: int


def why_keep(turn: Turn, card: Card, keep: Dice, rolls_left: int) -> tuple[Message, Message]:
    """The sentences that follow "Keep 2 3 4 5:", and the whole advice in one plain sentence."""
    number = turn.lattice.numbers[keep]
    next_rolls = turn.lattice.outcomes(number)

    def at_best(by_roll: Values) -> float:
        return float(turn.lattice.keep_values(by_roll, rolls_left)[number])

    in_hand: Message | None = None
    average: Message | None = None
    chances: dict[_Goal, float] = {}
    boxes = _likely_boxes(turn, keep, rolls_left)
    for box in boxes:
        paid = np.maximum(turn.points[turn.boxes.index(box)], 0).astype(float)
        in_hand = in_hand or _upper_in_hand(card, box, keep)
        if goal := _goal_for(card, box, keep):
            reached = (paid >= goal.points).astype(float)
            # A goal that these dice cannot be part of is no reason to keep them.
            chance = at_best(reached) if next_rolls @ reached else 0.0
            if chance >= _CERTAIN:
                in_hand = in_hand or _lower_in_hand(box)
            elif chance:
                chances[goal] = chance
        if box is boxes[0] and not box.fixed and (not keep or box.face in (None, *keep)):
            average = Message(
                "You can expect %(average).1f in %(box)s.", average=at_best(paid), box=box.name
            )

    alike = len(keep) if len(set(keep)) == 1 else 0
    if card.next_yahtzee_bonus and alike >= card.rules.dice - 2:
        five_alike = at_best(np.array([all_alike(roll) for roll in turn.lattice.rolls], float))
        bonus = _Goal(
            _Kind.YAHTZEE_BONUS, card.rules.box(card.rules.yahtzee_box), card.next_yahtzee_bonus
        )
        # A Joker takes the same five dice as the bonus.
        chances = {bonus: five_alike} | {
            g: c for g, c in chances.items() if g.kind is not _Kind.JOKER
        }
    most = 1 if alike == card.rules.dice - 1 else _MOST_GOALS  # Or all are the same last die.
    goals = sorted([*chances][:most], key=chances.__getitem__, reverse=True)

    plain = _plainly(card, keep, goals[0] if goals else None)
    if not (in_hand or goals or average):
        return _poor_turn(turn, keep, rolls_left), plain
    # Long shots alone would not explain the keep.
    explained = (in_hand and goals) or any(chances[goal] >= _LONG_SHOT for goal in goals)
    chasing = (_chance_of(goal, chances[goal]) for goal in goals)
    return Joined([in_hand, *chasing, None if explained else average]), plain


def _plainly(card: Card, keep: Dice, goal: _Goal | None) -> Message:
    every = in_letters(card.rules.dice)
    if not keep:
        return Message("Roll all %(all)s dice again.", all=every)
    dice = write_dice(keep, " ")
    if goal is None:
        # Translators: a beginner's hint, as in "Keep 5 6, and roll again."
        return Message("Keep %(dice)s, and roll again.", dice=dice)
    if goal.kind in (_Kind.JOKER, _Kind.YAHTZEE_BONUS):
        return Message("Keep %(dice)s, and try for %(all)s alike.", dice=dice, all=every)
    if goal.box.face:
        # Translators: a beginner's hint, as in "Keep 4 4, and try for more 4s."
        return Message("Keep %(dice)s, and try for more %(face)ss.", dice=dice, face=goal.box.face)
    # Translators: a beginner's hint, as in "Keep 2 3 4 5, and try for Large Straight."
    return Message("Keep %(dice)s, and try for %(box)s.", dice=dice, box=goal.box.name)


def _likely_boxes(turn: Turn, keep: Dice, rolls_left: int) -> list[Box]:
    """The boxes in which the turn is likely to score, by the points expected from each."""
    endings = turn.endings(turn.lattice.numbers[keep], rolls_left)
    chosen = turn.by_box.argmax(axis=0)
    expected = {}
    for number, box in enumerate(turn.boxes):
        scoring = endings * (chosen == number) * (turn.points[number] > 0)
        if scoring.any():
            expected[box] = (scoring.sum() >= _LEAST_SHARE, scoring @ turn.points[number])
    ranked = sorted(expected, key=expected.__getitem__, reverse=True)
    return [box for box in ranked if expected[box][0]] or ranked[:1]


def _dice_for_bonus(card: Card, face: int) -> int | None:
    """How many of this face would earn the upper bonus now."""
    if not card.rules.upper_bonus:
        return None
    missing = card.rules.upper_target - card.upper_subtotal
    return -(-missing // face) if 0 < missing <= card.rules.dice * face else None


def _goal_for(card: Card, box: Box, keep: Dice) -> _Goal | None:
    if not box.face:
        natural = [roll for roll in all_rolls(box.dice) if box.points_of(roll)]
        if len(natural) == len(all_rolls(box.dice)):
            return None
        as_joker = not any(Counter(keep) <= Counter(roll) for roll in natural)
        return _Goal(_Kind.JOKER if as_joker else _Kind.LOWER_BOX, box, 1)
    kept = keep.count(box.face)
    if keep and not kept:
        return None
    needed = _dice_for_bonus(card, box.face)
    if needed and needed > kept:
        return _Goal(_Kind.UPPER_BONUS, box, needed * box.face)
    count = max(kept + 1, ceil(card.rules.dice_of_each))
    kind = {3: _Kind.THREE_DICE, 4: _Kind.FOURTH_DIE, 5: _Kind.FIFTH_DIE}.get(count, _Kind.POINTS)
    return _Goal(kind, box, count * box.face)


def _upper_in_hand(card: Card, box: Box, keep: Dice) -> Message | None:
    if not box.face:
        return None
    kept, needed = keep.count(box.face), _dice_for_bonus(card, box.face)
    points = kept * box.face
    if needed and kept >= needed:
        return Message(
            "You have the upper bonus with %(points)s in %(box)s.", points=points, box=box.name
        )
    return _points_in_hand(points, box) if kept >= card.rules.dice_of_each else None


def _lower_in_hand(box: Box) -> Message:
    if box.fixed:
        return _points_in_hand(box.fixed, box)
    # Translators: the kept dice already make this box's pattern, such as Three of a Kind.
    return Message("You have %(box)s.", box=box.name)


def _points_in_hand(points: int, box: Box) -> Message:
    # Translators: the kept dice alone are already worth this much.
    return Message("You have %(points)s in %(box)s.", points=points, box=box.name)


def _chance_of(goal: _Goal, chance: float) -> Message:
    box, face, figure = goal.box.name, goal.box.face, percent(chance)
    match goal.kind:
        case _Kind.LOWER_BOX:
            # Translators: the chance of rolling what this box needs.
            return Message("The chance of %(box)s is %(chance)s.", box=box, chance=figure)
        case _Kind.JOKER:
            return Message(
                "The chance of a Joker in %(box)s is %(chance)s.", box=box, chance=figure
            )
        case _Kind.THREE_DICE:
            # Translators: as in "three or more 4s".
            return Message(
                "The chance of three or more %(face)ss is %(chance)s.", face=face, chance=figure
            )
        case _Kind.FOURTH_DIE:
            return Message(
                "The chance of a fourth %(face)s is %(chance)s.", face=face, chance=figure
            )
        case _Kind.FIFTH_DIE:
            return Message(
                "The chance of a fifth %(face)s is %(chance)s.", face=face, chance=figure
            )
        case _Kind.POINTS:
            return Message(
                "The chance of %(points)s or more in %(box)s is %(chance)s.",
                points=goal.points,
                box=box,
                chance=figure,
            )
        case _Kind.UPPER_BONUS:
            return Message(
                "The chance of the %(points)s in %(box)s you need for the upper bonus "
                "is %(chance)s.",
                points=goal.points,
                box=box,
                chance=figure,
            )
        case _Kind.YAHTZEE_BONUS:
            return Message(
                "The chance of another %(yahtzee)s with its %(bonus)s bonus is %(chance)s.",
                yahtzee=box,
                bonus=goal.points,
                chance=figure,
            )


def _poor_turn(turn: Turn, keep: Dice, rolls_left: int) -> Message:
    paid = np.take_along_axis(turn.points, turn.by_box.argmax(axis=0)[None], axis=0)[0]
    average = float(turn.endings(turn.lattice.numbers[keep], rolls_left) @ paid)
    return Message(
        "That makes the most of a poor turn, with %(average).1f points on average.", average=average
    )
