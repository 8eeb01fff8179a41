"""Rules of thumb as arrays. A bot at the table and the kernels read them by the same functions."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.rules import Card, Keep, RuleSet, Score
from fivedice.rules.levels import Habits
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import FACES, DiceLike, check_rolls_left
from fivedice.solver.lattice import lattice_of
from fivedice.solver.payoffs import BARRED, Integers, box_bits, joker_case, payoffs_of, state_of
from fivedice.solver.rules_of_thumb import RulesOfThumb

_MOST_CHOICES = 32


class HabitTables(NamedTuple):
    """Each is by line of `Payoffs.all_points`, and then in order of preference."""

    keeps: Integers
    wanted: Integers  # The bits of the boxes that each keep is for.
    boxes: Integers


@lru_cache(maxsize=16)
def habit_tables(rules: RuleSet, habits: Habits | None) -> HabitTables:
    """Without habits they are blank, since a kernel takes the same arguments for every bot."""
    payoffs, bits = payoffs_of(rules), box_bits(rules)
    tables = HabitTables(*np.zeros((3, len(payoffs.all_points), _MOST_CHOICES), np.int64))
    if habits is None:
        return tables
    player, lattice = RulesOfThumb(rules, habits), lattice_of(rules.dice)
    cases_per_face = len(payoffs.joker_points) // len(FACES)
    jokers = [dice for dice in lattice.rolls[: len(FACES)] for _ in range(cases_per_face)]
    for line, dice in enumerate([*lattice.rolls, *jokers]):
        paid = [*zip(rules.boxes, payoffs.all_points[line].tolist(), strict=True)]
        for at, plan in enumerate(player.plans(dice, [box for box, points in paid if points > 0])):
            tables.keeps[line, at] = lattice.numbers[plan.keep]
            tables.wanted[line, at] = sum(bits[box.id] for box in plan.boxes)
        allowed = [number for number, (_, points) in enumerate(paid) if points != BARRED]
        allowed.sort(key=lambda number: player.liking(*paid[number]), reverse=True)
        tables.boxes[line, : len(allowed)] = allowed
    return tables


def habitual_keep(tables: HabitTables, row: int, line: int, bonus: int, first_roll: int) -> int:
    """A keep of all the dice is to stand, as anyone does on a Yahtzee bonus."""
    if bonus:
        return first_roll
    at = 0
    while not tables.wanted[line, at] & ~row:
        at += 1
    return int(tables.keeps[line, at])


def habitual_box(tables: HabitTables, row: int, line: int) -> int:
    at = 0
    while row >> tables.boxes[line, at] & 1:
        at += 1
    return int(tables.boxes[line, at])


def habitual_move(habits: Habits, card: Card, dice: DiceLike, rolls_left: int) -> Move:
    faces, lattice = card.read_dice(dice), lattice_of(card.rules.dice)
    check_rolls_left(rolls_left)
    card.check_not_full()
    tables, payoffs = habit_tables(card.rules, habits), payoffs_of(card.rules)
    (row, _), line = state_of(card), lattice.roll_number(faces)
    if line < len(FACES) and row & payoffs.yahtzee_bit:
        line = len(lattice.rolls) + joker_case(payoffs, row, line)
    keep = habitual_keep(tables, row, line, card.bonus_for(faces), lattice.first_roll)
    if rolls_left and keep < lattice.first_roll:
        return Keep(lattice.keeps[keep])
    return Score(card.rules.boxes[habitual_box(tables, row, line)].id)
