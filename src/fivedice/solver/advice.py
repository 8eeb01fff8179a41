"""Every move in a position, best first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fivedice.rules import Card, NotationError, RuleError, RuleSet, parse_dice
from fivedice.rules.levels import CANNOT_BE_SOLVED, PERFECT_FORESIGHT, Foresight
from fivedice.rules.moves import Move
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import DiceLike, check_rolls_left
from fivedice.solver.lattice import lattice_of
from fivedice.solver.payoffs import Table, payoffs_of, state_of
from fivedice.solver.precision import POINTS_TIE
from fivedice.solver.table_file import TABLE_FILE, Progress, table_bytes
from fivedice.solver.turn import Turn

# A turn has up to three decisions, which all start from the same figures.
_TURNS_KEPT = 64


@dataclass(slots=True)
class Option:
    """A move, and the expected final total after it if play is then perfect."""

    move: Move
    expected: float


class Verdict(NamedTuple):
    best: Move
    expected: float
    cost: float
    is_forced: bool


class Solver:
    """The best play under one rule set. One solver may be shared by many threads."""

    rules: RuleSet

    def __init__(self, rules: RuleSet, table: Table) -> None:
        self.rules = rules
        self.table = table
        self._turns: dict[object, Turn] = {}

    @classmethod
    def load(cls, rules: str | RuleSet = YAHTZEE, progress: Progress | None = None) -> "Solver":
        """Read the cached table, or build it and tell `progress` how far that is, from 0 to 1."""
        chosen = rule_set(rules)
        if not chosen.can_be_solved:
            raise RuleError("table_missing", CANNOT_BE_SOLVED)

        def build() -> memoryview:
            if progress:
                progress(0.0)
            from fivedice.solver.solve import solve

            return table_bytes(solve(chosen, progress))

        table = np.frombuffer(TABLE_FILE.load(chosen, build), "<f4")
        return cls(chosen, table.reshape(payoffs_of(chosen).table_shape))

    def expected(self, card: Card) -> float:
        """The expected final total of a card between turns."""
        self.check_rules(card)
        return card.total - card.upper_bonus + float(self.table[state_of(card)])

    def advise(self, card: Card, dice: DiceLike, rolls_left: int) -> list[Option]:
        """Every legal move, best first.

        Of equal moves, boxes come first in card order, then keeps of more and of higher dice.
        """
        return self.rank(card, dice, rolls_left, PERFECT_FORESIGHT)

    def turn(self, card: Card, foresight: Foresight = PERFECT_FORESIGHT) -> Turn:
        self.check_rules(card)
        key = (card.filled, foresight.later_turns)
        if (turn := self._turns.get(key)) is None:
            card.check_not_full()
            if len(self._turns) >= _TURNS_KEPT:
                self._turns.clear()
            turn = self._turns[key] = Turn(self.table, card, foresight)
        return turn

    def rank(
        self, card: Card, dice: DiceLike, rolls_left: int, foresight: Foresight
    ) -> list[Option]:
        """The moves as they look to a player with this foresight."""
        roll = self.roll_number(dice)
        check_rolls_left(rolls_left)
        moves, values = self.turn(card, foresight).moves_and_values(roll, rolls_left)
        return _in_order(moves, values, card.total)

    def judge(self, card: Card, dice: DiceLike, rolls_left: int, played: Move) -> Verdict:
        """What `advise` says of one move. It spares a review the ranking of all the others."""
        moves, values = self.turn(card).moves_and_values(self.roll_number(dice), rolls_left)
        most = max(values)
        best = next(n for n, value in enumerate(values) if value >= most - POINTS_TIE)
        cost = most - values[moves.index(played)]
        return Verdict(moves[best], card.total + most, cost * (cost > POINTS_TIE), len(moves) == 1)

    def roll_number(self, dice: DiceLike) -> int:
        return lattice_of(self.rules.dice).roll_number(parse_dice(dice, self.rules.dice))

    def check_rules(self, card: Card) -> None:
        if not isinstance(card, Card):
            raise NotationError("bad_card", "Give a Card. To read one from text, use Card.parse.")
        if card.rules is not self.rules and card.rules != self.rules:
            raise RuleError(
                "other_rules",
                f"This card follows the {card.rules.id} rules, and the solver {self.rules.id}. "
                f'Use Solver.load("{card.rules.id}").',
            )


def _in_order(moves: list[Move], values: list[float], total: int) -> list[Option]:
    """Near ties are rare, and looking out for one costs less than merging them each time."""
    options, above = [], float("inf")
    for n in best_first(values):
        value = values[n]
        if above - POINTS_TIE <= value < above:
            merged = merge_ties(values, lambda leader: leader - POINTS_TIE)
            return [Option(moves[n], total + merged[n]) for n in best_first(merged)]
        options.append(Option(moves[n], total + value))
        above = value
    return options


def cost_of(move: Move, options: list[Option]) -> float:
    """The points that one of these moves gives away, compared with the best."""
    return options[0].expected - next(option.expected for option in options if option.move == move)


def best_first(values: list[float]) -> list[int]:
    """The places of the values. Equal ones keep their order."""
    return sorted(range(len(values)), key=values.__getitem__, reverse=True)


def merge_ties(values: list[float], lowest_equal: Callable[[float], float]) -> list[float]:
    """Give nearly equal values the highest among them, so that sorting keeps their order."""
    leader = floor = float("inf")
    for n in best_first(values):
        if values[n] < floor:
            leader = values[n]
            floor = lowest_equal(leader)
        values[n] = leader
    return values
