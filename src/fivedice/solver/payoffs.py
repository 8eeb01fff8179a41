"""A rule set as arrays, and a card as a state in the table.

A state is all that matters about a card between turns: which boxes are filled, whether five alike
would earn a bonus, and the upper subtotal up to the target. The first two make the table's row,
with a bit for each box and one above them for the bonus. The subtotal is the column.

The table has the points still to come, with the upper bonus paid at the very end. Its last column
includes that bonus, so filling a box is a plain look-up, with no test for the moment it is earned.
"""

import hashlib
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fivedice.rules import Card, RuleSet
from fivedice.rules.pad.dice import FACES
from fivedice.rules.pad.joker import Joker, rule_on_joker
from fivedice.solver.lattice import lattice_of

Table = NDArray[np.float32]
Integers = NDArray[np.int64]
Chances = NDArray[np.uint16]  # In units of 1 / CHANCE_SCALE.

Rows = TypeVar("Rows", int, Integers)

BARRED = -1


class Payoffs(NamedTuple):
    """Boxes are numbered in card order. The first rolls are those all alike, by face."""

    points: Integers  # By roll and box.
    joker_points: Integers  # By case and box, or BARRED. See `joker_case`.
    all_points: Integers  # The lines of `points`, then those of `joker_points`.
    row_gains: Integers  # By box and points: the bits that they add to the row.
    subtotal_gains: Integers  # By box and points: what they add to the upper subtotal.
    face_bits: Integers  # The bit of each face's upper box.
    upper_boxes: int
    lower_boxes: int
    yahtzee_bit: int  # 0 where filling the Yahtzee box changes nothing about later turns.
    bonus_bit: int  # Set in rows where five alike earn a bonus. 0 where they never do.
    joker_bit: int  # Set in rows where five alike are scored by `joker_points`.
    in_order: bool
    yahtzee_bonus: int
    upper_target: int
    upper_bonus: int
    first_roll: int  # The number of the first keep that is a whole roll.

    @property
    def table_shape(self) -> tuple[int, int]:
        return (self.upper_boxes | self.lower_boxes | self.bonus_bit) + 1, self.upper_target + 1

    @property
    def endings_shape(self) -> tuple[int, ...]:
        """A turn's possible endings are indexed by Yahtzee bonuses (0 or 1), box and points."""
        return 2, *self.row_gains.shape

    @property
    def fingerprint(self) -> bytes:
        parts = (np.asarray(part, "<i8").tobytes() for part in self)
        return hashlib.sha256(b"".join(parts)).digest()


@lru_cache(maxsize=16)
def payoffs_of(rules: RuleSet) -> Payoffs:
    bits, lattice = box_bits(rules), lattice_of(rules.dice)
    upper = {box.face: bits[box.id] for box in rules.boxes if box.upper}
    extras = rules.joker is not Joker.NONE or rules.yahtzee_bonus > 0
    yahtzee_bit = bits[rules.yahtzee_box] if extras else 0
    bonus_bit = 1 << len(bits) if rules.yahtzee_bonus else 0
    each_bit = np.array([*bits.values()], np.int64)[:, None]
    paid = np.arange(max(box.values[-1] for box in rules.boxes) + 1, dtype=np.int64)
    points = np.array(
        [[box.points(dice) for box in rules.boxes] for dice in lattice.rolls], np.int64
    )
    joker_points = _joker_points(rules)
    return Payoffs(
        points=points,
        joker_points=joker_points,
        all_points=np.concatenate([points, joker_points]),
        row_gains=each_bit | bonus_bit * ((each_bit == yahtzee_bit) & (paid > 0)),
        subtotal_gains=paid * (each_bit & sum(upper.values()) > 0),
        face_bits=np.array([upper.get(face, 0) for face in FACES], np.int64),
        upper_boxes=sum(upper.values()),
        lower_boxes=sum(bits.values()) - sum(upper.values()),
        yahtzee_bit=yahtzee_bit,
        bonus_bit=bonus_bit,
        joker_bit=bonus_bit if rules.joker is Joker.HIGHEST else yahtzee_bit,
        in_order=rules.in_order,
        yahtzee_bonus=rules.yahtzee_bonus,
        upper_target=rules.upper_target,
        upper_bonus=rules.upper_bonus,
        first_roll=lattice.first_roll,
    )


@lru_cache(maxsize=16)
def box_bits(rules: RuleSet) -> dict[str, int]:
    return {box.id: 1 << number for number, box in enumerate(rules.boxes)}


def state_of(card: Card) -> tuple[int, int]:
    """The card's row and column in the table."""
    bits = box_bits(card.rules)
    row = sum(bits[box] for box, _ in card.filled)
    if card.next_yahtzee_bonus:
        row |= payoffs_of(card.rules).bonus_bit
    return row, min(card.upper_subtotal, card.rules.upper_target)


def fill(rules: Payoffs, row: int, subtotal: int, box: int, points: int) -> tuple[int, int, int]:
    """The state after writing these points, and the gain including any upper bonus."""
    new_subtotal = min(subtotal + rules.subtotal_gains[box, points], rules.upper_target)
    bonus = rules.upper_bonus if subtotal < new_subtotal == rules.upper_target else 0
    return row | rules.row_gains[box, points], new_subtotal, points + bonus


def closed_boxes(rules: Payoffs, row: Rows) -> Rows:
    """The bits of the boxes that cannot be filled in this turn."""
    first_open = (row + 1) & ~row
    return (row | ~first_open * rules.in_order) & (rules.upper_boxes | rules.lower_boxes)


def joker_case(rules: Payoffs, row: int, roll: int) -> int:
    """Rulings on five alike differ by face, and by whether its own and any lower box is open."""
    own_open, lower_open = rules.face_bits[roll] & ~row > 0, rules.lower_boxes & ~row > 0
    return int(4 * roll + 2 * own_open + lower_open)


def _joker_points(rules: RuleSet) -> Integers:
    """Ask the rules about each of the cases that a Joker ruling tells apart."""
    cases = []
    for face, own_open, lower_open in product(FACES, (0, 1), (0, 1)):
        dice = (face,) * rules.dice
        boxes = [
            box
            for box in rules.boxes
            if (own_open or box.face != face) and (lower_open or box.upper)
        ]
        if rules.joker is Joker.NONE:
            choices = {box.id: box.points(dice) for box in boxes}
        else:
            choices = rule_on_joker(rules.joker, boxes, dice).choices
        cases.append([choices.get(box.id, BARRED) for box in rules.boxes])
    return np.array(cases, np.int64)
