"""Every move in a position, best first."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fivedice.rules import Card, NotationError, RuleError, RuleSet, parse_dice
from fivedice.rules.dice import DiceLike, check_rolls_left
from fivedice.rules.levels import PERFECT_FORESIGHT, Foresight
from fivedice.rules.moves import Move
from fivedice.rules.rulesets import YAHTZEE, rule_set
from fivedice.solver.lattice import roll_number
from fivedice.solver.payoffs import Table, payoffs_of, state_of
from fivedice.solver.precision import POINTS_TIE
from fivedice.solver.tables import TABLE_FILE, Progress, table_bytes
from fivedice.solver.turn import Turn


@dataclass(slots=True)
class Option:
    """A move, and the expected final total after it if play is then perfect."""

    move: Move
    expected: float


class Solver:
    """The best play under one rule set. One solver may be shared by many threads."""

    rules: RuleSet

    def __init__(self, rules: RuleSet, table: Table) -> None:
        self.rules = rules
        self.table = table

    @classmethod
    def load(cls, rules: str | RuleSet = YAHTZEE, progress: Progress | None = None) -> "Solver":
        """Read the cached table, or build it and tell `progress` how far that is, from 0 to 1."""
        chosen = rule_set(rules)

        def build() -> bytes:
            if progress:
                progress(0.0)
            from fivedice.solver.solve import solve

            return table_bytes(solve(chosen, progress))

        table = np.frombuffer(TABLE_FILE.load(chosen, build), "<f4")
        return cls(chosen, table.reshape(payoffs_of(chosen).table_shape))

    def expected(self, card: Card) -> float:
        """The expected final total of a card between turns."""
        self.check_rules(card)
        return card.total + float(self.table[state_of(card)])

    def advise(self, card: Card, dice: DiceLike, rolls_left: int) -> list[Option]:
        """Every legal move, best first.

        Of equal moves, boxes come first in card order, then keeps of more and of higher dice.
        """
        return self.rank(card, dice, rolls_left, PERFECT_FORESIGHT)

    def turn(self, card: Card, foresight: Foresight = PERFECT_FORESIGHT) -> Turn:
        self.check_rules(card)
        card.check_not_full()
        return Turn(self.table, card, foresight)

    def rank(
        self, card: Card, dice: DiceLike, rolls_left: int, foresight: Foresight
    ) -> list[Option]:
        """The moves as they look to a player with this foresight."""
        roll = roll_number(parse_dice(dice))
        check_rolls_left(rolls_left)
        moves = self.turn(card, foresight).moves(roll, rolls_left)
        values = merge_ties([value for _, value in moves], lambda leader: leader - POINTS_TIE)
        order = sorted(range(len(moves)), key=values.__getitem__, reverse=True)
        total = card.total
        return [Option(moves[n][0], total + values[n]) for n in order]

    def check_rules(self, card: Card) -> None:
        if not isinstance(card, Card):
            raise NotationError("bad_card", "Give a Card. To read one from text, use Card.parse.")
        if card.rules != self.rules:
            raise RuleError(
                "other_rules",
                f"This card follows the {card.rules.id} rules, and the solver {self.rules.id}. "
                f'Use Solver.load("{card.rules.id}").',
            )


def cost_of(move: Move, options: list[Option]) -> float:
    """The points that one of these moves gives away, compared with the best."""
    return options[0].expected - next(option.expected for option in options if option.move == move)


def merge_ties(values: list[float], lowest_equal: Callable[[float], float]) -> list[float]:
    """Give nearly equal values the highest among them, so that sorting keeps their order."""
    leader = floor = float("inf")
    for n in sorted(range(len(values)), key=values.__getitem__, reverse=True):
        if values[n] < floor:
            leader = values[n]
            floor = lowest_equal(leader)
        values[n] = leader
    return values
