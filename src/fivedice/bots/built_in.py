"""The built-in bots. They never move at random: the weakest go by rules of thumb."""

from fivedice.rules import RuleError
from fivedice.rules.levels import level_named
from fivedice.rules.moves import Move
from fivedice.rules.position import Position
from fivedice.rules.rules_of_thumb import habitual_move
from fivedice.solver import Odds, Solver


class Bot:
    """The strategy of one of the `LEVELS`. The two that go by rules of thumb need no solver."""

    def __init__(self, level: str, solver: Solver | None = None, odds: Odds | None = None) -> None:
        self._foresight = level_named(level).foresight
        if not solver and not self._foresight.habits:
            raise RuleError("table_missing", f"The {level} bot needs a solver. Use Solver.load().")
        self._odds = odds or (Odds(solver) if solver else None)

    def choose(self, position: Position) -> Move:
        at = (position.card, position.dice, position.rolls_left)
        if self._odds:
            self._odds.solver.check_rules(position.card)
        if self._foresight.habits:
            return habitual_move(self._foresight.habits, *at)
        assert self._odds
        if self._foresight.to_win and position.rivals:
            return self._odds.advise(*at, rivals=position.rivals).options[0].move
        return self._odds.solver.rank(*at, self._foresight)[0].move
