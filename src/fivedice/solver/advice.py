"""Every move in a position, best first."""

from dataclasses import dataclass
from functools import cache

from fivedice.rules import Card, Keep, RuleError, RuleSet, Score, parse_dice
from fivedice.rules.dice import DiceLike, check_rolls_left
from fivedice.rules.moves import Move
from fivedice.rules.rulesets import YAHTZEE, rule_set
from fivedice.solver.lattice import KEEPS, keeps_within, roll_number
from fivedice.solver.payoffs import BARRED, Table, place_of
from fivedice.solver.sight import PERFECT_SIGHT, Sight
from fivedice.solver.tables import Progress, load_table
from fivedice.solver.turn import Turn

# Moves this close are equal: the table's single precision cannot tell them apart.
_TIE = 5e-5


@dataclass(slots=True)
class Option:
    """A move, and the expected final total after it if play is then perfect."""

    move: Move
    expected: float


class Solver:
    """The best play under one rule set. One solver may be shared by many threads."""

    def __init__(self, rules: RuleSet, table: Table) -> None:
        self.rules = rules
        self.table = table

    @classmethod
    def load(cls, rules: str | RuleSet = YAHTZEE, progress: Progress | None = None) -> "Solver":
        """Read the cached table, or build it and tell `progress` how far that is, from 0 to 1."""
        chosen = rule_set(rules)
        return cls(chosen, load_table(chosen, progress))

    def expected(self, card: Card) -> float:
        """The expected final total of a card between turns."""
        self._check_rules(card)
        return card.total + float(self.table[place_of(card)])

    def advise(self, card: Card, dice: DiceLike, rolls_left: int) -> list[Option]:
        """Every legal move, best first.

        Of equal moves, boxes come first in card order, then keeps of more and of higher dice.
        """
        return self.rank(card, dice, rolls_left, PERFECT_SIGHT)

    def turn(self, card: Card, sight: Sight = PERFECT_SIGHT) -> Turn:
        self._check_rules(card)
        card.check_not_full()
        return Turn(self.table, card, sight)

    def rank(self, card: Card, dice: DiceLike, rolls_left: int, sight: Sight) -> list[Option]:
        """The moves as they look to a player with this sight."""
        roll = roll_number(parse_dice(dice))
        check_rolls_left(rolls_left)
        turn = self.turn(card, sight)
        scores = zip(
            turn.boxes, turn.points[:, roll].tolist(), turn.by_box[:, roll].tolist(), strict=True
        )
        moves: list[tuple[Move, float]] = [
            (_score_move(box.id), worth) for box, points, worth in scores if points != BARRED
        ]
        if rolls_left:
            worths = sight.rerolls * turn.by_keep(rolls_left).take(keeps_within(roll))
            moves += zip(_keep_moves(roll), worths.tolist(), strict=True)
        return _best_first(moves, card.total)

    def _check_rules(self, card: Card) -> None:
        if card.rules != self.rules:
            raise RuleError(
                "other_rules",
                f"This card follows the {card.rules.id} rules, and the solver {self.rules.id}. "
                f'Use Solver.load("{card.rules.id}").',
            )


def cost_of(move: Move, options: list[Option]) -> float:
    """How far one of these moves falls short of the first."""
    return options[0].expected - next(option.expected for option in options if option.move == move)


_score_move = cache(Score)


@cache
def _keep_moves(roll: int) -> tuple[Keep, ...]:
    return tuple(Keep(KEEPS[keep]) for keep in keeps_within(roll))


def _best_first(moves: list[tuple[Move, float]], total: int) -> list[Option]:
    """Equal moves get one value and stay in the order given, whatever their last digits say."""
    worths = [worth for _, worth in moves]
    places = range(len(moves))
    leader = float("inf")
    for place in sorted(places, key=worths.__getitem__, reverse=True):
        if worths[place] < leader - _TIE:
            leader = worths[place]
        worths[place] = leader
    order = sorted(places, key=worths.__getitem__, reverse=True)
    return [Option(moves[place][0], total + worths[place]) for place in order]
