"""Positions to practise on, from games that a bot has just played with fair dice."""

import random
from collections.abc import Iterator

from fivedice.bots import Bot, Position
from fivedice.bots.turns import play_turn
from fivedice.coach.hints import COSTLY
from fivedice.coach.mistakes import kind_of_mistake
from fivedice.rules import Card, Score
from fivedice.rules.pad.dice import FACES
from fivedice.solver import Solver
from fivedice.solver.advice import cost_of

_GAMES_DEALT_FROM = 2
_NEAR_MISSES = 2
_TOO_OBVIOUS = 10.0
# If the tempting move were always wrong, avoiding it would be all that there is to learn.
_WEIGHT_WITHOUT_A_TRAP = 0.05


def deal_puzzle(solver: Solver, chance: random.Random, mistake: str | None = None) -> Position:
    """With a kind of `mistake`, one that invites it, if the games dealt from have any."""
    positions = [p for _ in range(_GAMES_DEALT_FROM) for p in _positions_of_a_game(solver, chance)]
    if mistake and (inviting := [p for p in positions if _invites(solver, p, mistake)]):
        return chance.choice(inviting)
    return chance.choices(positions, [_weight(solver, position) for position in positions])[0]


def _invites(solver: Solver, at: Position, mistake: str) -> bool:
    """Whether a near miss, or the box that pays most, is a real mistake of that kind."""
    options = solver.advise(at.card, at.dice, at.rolls_left)
    points = at.card.choices(at.dice)
    moves = [
        *(o.move for o in options[1 : _NEAR_MISSES + 1]),
        Score(max(points, key=points.__getitem__)),
    ]
    costly = (move for move in moves if COSTLY <= cost_of(move, options) < _TOO_OBVIOUS)
    return any(kind_of_mistake(at, move, options[0].move) == mistake for move in costly)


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
