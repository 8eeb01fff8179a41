"""Playing any strategy through whole games, with every decision held against the solver.

What a decision gives away does not depend on the dice that follow. So the points lost per game
settle far sooner than the mean does, and the true mean is par less those points.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from fivedice.bots.strategy import Strategy, legal_move
from fivedice.bots.turns import play_turn
from fivedice.rules import Card, Cup, FivediceError, RuleSet
from fivedice.rules.moves import Move
from fivedice.rules.pad.catalogue import YAHTZEE
from fivedice.rules.pad.dice import Dice
from fivedice.rules.position import Position
from fivedice.solver import Solver
from fivedice.solver.precision import POINTS_TIE
from fivedice.solver.table_file import Progress

_LOSSES_KEPT = 5


@dataclass(frozen=True)
class Loss:
    position: Position
    played: Move
    best: Move
    cost: float


@dataclass(frozen=True)
class Grades:
    """`totals` is by game and bot. All the rest is about the first bot."""

    totals: NDArray[np.int16]
    lost_by_game: NDArray[np.float64]
    boxes: dict[str, float]
    costliest: list[Loss]

    @property
    def mean(self) -> float:
        return float(self.totals[:, 0].mean())

    @property
    def lost(self) -> float:
        return float(self.lost_by_game.mean())


def grade(
    strategy: Strategy,
    games: int,
    seed: int = 0,
    rules: str | RuleSet = YAHTZEE,
    *,
    against: Strategy | None = None,
    progress: Progress | None = None,
) -> Grades:
    """With a rival, the two swap seats and dice from each even game to the next."""
    if games < 1:
        raise FivediceError("bad_request", "Give at least one game to play.")
    solver, bots = Solver.load(rules), [strategy] if against is None else [strategy, against]
    totals, lost = np.zeros((games, len(bots)), np.int16), np.zeros(games)
    points = np.zeros(len(solver.rules.boxes))
    costliest: list[Loss] = []
    for game in range(games):
        cards, losses = _play(solver, bots, game, seed)
        totals[game], lost[game] = [card.total for card in cards], sum(s.cost for s in losses)
        points += [*cards[0].boxes.values()]
        costliest = heapq.nlargest(_LOSSES_KEPT, [*costliest, *losses], key=attrgetter("cost"))
        if progress:
            progress((game + 1) / games)
    boxes = dict(zip(cards[0].boxes, (points / games).tolist(), strict=True))
    return Grades(totals, lost, boxes, costliest)


def _play(
    solver: Solver, bots: Sequence[Strategy], game: int, seed: int
) -> tuple[list[Card], list[Loss]]:
    cards, losses = [Card(solver.rules)] * len(bots), []
    for turn in range(len(bots) * len(solver.rules.boxes)):
        bot = (game + turn) % len(bots)
        card, rivals = cards[bot], (*cards[:bot], *cards[bot + 1 :])
        throw = partial(_throw, Cup(f"{seed}/{game ^ bot}"), card)
        choose = partial(legal_move, bots[bot], f"game {game + 1}")
        cards[bot], decisions = play_turn(card, choose, throw, rivals)
        if bot == 0:
            values = solver.turn(card)
            for at, move in decisions:
                moves = dict(values.moves(values.lattice.roll_number(at.dice), at.rolls_left))
                best = max(moves, key=moves.__getitem__)
                if moves[best] - moves[move] > POINTS_TIE:
                    losses.append(Loss(at, move, best, moves[best] - moves[move]))
    return cards, losses


def _throw(cup: Cup, card: Card, roll: int, count: int) -> Dice:
    return cup.throw(0, len(card.filled) + 1, roll, card.rules.dice)[-count:]
