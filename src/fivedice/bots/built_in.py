"""The built-in bots. They never move at random: the weakest go by rules of thumb."""

from fivedice.rules.levels import level_named
from fivedice.rules.moves import Move
from fivedice.rules.position import Position
from fivedice.solver import Odds, Solver
from fivedice.solver.habits import habitual_move


class Bot:
    """The strategy of one of the `LEVELS`."""

    def __init__(self, level: str, solver: Solver, odds: Odds | None = None) -> None:
        self._foresight = level_named(level).foresight
        self._solver = solver
        self._odds = odds or Odds(solver)

    def choose(self, position: Position) -> Move:
        at = (position.card, position.dice, position.rolls_left)
        if self._foresight.habits:
            self._solver.check_rules(position.card)
            return habitual_move(self._foresight.habits, *at)
        if self._foresight.to_win and position.rivals:
            return self._odds.advise(*at, rivals=position.rivals).options[0].move
        return self._solver.rank(*at, self._foresight)[0].move
