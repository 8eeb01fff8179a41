"""Positions to practise on, from games that a bot has just played with fair dice."""

import random
from collections.abc import Iterator

from fivedice.bots import Bot, Position
from fivedice.bots.turns import play_turn
from fivedice.coach.hints import COSTLY
from fivedice.rules import Card
from fivedice.rules.dice import FACES
from fivedice.solver import Solver
from fivedice.solver.advice import cost_of

_GAMES_DEALT_FROM = 2
# If the tempting move were always wrong, avoiding it would be all that there is to learn.
_WEIGHT_WITHOUT_A_TRAP = 0.05


def deal_puzzle(solver: Solver, chance: random.Random) -> Position:
    positions = [p for _ in range(_GAMES_DEALT_FROM) for p in _positions_of_a_game(solver, chance)]
    return chance.choices(positions, [_weight(solver, position) for position in positions])[0]


def cost_of_temptation(solver: Solver, at: Position) -> float:
    """The tempting move is the one that rules of thumb give."""
    tempting = Bot("casual", solver).choose(at)
    return cost_of(tempting, solver.advise(at.card, at.dice, at.rolls_left))


def _weight(solver: Solver, position: Position) -> float:
    if not position.rolls_left and len(position.card.choices(position.dice)) == 1:
        return 0.0
    return 1.0 if cost_of_temptation(solver, position) >= COSTLY else _WEIGHT_WITHOUT_A_TRAP


def _positions_of_a_game(solver: Solver, chance: random.Random) -> Iterator[Position]:
    bot, card = Bot("strong", solver), Card(solver.rules)
    while not card.full:
        card, decisions = play_turn(card, bot.choose, lambda _, n: chance.choices(FACES, k=n))
        yield from (position for position, _ in decisions)
