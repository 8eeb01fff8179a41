"""Chances: of each final total, of winning, and of what each move leads to."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from fivedice.rules import Card, NotationError, RuleError, RuleSet, parse_dice
from fivedice.rules.levels import TOO_LARGE_FOR_CHANCES
from fivedice.rules.moves import Move
from fivedice.rules.pad.catalogue import YAHTZEE, rule_set
from fivedice.rules.pad.dice import FACES, DiceLike
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.solver.advice import Solver, merge_ties
from fivedice.solver.distributions import Distributions
from fivedice.solver.lattice import Values
from fivedice.solver.payoffs import BARRED, fill, payoffs_of, state_of
from fivedice.solver.precision import CHANCE_SCALE, EXACT_TIE, ROUNDED_TIE
from fivedice.solver.table_file import Progress
from fivedice.solver.turn import Turn

_MOST_EXACT_BOXES = 6
_NO_POINTS = np.array([CHANCE_SCALE])  # What a full card has still to come.


@dataclass(frozen=True)
class GoalOption:
    """`expected` is the final total after this move if play is then for the average."""

    move: Move
    chance: float
    expected: float


@dataclass(frozen=True)
class GoalAdvice:
    """Every legal move, the best chance first, and of equal chances the best average."""

    options: list[GoalOption]
    exact: bool


class Odds:
    """The table of distributions is loaded, or built, when a question first needs it."""

    def __init__(
        self,
        solver: Solver,
        distributions: Callable[[], Distributions] | None = None,
        before_endgame: Callable[[], object] = lambda: None,
    ) -> None:
        self.solver = solver
        self._distributions = distributions or cache(lambda: Distributions.load(solver))
        self._before_endgame = before_endgame
        # Long enough for any distribution, starting from any total.
        self._length = 2 * solver.rules.highest_total + solver.rules.yahtzee_bonus

    @classmethod
    def load(cls, rules: str | RuleSet = YAHTZEE, progress: Progress | None = None) -> "Odds":
        if rule_set(rules).has_a_large_table:  # Before that table is built for nothing.
            raise RuleError("table_missing", TOO_LARGE_FOR_CHANCES)
        solver = Solver.load(rules, progress)
        distributions = Distributions.load(solver, progress)
        return cls(solver, lambda: distributions)

    def distribution(self, card: Card) -> Values:
        """The chance of each final total, from 0 up, under best play for the average."""
        self.solver.check_rules(card)
        to_come = _NO_POINTS if card.full else self._distributions().at(*state_of(card))
        return np.concatenate([np.zeros(card.total), np.trim_zeros(to_come, "b") / CHANCE_SCALE])

    def win_chances(self, cards: Sequence[Card]) -> list[float]:
        """Assumes that all play for the average. A shared win counts as its share."""
        finals = self._final_totals(cards)
        possible = np.flatnonzero(finals.any(axis=0))
        finals = finals[:, possible]
        return [
            min(1.0, float(own @ _win_shares(np.delete(finals, seat, axis=0))))
            for seat, own in enumerate(finals)
        ]

    def advise(
        self,
        card: Card,
        dice: DiceLike,
        rolls_left: int,
        *,
        target: float | None = None,
        rivals: Sequence[Card] = (),
    ) -> GoalAdvice:
        """Rank the moves by the chance of reaching `target`, of beating `rivals`, or of both."""
        return self.chase(card, target, rivals).advise(dice, rolls_left)

    def chase(self, card: Card, target: float | None, rivals: Sequence[Card]) -> "Chase":
        """Value a turn for this goal once, so that each of its decisions is quick to rank."""
        turn = self.solver.turn(card)
        _check_count(len(rivals) + 1)
        lowest = 0 if target is None else self._lowest_total(target)
        # A prize is what a final total is worth: its share of the win, or 0 below the target.
        prizes = _win_shares(self._final_totals(rivals))
        prizes[:lowest] = 0
        exact = len(card.open_boxes) <= _MOST_EXACT_BOXES and all(rival.full for rival in rivals)
        if exact and len(card.open_boxes) > 1:
            self._before_endgame()
            from fivedice.solver.endgames import exact_endings

            endings = exact_endings(card, prizes)
        else:
            endings = self._endings_one_turn_ahead(card, turn, prizes)
        return Chase(self.solver, card, turn.with_endings(endings), exact)

    def _lowest_total(self, target: float) -> int:
        """Totals are whole, so reaching 249.5 takes 250."""
        try:
            return math.ceil(min(max(target, 0), self._length))
        except (TypeError, ValueError, ArithmeticError):
            why = Message("Cannot use %(given)s as a target. Give a number.", given=quoted(target))
            raise NotationError("bad_request", why) from None

    def _final_totals(self, cards: Sequence[Card]) -> Values:
        _check_count(len(cards))
        finals = np.zeros((len(cards), self._length))
        for final, card in zip(finals, cards, strict=True):
            chances = self.distribution(card)
            final[: len(chances)] = chances
        return finals

    def _endings_one_turn_ahead(self, card: Card, turn: Turn, prizes: Values) -> Values:
        """As `exact_endings`, but with play for the average after this turn."""
        rules, payoffs, (row, subtotal) = card.rules, payoffs_of(card.rules), state_of(card)
        table = self._distributions() if len(card.open_boxes) > 1 else None
        endings, total = np.zeros(payoffs.endings_shape), card.total
        for box, number, paid in zip(turn.boxes, turn.numbers, turn.points, strict=True):
            jokers = set(paid[: len(FACES)].tolist()) - {BARRED} if card.next_yahtzee_bonus else ()
            for points in box.values:
                new_row, new_subtotal, gain = map(int, fill(payoffs, row, subtotal, number, points))
                to_come = table.at(new_row, new_subtotal) if table else _NO_POINTS
                for bonuses in range(1 + (points in jokers)):
                    start = total + gain + bonuses * rules.yahtzee_bonus
                    endings[bonuses, number, points] = to_come @ prizes[start:][: len(to_come)]
        return endings / CHANCE_SCALE


@dataclass(frozen=True)
class Chase:
    """One turn, valued by the chance of a goal."""

    solver: Solver
    card: Card
    turn: Turn
    exact: bool

    def advise(self, dice: DiceLike, rolls_left: int) -> GoalAdvice:
        by_average = self.solver.advise(self.card, dice, rolls_left)
        values = dict(
            self.turn.moves(
                self.turn.lattice.roll_number(parse_dice(dice, self.turn.lattice.dice)), rolls_left
            )
        )
        chances = [min(1.0, values[option.move]) for option in by_average]
        chances = merge_ties(chances, self._lowest_equal)
        options = [
            GoalOption(o.move, c, o.expected) for o, c in zip(by_average, chances, strict=True)
        ]
        return GoalAdvice(sorted(options, key=lambda option: -option.chance), self.exact)

    def _lowest_equal(self, chance: float) -> float:
        return chance * (1 - EXACT_TIE) if self.exact else chance - ROUNDED_TIE


def _check_count(players: int) -> None:
    if players > MOST_PLAYERS:
        why = Message(
            "A game has up to %(most)s cards, not %(given)s.", most=MOST_PLAYERS, given=players
        )
        raise RuleError("player_count", why)


def _win_shares(rivals: Values) -> Values:
    """For each own total, the share of the win to expect against these distributions."""
    # Row k is the chance that k rivals tie with that total and the rest are below it.
    tying = np.zeros((len(rivals) + 1, rivals.shape[1]))
    tying[0] = 1
    for seen, equal in enumerate(rivals, 1):
        ties = tying[:seen] * equal
        tying[:seen] *= equal.cumsum() - equal
        tying[1 : seen + 1] += ties
    shares: Values = (tying / np.arange(1, len(tying) + 1)[:, None]).sum(axis=0)
    return shares
