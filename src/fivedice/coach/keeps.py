"""Why to keep some dice: what they already make, and the chance of what they are chasing.

Best play after the keep says which boxes the turn is heading for. The chance quoted for each is
that of getting there by going all out for it, which a player can check.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from fivedice.coach.phrases import a_chance, joined, percent, the_box
from fivedice.rules import Box, Card
from fivedice.rules.card import PAR_DICE
from fivedice.rules.dice import DICE_COUNT, Dice
from fivedice.solver.lattice import KEEP_NUMBERS, ROLLS, Values, throws
from fivedice.solver.turn import Turn, keep_values

_COUNTS = ("no", "one", "two", "three", "four", "five")
_ORDINALS = {4: "fourth", 5: "fifth"}
_MOST_GOALS = 2
# A box in which fewer turns than this end is not what the keep is for.
_LEAST_SHARE = 0.02
_LONG_SHOT = 0.2
_CERTAIN = 1 - 1e-9


@dataclass(frozen=True)
class _Goal:
    """`rolls` is 1 for each roll that reaches the goal."""

    words: str
    rolls: Values


def why_keep(turn: Turn, card: Card, keep: Dice, rolls_left: int) -> str:
    """The clause that follows "Keep 2 3 4 5:"."""
    number = KEEP_NUMBERS[keep]
    next_rolls = throws().outcomes(number)

    def at_best(by_roll: Values) -> float:
        return float(keep_values(by_roll, rolls_left)[number])

    in_hand: list[str] = []
    chases: list[tuple[float, str]] = []
    averages: list[str] = []
    for rank, box in enumerate(_boxes_ahead(turn, keep, rolls_left)):
        paid = np.maximum(turn.points[turn.boxes.index(box)], 0).astype(float)
        if secured := _upper_in_hand(card, box, keep):
            in_hand.append(secured)
        goal = _goal_for(card, box, keep, paid)
        # A goal that these dice cannot be part of is no reason to keep them.
        chance = at_best(goal.rolls) if goal and next_rolls @ goal.rolls else 0.0
        if goal and chance >= _CERTAIN:
            in_hand.append(goal.words)
        elif goal and chance:
            chases.append((chance, goal.words))
        if rank == 0 and not box.fixed and (not keep or box.face in (None, *keep)):
            averages.append(f"{at_best(paid):.1f} in {box.name}")

    if keep and len(set(keep)) == 1:
        if card.next_yahtzee_bonus and len(keep) >= PAR_DICE:
            five_alike = at_best(np.array([len(set(roll)) == 1 for roll in ROLLS], float))
            chases = [chase for chase in chases if "Joker" not in chase[1]]
            chases.insert(
                0, (five_alike, f"another Yahtzee with its {card.next_yahtzee_bonus} bonus")
            )
        if len(keep) == DICE_COUNT - 1:
            del chases[1:]  # Every goal is the same fifth die.
    chases = sorted(chases[:_MOST_GOALS], reverse=True)
    if not in_hand and not chases and not averages:
        paid = np.take_along_axis(turn.points, turn.by_box.argmax(axis=0)[None], axis=0)[0]
        average = turn.endings(number, rolls_left) @ paid
        return f"that makes the most of a poor turn, with {average:.1f} points on average"
    if not in_hand and not chases:
        return f"you can expect {averages[0]}"
    sentence = _sentence(in_hand[:1], chases)
    # Long shots alone would not explain the keep.
    if averages and all(chance < _LONG_SHOT for chance, _ in chases) and not (in_hand and chases):
        return f"{sentence}. You can expect {averages[0]}"
    return sentence


def _boxes_ahead(turn: Turn, keep: Dice, rolls_left: int) -> list[Box]:
    """The boxes in which the turn is likely to score, by the points expected from each."""
    endings = turn.endings(KEEP_NUMBERS[keep], rolls_left)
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
    missing = card.rules.upper_target - card.upper_subtotal
    return -(-missing // face) if 0 < missing <= DICE_COUNT * face else None


def _upper_in_hand(card: Card, box: Box, keep: Dice) -> str | None:
    if not box.face:
        return None
    face, kept = box.face, keep.count(box.face)
    needed = _dice_for_bonus(card, face)
    if needed and kept >= needed:
        return f"the upper bonus with {kept * face} in {box.name}"
    return f"{kept * face} in {box.name}" if kept >= PAR_DICE else None


def _goal_for(card: Card, box: Box, keep: Dice, paid: Values) -> _Goal | None:
    if not box.face:
        natural = [roll for roll in ROLLS if box.points(roll)]
        if len(natural) == len(ROLLS):
            return None
        as_joker = not any(Counter(keep) <= Counter(roll) for roll in natural)
        return _Goal(
            f"a Joker in {box.name}" if as_joker else the_box(box), (paid > 0).astype(float)
        )
    kept = keep.count(box.face)
    if keep and not kept:
        return None
    needed = _dice_for_bonus(card, box.face)
    if needed and needed > kept:
        count = needed
        words = f"the {_COUNTS[count]} {box.face}{'s' * (count > 1)} you need for the upper bonus"
    elif kept >= PAR_DICE:
        count = kept + 1
        words = f"a {_ORDINALS[count]} {box.face}"
    else:
        count = PAR_DICE
        words = f"{_COUNTS[count]} or more {box.face}s"
    return _Goal(words, (paid >= count * box.face).astype(float))


def _sentence(in_hand: list[str], chases: list[tuple[float, str]]) -> str:
    parts = list(in_hand)
    for number, (chance, words) in enumerate(chases):
        # "the Small Straight, and a chance of the Large"
        stem, _, noun = words.rpartition(" ")
        repeats = (
            noun.istitle()
            and stem.startswith("the ")
            and bool(parts)
            and parts[-1].endswith(f" {noun}")
        )
        odds = percent(chance) if number else a_chance(chance)
        parts.append(f"{odds} of {stem if repeats else words}")
    return f"you have {joined(parts)}"
