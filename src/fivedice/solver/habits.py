"""Rules of thumb as arrays, for the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivedice.rules import RuleSet
from fivedice.rules.levels import Habits
from fivedice.rules.pad.dice import FACES
from fivedice.rules.rules_of_thumb import RulesOfThumb
from fivedice.solver.lattice import lattice_of
from fivedice.solver.payoffs import BARRED, Integers, box_bits, payoffs_of

_MOST_CHOICES = 48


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
