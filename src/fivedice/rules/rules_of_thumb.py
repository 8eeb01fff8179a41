"""How people play who work nothing out: what they go for with a roll, and which box they like.

Boxes are known only by their patterns, so this serves every rule set.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fivedice.rules.levels import Habits
from fivedice.rules.moves import Keep, Move, Score
from fivedice.rules.pad.boxes import Box
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.dice import FACES, USUAL_DICE, Dice, DiceLike, all_alike, check_rolls_left
from fivedice.rules.pad.patterns import Alike, Anything, Exactly, InARow, Sets
from fivedice.rules.pad.rule_set import RuleSet

_HIGH_FACE = 5
_FOUR_TO_A_STRAIGHT = 4
# The points that a careful player adds to a box in their mind, or takes off.
_LIKING_FOR_PAR = 6
_SAVING_CHANCE = 4
_SAVING_A_COLUMN = 3
# A box that adds up the dice is well filled from this share of the most that it can hold.
_GOOD_SHARE, _FAIR_SHARE = 0.75, 0.6


class Plan(NamedTuple):
    """Dice to keep if any of these boxes is open. To keep them all is to stand."""

    keep: Dice
    boxes: Sequence[Box]


class RulesOfThumb:
    def __init__(self, rules: RuleSet, habits: Habits) -> None:
        def boxes_like(*patterns: type) -> list[Box]:
            return [box for box in rules.boxes if isinstance(box.pattern, patterns)]

        self._careful = habits is Habits.CAREFUL
        self._boxes = rules.boxes
        self._weights = rules.columns
        self._liking_for_par = _LIKING_FOR_PAR * (3 if rules.dice > USUAL_DICE else 1)
        self._dice_of_each = rules.dice_of_each
        self._straights = boxes_like(InARow, Exactly)
        self._houses = [b for b in rules.boxes if b.is_a_hand and b not in self._straights]
        self._two_pairs = [b for b in rules.boxes if b.pattern == Sets(2, 2)]
        groups = self._houses + self._two_pairs
        self._alike = [box for box in boxes_like(Alike, Sets) if box not in groups]
        self._sums = [box for box in boxes_like(Alike) if not box.fixed]
        self._chance = boxes_like(Anything)
        self._prizes = [*self._straights, *self._houses, *rules.yahtzee_boxes]
        self._rows = [row.id for row in rules.rows]

    def plans(self, dice: Dice, paying: Sequence[Box]) -> Iterator[Plan]:
        """The most obvious first. `paying` are the boxes in which these dice would score."""
        made = [box for box in self._prizes if box in paying]
        sets = self._sets(dice)
        commonest = sets[0]
        pairs = tuple(sorted(face for alike in sets if len(alike) > 1 for face in alike[:2]))
        draws = [Plan(_towards(box, dice), [box]) for box in self._straights if box not in made]
        draws.sort(key=lambda draw: -len(draw.keep))
        in_a_row = [draw for draw in draws if _is_four_in_a_row(draw.keep)]

        if all_alike(dice):
            yield Plan(dice, [box for box in paying if box not in self._chance])
        # Only a careful player sees that a small straight's spare die may make a large one.
        stand = Plan(dice, made)
        if len(dice) > USUAL_DICE:
            yield from self._plans_for_six(dice, made, draws)
        else:
            yield from [*in_a_row, stand] if self._careful else [stand, *in_a_row]
        if len(pairs) > 2 and len(commonest) == 2:
            hopes = self._houses + self._two_pairs
            yield Plan(pairs, hopes if self._careful else hopes + self._sums)
        if not self._careful and len(commonest) == 3:
            # A naive player holds one more, hoping for a full house or a big sum.
            spare = max(set(dice) - set(commonest))
            yield Plan(tuple(sorted((*commonest, spare))), self._houses + self._sums)
        if self._careful and len(dice) > USUAL_DICE:
            yield from (Plan(s, self._upper(s)) for s in sets if len(s) > 1)
        yield from (Plan(s, self._upper(s) + self._alike) for s in sets if len(s) > 1)

        # Nothing leaps out, so make a start on whatever is still open.
        worth_a_try = 3 if self._careful else _FOUR_TO_A_STRAIGHT
        yield from (draw for draw in draws if len(draw.keep) >= worth_a_try)
        if len(pairs) > 2:
            yield Plan(pairs, self._two_pairs)
        if len(commonest) > 2:
            yield Plan(commonest[:3], self._houses)
        yield from (Plan(alike, self._upper(alike)) for alike in sets)
        yield from draws
        yield Plan(commonest[:2], self._houses + self._two_pairs + self._alike)
        yield Plan(tuple(face for face in dice if face >= _HIGH_FACE), self._chance)
        yield Plan((), self._boxes)

    def _plans_for_six(
        self, dice: Dice, made: Sequence[Box], draws: Sequence[Plan]
    ) -> Iterator[Plan]:
        """A hand that leaves a die to spare is kept, and that die is rolled again."""
        if self._careful and len(commonest := self._sets(dice)[0]) > 2 and len(set(dice)) > 2:
            yield Plan(commonest, self._upper(commonest))
        for box in sorted(made, key=lambda box: -len(_needed(box, dice))):
            yield Plan(_needed(box, dice), [box])
        yield from (draw for draw in draws if len(draw.keep) >= USUAL_DICE - self._careful)

    def liking(self, box: Box, points: int) -> tuple[float, ...]:
        """Greater for the box that is sooner filled with these points."""
        weight, weights = self._weights[box.column], sorted(self._weights)
        misfit = abs(weight - weights[round(self._worth(box, points) * (len(weights) - 1))])
        is_prize, liked, place = self._liking_for_row(box, points)
        if self._careful:  # They take another row sooner than waste a heavy column.
            return is_prize, liked - _SAVING_A_COLUMN * misfit * (1 + (weight > weights[0])), place
        return is_prize, liked, place, -misfit

    def _worth(self, box: Box, points: int) -> float:
        """From 0 for points that belong in the lightest column, to 1 for the heaviest."""
        if box.face:
            return float(points >= self._dice_of_each * box.face)
        share = points / box.values[-1]
        return 1 if share >= _GOOD_SHARE else 0.5 if share >= _FAIR_SHARE else 0

    def _liking_for_row(self, box: Box, points: int) -> tuple[bool, int, int]:
        place = self._rows.index(box.row)
        if not points:
            gives_up = not self._careful and box in self._straights
            return False, 0, place if gives_up else -place
        if self._careful and box.face and points >= self._dice_of_each * box.face:
            points += self._liking_for_par
        elif self._careful and box.face and box.dice > USUAL_DICE:
            points = 2 * points - round(self._dice_of_each * box.face)  # The bonus is far larger.
        if self._careful and box in self._chance:
            return False, points - _SAVING_CHANCE, -place
        # Of boxes that pay the same, the one further down the card is the harder to fill.
        return box in self._prizes, points, place if self._careful else -place

    def _sets(self, dice: Dice) -> list[Dice]:
        """Largest first. Of equal ones, a naive player takes the first on the card."""
        faces = Counter(sorted(dice, reverse=self._careful)).most_common()
        return [(face,) * count for face, count in faces]

    def _upper(self, alike: Dice) -> list[Box]:
        return [box for box in self._boxes if box.face == alike[0]]


_rules_of_thumb = lru_cache(maxsize=16)(RulesOfThumb)


def habitual_move(habits: Habits, card: Card, dice: DiceLike, rolls_left: int) -> Move:
    faces, player = tuple(sorted(card.read_dice(dice))), _rules_of_thumb(card.rules, habits)
    check_rolls_left(rolls_left)
    card.check_not_full()
    choices = {card.rules.box(box): points for box, points in card.choices(faces).items()}
    if rolls_left and not card.bonus_for(faces):  # Anyone stands on a Yahtzee bonus.
        in_turn = {box.id for box in card.boxes_in_turn}
        plans = player.plans(faces, [box for box, points in choices.items() if points])
        keep = next(keep for keep, boxes in plans if any(box.id in in_turn for box in boxes))
        if len(keep) < len(faces):
            return Keep(keep)
    return Score(max(choices, key=lambda box: player.liking(box, choices[box])).id)


def _needed(box: Box, dice: Dice) -> Dice:
    """The dice that the box counts."""
    for place in range(len(dice)):
        others = dice[:place] + dice[place + 1 :]
        if box.points_of(others) == box.points_of(dice):
            return others
    return dice


def _is_four_in_a_row(faces: Dice) -> bool:
    return len(faces) == _FOUR_TO_A_STRAIGHT == faces[-1] - faces[0] + 1


def _towards(straight: Box, dice: Dice) -> Dice:
    """The most dice that fit a straight: with the fewest gaps, and then without a 1 or a 6."""
    if isinstance(straight.pattern, InARow):
        length = straight.pattern.length
        runs = [tuple(FACES[low : low + length]) for low in range(len(FACES) - length + 1)]
    else:
        runs = [straight.pattern.faces] if isinstance(straight.pattern, Exactly) else []

    def promise(faces: Dice) -> tuple[int, int, int]:
        span = faces[-1] - faces[0] if faces else 0
        return len(faces), -span, -sum(face in (FACES[0], FACES[-1]) for face in faces)

    return max((tuple(face for face in run if face in dice) for run in runs), key=promise)
