"""Building the coach's tables in short steps and with no kernel, as a phone must."""

import random

import numpy as np
from numpy.typing import NDArray

from fivedice.rules import RuleSet
from fivedice.rules.pad.dice import FACES, ROLLS_PER_TURN
from fivedice.solver.advice import Solver
from fivedice.solver.best_play import BestPlay
from fivedice.solver.many_turns import ManyTurns
from fivedice.solver.payoffs import Integers, Table
from fivedice.solver.states import layers, slots_of
from fivedice.steps import Steps

# Few enough for a processor's cache, and enough that Python's share of the time is small.
_STATES_AT_ONCE = 512
_BATCHES_OF_GAMES = 16


def solve_in_steps(rules: RuleSet) -> Steps[Table]:
    """The same table as `solve` gives."""
    turns = ManyTurns(rules)
    payoffs = turns.payoffs
    table = np.zeros(payoffs.table_shape, np.float32)
    table[:, -1] = payoffs.upper_bonus
    # Play is the same with the bonus out of reach as with it won, so only the latter is solved.
    is_solved = slots_of(rules) > 0
    is_solved[:, -1] = True
    all_layers = [layer for layer, _ in layers(rules)]
    states = sum(
        int(is_solved.sum(axis=1)[each & payoffs.upper_boxes].sum()) for each in all_layers
    )
    done = 0
    for layer in all_layers:
        numbers, subtotals = np.nonzero(is_solved[layer & payoffs.upper_boxes])
        rows, solved = layer[numbers], np.empty(len(numbers), np.float32)
        for start in range(0, len(rows), _STATES_AT_ONCE):
            some = slice(start, start + _STATES_AT_ONCE)
            values = turns.keeps_and_rolls([*turns.boxes(table, rows[some], subtotals[some])])
            for _ in range(ROLLS_PER_TURN - 1):
                turns.throw(values)
                turns.choose(values)
            solved[some] = turns.before_the_first_roll(values)
            done += values.shape[1]
            yield done / states
        table[layer] = solved[subtotals == payoffs.upper_target, None] - payoffs.upper_bonus
        table[rows, subtotals] = solved
    table.flags.writeable = False
    return table


def best_play_in_steps(solver: Solver) -> Steps[BestPlay]:
    """From far fewer games than `BestPlay.load` plays, so an aim may differ by a point."""
    turns, table = ManyTurns(solver.rules), solver.table
    payoffs, chance = turns.payoffs, random.Random(1)
    tally: Integers = np.zeros(payoffs.row_gains.shape, np.int64)
    totals, bonuses = [], 0
    for batch in range(_BATCHES_OF_GAMES):
        rows, subtotals, total = np.zeros((3, _STATES_AT_ONCE), np.int64)
        for _ in solver.rules.boxes:
            boxes, points, is_alike = _play_turn(turns, table, rows, subtotals, chance)
            np.add.at(tally, (boxes, points), 1)
            total += points + payoffs.yahtzee_bonus * (is_alike & (rows & payoffs.bonus_bit > 0))
            rows |= payoffs.row_gains[boxes, points]
            subtotals += payoffs.subtotal_gains[boxes, points]
            subtotals.clip(max=payoffs.upper_target, out=subtotals)
            yield batch / _BATCHES_OF_GAMES
        has_bonus = subtotals == payoffs.upper_target
        bonuses += int(has_bonus.sum())
        totals.append(total + payoffs.upper_bonus * has_bonus)
    ids = (box.id for box in solver.rules.boxes)
    return BestPlay(dict(zip(ids, tally.tolist(), strict=True)), bonuses, float(np.std(totals)))


def _play_turn(
    turns: ManyTurns, table: Table, rows: Integers, subtotals: Integers, chance: random.Random
) -> tuple[Integers, Integers, NDArray[np.bool]]:
    """For each game: the box, its points, and whether the dice were all alike."""
    lattice, games = turns.lattice, np.arange(len(rows))
    boxes = [*turns.boxes(table, rows, subtotals)]
    values = turns.keeps_and_rolls(boxes)
    standing, by_rolls_left = values[lattice.first_roll :].copy(), []
    for _ in range(ROLLS_PER_TURN - 1):
        turns.throw(values)
        by_rolls_left.append(values.copy())
        turns.choose(values)

    def thrown(keeps: Integers) -> Integers:
        while (is_short := keeps < lattice.first_roll).any():
            faces = chance.choices(range(len(FACES)), k=int(is_short.sum()))
            keeps[is_short] = lattice.links.one_more[keeps[is_short], faces]
        return keeps - lattice.first_roll

    rolls, is_rolling = thrown(np.zeros_like(rows)), np.ones(len(rows), bool)
    for by_keep in reversed(by_rolls_left):
        keeps = lattice.choices[rolls]
        best = keeps[games, by_keep[keeps, games[:, None]].argmax(axis=1)]
        is_rolling &= by_keep[best, games] > standing[rolls, games]
        rolls = thrown(np.where(is_rolling, best, rolls + lattice.first_roll))

    is_alike, faces = rolls < len(FACES), rolls.clip(max=len(FACES) - 1)
    paid, worth = [], []
    for box, by_points, alike_points, alike in boxes:
        points = turns.payoffs.points[rolls, box]
        paid.append(np.where(is_alike, alike_points[faces, games], points))
        usual = by_points[turns.numbers[box][points], games]
        worth.append(np.where(is_alike, alike[faces, games], usual))
    chosen = np.argmax(worth, axis=0)
    return np.array([each.box for each in boxes])[chosen], np.array(paid)[chosen, games], is_alike
