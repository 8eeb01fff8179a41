"""The built-in bots. They never move at random: the weaker ones just do not look as far."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from fivedice.rules import NotationError
from fivedice.rules.moves import Move
from fivedice.rules.position import Position
from fivedice.rules.words import listed, quoted
from fivedice.solver import Odds, Solver
from fivedice.solver.sight import PERFECT_SIGHT, Sight


@dataclass(frozen=True)
class Level:
    """`average` is roughly what it scores under the official rules."""

    id: str
    summary: str
    average: int
    sight: Sight

    @property
    def name(self) -> str:
        return f"{self.id.capitalize()} bot"


LEVELS: Mapping[str, Level] = MappingProxyType(
    {
        level.id: level
        for level in (
            Level("beginner", "Grabs the first decent score.", 180, Sight(0.0, 0.46)),
            Level("casual", "Plays each turn well, and forgets the next.", 215, Sight(0.0, 0.92)),
            Level("strong", "Plans ahead, but not far enough.", 240, Sight(0.48, 1.0)),
            Level("perfect", "Never gives away a point.", 255, PERFECT_SIGHT),
            Level("champion", "Watches your card, and plays to win.", 250, Sight(to_win=True)),
        )
    }
)


def level_named(name: str) -> Level:
    if name not in LEVELS:
        raise NotationError(
            "unknown_bot", f"There is no bot level {quoted(name)}. Use {listed(LEVELS)}."
        )
    return LEVELS[name]


class Bot:
    """The strategy of a level."""

    def __init__(self, level: str, solver: Solver, odds: Odds | None = None) -> None:
        self._sight = level_named(level).sight
        self._solver = solver
        self._odds = odds or Odds(solver)

    def choose(self, position: Position) -> Move:
        at = (position.card, position.dice, position.rolls_left)
        if self._sight.to_win and position.rivals:
            return self._odds.advise(*at, rivals=position.rivals).options[0].move
        return self._solver.rank(*at, self._sight)[0].move
